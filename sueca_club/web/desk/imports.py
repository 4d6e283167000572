"""Paste or upload, preview, import: for an entry list and for past results."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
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
from sueca_club.imports.results import ResultsPlan, import_results
from sueca_club.models import Role, Stage, Tournament
from sueca_club.queries.entries.entries import players_an_entry
from sueca_club.web.desk.next_step import active_stage
from sueca_club.web.forms.imports import ListForm, ResultListForm
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_context import Visit, page
from sueca_club.wording import play

F = TypeVar("F", bound=ListForm)
P = TypeVar("P")

# A page shows so many lines of a list, and asks so many questions at a time.
SHOWN, ASKED = 500, 100


def _form(visit: Visit, kind: type[F], **initial: Any) -> F:
    posted = visit.asked("preview") or visit.asked("import")
    return kind(*((visit.request.POST, visit.request.FILES) if posted else ()), initial=initial)


def _read(form: ListForm, read: Callable[[str | bytes, str], Reading[Any]]) -> Reading[Any] | None:
    if form.is_bound and form.is_valid():
        try:
            return read(form.cleaned_data["source"], form.cleaned_data["sheet"])
        except Invalid as refusal:
            form.add_error(refusal.field, refusal.detail)
    return None


def _run(visit: Visit, form: ListForm, run: Callable[[Answers, bool], P]) -> tuple[P | None, bool]:
    """The plan, and whether it was carried out. Where only an answer is at fault, the preview comes back."""
    try:
        return run(form.answers, not visit.asked("import")), visit.asked("import")
    except (Invalid, Conflict) as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.detail)
    for answers in (form.answers, Answers()) if visit.asked("import") else ():
        with suppress(Invalid, Conflict):
            return run(answers, True), False
    return None, False


def _preview(form: ListForm, reading: Reading[Any] | None, plan: Plan | None) -> dict[str, Any]:
    if plan is None:
        return {"form": form}
    questions, open_ = plan.questions, plan.open_questions
    asked = questions if len(questions) <= ASKED else open_[:ASKED]
    return {
        "form": form,
        "reading": reading,
        "plan": plan,
        "counts": dict(Counter(planned.outcome.value for planned in plan.entries)),
        "shown": plan.entries[:SHOWN],
        "not_shown": max(0, len(plan.entries) - SHOWN),
        "asked": asked,
        "answered": [one for one in questions if one.answer] if len(questions) > ASKED else [],
        "open_count": len(open_),
    }


@page(Tournament, Role.ORGANISER)
def entry_list(visit: Visit, tournament: Tournament) -> HttpResponse:
    form, rotating, plan = _form(visit, ListForm), players_an_entry(tournament) == 1, None
    if reading := _read(form, lambda source, sheet: read_entries(source, rotating=rotating, sheet=sheet)):

        def run(answers: Answers, preview: bool) -> Plan:
            return import_entries(tournament.pk, visit.by, reading.items, answers, preview=preview)

        plan, done = _run(visit, form, run)
        if plan and done:
            count = len(plan.added)
            told = ngettext("%(count)d entry is imported.", "%(count)d entries are imported.", count)
            return visit.done(told % {"count": count}, "desk-entries", tournament.pk)
    frame = stage_navigation(active_stage(tournament), "entries")
    return visit.render(
        "desk/import_entries.html", **frame, **_preview(form, reading, plan), rotating=rotating
    )


@page(Stage, Role.ORGANISER)
def past_results(visit: Visit, stage: Stage) -> HttpResponse:
    day, on_points, plan = stage.tournament.date, stage.plan.rules.on_card_points, None
    form = _form(visit, ResultListForm, played_on=day if day < timezone.localdate() else None)
    if reading := _read(
        form, lambda source, sheet: read_results(source, on_card_points=on_points, sheet=sheet)
    ):
        played_on = form.cleaned_data["played_on"]

        def run(answers: Answers, preview: bool) -> ResultsPlan:
            return import_results(
                stage.pk, visit.by, reading.items, answers, played_on=played_on, preview=preview
            )

        plan, done = _run(visit, form, run)
        if plan and done:
            count = len(plan.added)
            told = ngettext("%(count)d line is imported.", "%(count)d lines are imported.", count)
            return visit.done(told % {"count": count}, "desk-standings", stage.pk)
    return visit.render(
        "desk/import_results.html",
        **stage_navigation(stage, "rounds"),
        **_preview(form, reading, plan.field if plan else None),
        results=plan,
        awards=play.awards(stage.format_rules, stage.plan),
    )
