"""The pages that preview and import a pasted or uploaded list of entries or past results."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from django.http import HttpResponse
from django.utils import timezone
from django.utils.translation import ngettext

from sueca_club.exceptions import Conflict, Invalid
from sueca_club.imports.entries import import_entries
from sueca_club.imports.plans import Answers, Plan
from sueca_club.imports.reading.entry_lists import read_entries
from sueca_club.imports.reading.headings import Reading
from sueca_club.imports.reading.result_lists import read_results
from sueca_club.imports.results import import_results
from sueca_club.models import Role, Stage, Tournament
from sueca_club.queries.entries.entries import players_per_entry
from sueca_club.web.desk.next_step import tournament_navigation
from sueca_club.web.forms.imports import ListForm, ResultListForm
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_context import Visit, page
from sueca_club.wording import play

F = TypeVar("F", bound=ListForm)
P = TypeVar("P")

MAX_LINES_SHOWN, MAX_QUESTIONS_ASKED = 500, 100


def _form(visit: Visit, form_class: type[F], **initial: Any) -> F:
    posted = visit.asked("preview") or visit.asked("import")
    data, files = (visit.request.POST, visit.request.FILES) if posted else (None, None)
    return form_class(data, files, initial=initial)


def _read(form: ListForm, read: Callable[..., Reading[Any]]) -> Reading[Any] | None:
    if form.is_valid():
        try:
            return read(form.cleaned_data["source"], sheet=form.cleaned_data["sheet"])
        except Invalid as refusal:
            form.add_error(refusal.field, refusal.detail)
    return None


def _run(visit: Visit, form: ListForm, run: Callable[..., P]) -> tuple[P | None, bool]:
    """Preview or import, and return the plan and whether it was stored. A refused import is previewed."""
    try:
        return run(form.answers, preview=not visit.asked("import")), visit.asked("import")
    except (Invalid, Conflict) as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.detail)
    for answers in (form.answers, Answers()) if visit.asked("import") else ():
        with suppress(Invalid, Conflict):
            return run(answers, preview=True), False
    return None, False


def _preview_context(form: ListForm, reading: Reading[Any] | None, plan: Plan | None) -> dict[str, Any]:
    asks_sheet = form["sheet"].errors or form["sheet"].value() or (plan and reading and reading.sheet)
    context = {"form": form, "asks_sheet": asks_sheet}
    if plan is None:
        return context
    too_many = len(plan.questions) > MAX_QUESTIONS_ASKED
    return context | {
        "reading": reading,
        "plan": plan,
        "counts": dict(Counter(planned.outcome.value for planned in plan.entries)),
        "shown": plan.entries[:MAX_LINES_SHOWN],
        "not_shown": max(0, len(plan.entries) - MAX_LINES_SHOWN),
        "asked": plan.open_questions[:MAX_QUESTIONS_ASKED] if too_many else plan.questions,
        "answered": [question for question in plan.questions if question.answer] if too_many else [],
        "open_count": len(plan.open_questions),
    }


@page(Tournament, Role.ORGANISER)
def entry_list(visit: Visit, tournament: Tournament) -> HttpResponse:
    form, rotating, plan = _form(visit, ListForm), players_per_entry(tournament) == 1, None
    if reading := _read(form, partial(read_entries, rotating=rotating)):
        plan, done = _run(visit, form, partial(import_entries, tournament.pk, visit.by, reading.items))
        if plan and done:
            count = len(plan.added)
            message = ngettext("%(count)d entry is imported.", "%(count)d entries are imported.", count)
            return visit.done(message % {"count": count}, "desk-entries", tournament.pk)
    navigation = tournament_navigation(tournament, "entries")
    return visit.render(
        "desk/import_entries.html", **navigation, **_preview_context(form, reading, plan), rotating=rotating
    )


@page(Stage, Role.ORGANISER)
def past_results(visit: Visit, stage: Stage) -> HttpResponse:
    day, on_points, plan = stage.tournament.date, stage.plan.rules.on_card_points, None
    form = _form(visit, ResultListForm, played_on=day if day < timezone.localdate() else None)
    if reading := _read(form, partial(read_results, on_card_points=on_points)):
        played_on = form.cleaned_data["played_on"]
        run = partial(import_results, stage.pk, visit.by, reading.items, played_on=played_on)
        plan, done = _run(visit, form, run)
        if plan and done:
            count = len(plan.added)
            message = ngettext("%(count)d line is imported.", "%(count)d lines are imported.", count)
            return visit.done(message % {"count": count}, "desk-standings", stage.pk)
    return visit.render(
        "desk/import_results.html",
        **stage_navigation(stage, "rounds"),
        **_preview_context(form, reading, plan.field if plan else None),
        results=plan,
        awards=play.awards(stage.format_rules, stage.plan),
    )
