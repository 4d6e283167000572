"""A round at the desk: its draft, then its slips, table after table."""

from math import ceil
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from engine.history import ByeKind
from engine.recipes import minutes_a_round
from sueca_club.access import sheet_policy
from sueca_club.exceptions import Conflict
from sueca_club.models import Match, Role, Round, Stage
from sueca_club.queries import versions
from sueca_club.queries.entries.entries import entries_of
from sueca_club.queries.rounds.drafts import is_stale
from sueca_club.queries.rounds.rounds import Seating, public_rounds, seating_of
from sueca_club.queries.rounds.table_states import table_states_of
from sueca_club.services.rounds import calendars, rounds
from sueca_club.web.desk.next_step import desk_navigation, planned_rounds
from sueca_club.web.desk.previews import correct
from sueca_club.web.forms.rounds import CalendarForm, ClockForm, DayForm, SwapForm
from sueca_club.web.forms.scoring import SlipForm
from sueca_club.web.page_context import Visit, action, page
from sueca_club.wording.draws import CONCESSIONS
from sueca_club.wording.results import round_title


def _rows(seating: Seating) -> list[tuple[Match, SlipForm | None]]:
    return [
        (one, SlipForm(None, match=one) if sheet_policy.awaits_slip(one) else None) for one in seating.matches
    ]


def _phase(round_: Round) -> str:
    """A page that was made in another phase is of no use, and is loaded again."""
    return f"public.{round_.matches.count()}" if round_.is_public else f"{round_.state}.{round_.seed}"


@page(Round, Role.SCORER)
def one_round(visit: Visit, round_: Round) -> HttpResponse:
    # A table grows slow with nothing changing but the time.
    stage, version = round_.stage, f"{versions.of_round(round_)}.{timezone.now():%H%M}"
    if visit.is_htmx and visit.request.GET.get("phase") != _phase(round_):
        return HttpResponseClientRefresh()
    if visit.is_htmx and visit.request.GET.get("seen") == version:
        return HttpResponse(status=204)
    seating = seating_of(round_)
    context = {
        **desk_navigation(stage, "rounds"),
        "round": round_,
        "rows": _rows(seating),
        "seating": seating,
    }
    context |= {"version": version, "phase": _phase(round_), "board": table_states_of(seating)}
    if visit.is_htmx:
        return visit.render("desk/parts/round_update.html", **context)

    movable = {entry for match in seating.matches if not match.begun for entry in match.entry_ids}
    movable |= {bye.entry_id for bye in seating.byes if bye.kind == ByeKind.DRAWN}
    swap = visit.form(SwapForm, "swap", field=[e for e in entries_of(stage.tournament) if e.pk in movable])
    day = visit.form(DayForm, "day", initial={"date": round_.date})
    calendar = visit.form(CalendarForm, "calendar", initial=_likely_dates(stage))
    clock = visit.form(ClockForm, "clock", initial={"minutes": minutes_a_round(stage.plan.rules)})

    def set_clock(data: dict[str, Any]) -> HttpResponse:
        rounds.set_clock(round_.pk, visit.by, None if "stop" in visit.request.POST else data["minutes"])
        return visit.done()

    def swap_seats(data: dict[str, Any]) -> HttpResponse:
        rounds.swap_seats(round_.pk, visit.by, data["one"], data["other"])
        return visit.done(_("Swapped."))

    def set_dates(dates: dict[int, Any]) -> HttpResponse:
        calendars.set_dates(stage.pk, visit.by, dates)
        return visit.done(_("Saved."))

    return (
        visit.submit(swap, swap_seats)
        or visit.submit(clock, set_clock)
        or visit.submit(day, lambda data: set_dates({round_.number: data["date"]}))
        or visit.submit(calendar, lambda data: set_dates(calendars.evenings(stage.rounds.count(), **data)))
        or visit.render(
            "desk/round.html",
            **context,
            title=round_title(round_),
            rounds=stage.rounds.all() if visit.can(Role.ORGANISER) else public_rounds(stage),
            planned=planned_rounds(stage),
            drawn=stage.rounds.count(),
            warnings=[CONCESSIONS[name] for name in round_.concessions],
            swap=swap,
            day=day,
            clock=clock,
            calendar=calendar,
            needs_dates=stage.format_rules.calendar and not stage.rounds.exclude(date=None).exists(),
        )
    )


def _likely_dates(stage: Stage) -> dict[str, Any]:
    """The evenings that were asked for, shared among the rounds of this stage and those after it."""
    tournament = stage.tournament
    evenings = tournament.evenings - tournament.stages.filter(source=stage.position).exists()
    return {"first": tournament.date, "rounds_an_evening": ceil(stage.rounds.count() / max(1, evenings))}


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
    stage = round_.stage
    redrawn = _("Drawing again gives other matches, with no dates. Undo brings these back as they are.")
    return correct(
        visit,
        stage.tournament,
        lambda _agreed: rounds.take_back_round(round_.pk, visit.by),
        reverse("desk-stage", args=[stage.pk]),
        message=_("%(round)s is taken back.") % {"round": round_},
        notes=[redrawn] if stage.format_rules.calendar else [],
    )
