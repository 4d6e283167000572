"""A round at the desk: its tables, its dates and clock, and publishing it or taking it back."""

from functools import partial
from typing import Any
from zlib import crc32

from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from engine.history import ByeKind
from engine.pairing.knockout import bracket_size
from engine.recipes import minutes_per_round
from sueca_club.access import sheet_policy
from sueca_club.exceptions import Conflict
from sueca_club.models import Entry, Role, Round, Stage
from sueca_club.queries import versions
from sueca_club.queries.entries.entries import entries_of
from sueca_club.queries.rounds.arrears import arrears_at, can_have_arrears
from sueca_club.queries.rounds.drafts import is_stale
from sueca_club.queries.rounds.rounds import (
    Seating,
    current_round,
    has_scores_from,
    public_rounds,
    seating_of,
)
from sueca_club.queries.rounds.table_states import table_states_of
from sueca_club.services.rounds import rounds
from sueca_club.web.desk.next_step import can_organise, desk_navigation, planned_rounds
from sueca_club.web.desk.previews import correct
from sueca_club.web.desk.rounds.calendars import DateForms
from sueca_club.web.forms.rounds import ClockForm, SwapForm
from sueca_club.web.forms.scoring import SlipForm
from sueca_club.web.page_context import Visit, action, page, show_refusal_on
from sueca_club.wording.draws import CONCESSIONS
from sueca_club.wording.results import round_title


@page(Round, Role.SCORER)
def one_round(visit: Visit, round_: Round) -> HttpResponse:
    if visit.is_htmx:
        return _answer_poll(visit, round_)
    stage, context = round_.stage, _live_context(visit, round_, _version(round_))
    swap = visit.form(SwapForm, "swap", field=_movable_entries(stage, context["seating"]))
    clock = visit.form(ClockForm, "clock", initial={"minutes": minutes_per_round(stage.plan.rules)})
    with show_refusal_on(swap, clock):
        if swap.is_valid():
            rounds.swap_seats(round_.pk, visit.by, swap.cleaned_data["one"], swap.cleaned_data["other"])
            return visit.done(_("Swapped."))
        if clock.is_valid():
            minutes = None if "stop" in visit.request.POST else clock.cleaned_data["minutes"]
            rounds.set_clock(round_.pk, visit.by, minutes)
            return visit.done()
    dates = DateForms(visit, round_)
    if saved := dates.save():
        return saved

    tournament, format_rules = stage.tournament, stage.format_rules
    planned, drawn = planned_rounds(stage), stage.rounds.count()
    is_undated = format_rules.calendar and not stage.rounds.exclude(date=None).exists()
    needs_dates = is_undated and tournament.evenings > 1
    return visit.render(
        "desk/round.html",
        **context,
        title=round_title(round_),
        rounds=stage.rounds.all() if visit.can(Role.ORGANISER) else public_rounds(stage),
        has_short_slips=stage.plan.rules.max_rubbers == 1,
        planned=planned,
        drawn=drawn,
        warnings=[CONCESSIONS[name] for name in round_.concessions] + _uneven_bracket(context["seating"]),
        swap=swap,
        clock=clock,
        dates=dates,
        asks_for_dates=needs_dates and can_organise(visit, tournament),
        dates_are_open=dates.day.is_bound or (dates.calendar.is_bound and not needs_dates),
        can_change_round=context["rows"] and can_organise(visit, tournament),
        can_date_every_round=dates.is_over_weeks and not needs_dates,
        can_hand_over=dates.is_over_weeks and round_.state == Round.State.PUBLISHED,
        can_swap=not format_rules.calendar and round_.state != Round.State.FINISHED,
        can_take_back=not has_scores_from(round_),
        can_change_length="rounds" in format_rules.options and round_.is_public,
        can_plan_next_round=drawn < planned and not stage.bracket,
    )


def _uneven_bracket(seating: Seating) -> list[str]:
    """Warn if the draft of a bracket's first round would need byes in later rounds too."""
    round_, tables = seating.round, len(seating.matches)
    entries = 2 * tables + len(seating.byes)
    byes = bracket_size(entries) - entries
    if not round_.stage.bracket or round_.number > 1 or round_.is_public or len(seating.byes) >= byes:
        return []
    warning = _("Later rounds will have byes too. To avoid that, type %(tables)d tables and %(byes)d byes.")
    return [warning % {"tables": (entries - byes) // 2, "byes": byes}] if tables else []


def _answer_poll(visit: Visit, round_: Round) -> HttpResponse:
    version = _version(round_)
    if visit.request.GET.get("phase") != _phase(round_):
        return HttpResponseClientRefresh()
    if visit.request.GET.get("seen") == version:
        return HttpResponse(status=204)
    return visit.render("desk/parts/round_update.html", **_live_context(visit, round_, version))


def _version(round_: Round) -> str:
    # It includes the minute, because a table comes to be marked as slow when nothing else changes.
    return f"{versions.of_round(round_)}.{timezone.now():%H%M}"


def _phase(round_: Round) -> str:
    """Return a text that changes when the page must be loaded again, and not just have its rows updated."""
    if not round_.is_public:
        return f"{round_.state}.{round_.seed}"
    # The rules decide which boxes a slip has.
    rules = crc32(repr((round_.stage.plan.rules, round_.stage.ranking.uses_card_points)).encode())
    return f"public.{round_.matches.count()}.{rules}"


def _live_context(visit: Visit, round_: Round, version: str) -> dict[str, Any]:
    """Return the context for the parts of the page that a poll updates."""
    seating = seating_of(round_)
    now = current_round(round_.stage) if can_have_arrears(round_) else None
    return {
        "arrears": now and arrears_at(now),
        **desk_navigation(visit, round_.stage, "rounds"),
        "round": round_,
        "seating": seating,
        "rows": [
            (match, SlipForm(None, match=match) if sheet_policy.awaits_slip(match) else None)
            for match in seating.matches
        ],
        "group_of": _groups_of(round_.stage),
        "board": table_states_of(seating),
        "version": version,
        "phase": _phase(round_),
    }


def _groups_of(stage: Stage) -> dict[int, int]:
    """Return each entry's group, if the stage has several."""
    if stage.plan.options.groups == 1:
        return {}
    return {entry: group for entry, group in stage.participants.values_list("entry", "group") if group}


def _movable_entries(stage: Stage, seating: Seating) -> list[Entry]:
    movable = {entry for match in seating.matches if not match.begun for entry in match.entry_ids}
    movable |= {bye.entry_id for bye in seating.byes if bye.kind == ByeKind.DRAWN}
    return [entry for entry in entries_of(stage.tournament) if entry.pk in movable]


@action(Round)
def publish(visit: Visit, round_: Round) -> HttpResponse:
    if is_stale(round_) and "as_it_is" not in visit.request.POST:
        raise Conflict("draft_stale", _("This draft has gone out of date, and was not published."))
    rounds.publish_round(round_.pk, visit.by)
    return visit.done("", "desk-round", round_.stage_id, round_.number)


@action(Round)
def add_table(visit: Visit, round_: Round) -> HttpResponse:
    match = rounds.add_table(round_.pk, visit.by)
    seated = _("They play at table %(table)d.") % {"table": match.table}
    return visit.done(seated, "desk-round", round_.stage_id, round_.number)


@action(Round)
def take_back(visit: Visit, round_: Round) -> HttpResponse:
    stage, change = round_.stage, partial(rounds.take_back_round, round_.pk, visit.by)
    redrawn = _("Drawing again gives other matches, with no dates. Undo brings these back as they are.")
    notes = [redrawn] if stage.format_rules.calendar else []
    back, message = reverse("desk-stage", args=[stage.pk]), _("%(round)s is taken back.") % {"round": round_}
    return correct(visit, stage.tournament, lambda set_aside: change(), back, message=message, notes=notes)
