"""The one obvious next action, shown at the top of a tournament's pages."""

from dataclasses import dataclass
from typing import Any

from engine.recipes import minutes_a_round
from sueca_club.models import Match, Round, Stage, Tournament
from sueca_club.queries.addresses import cards_are_outdated
from sueca_club.queries.history import published_rounds
from sueca_club.queries.rounds import current_round
from sueca_club.web.frames import stage_frame
from sueca_club.wording import errors, set_up


@dataclass(frozen=True)
class NextStep:
    # Names a branch of desk/parts/next_step.html.
    kind: str
    stage: Stage
    round: Round | None = None
    number: int = 0
    note: str = ""


def active_stage(tournament: Tournament) -> Stage:
    """The first that is still to be played out, or else the last."""
    stages = list(tournament.stages.all())
    return next((stage for stage in stages if not stage.finished), stages[-1])


def planned_rounds(stage: Stage) -> int:
    expected = stage.system.expected_rounds(
        stage.plan.options, stage.participants.filter(status="active").count()
    )
    return max(expected, published_rounds(stage))


def next_step(stage: Stage) -> NextStep:
    tournament = stage.tournament
    if tournament.finished:
        return NextStep("finished", stage)
    if stage.finished:
        following = active_stage(tournament)
        return NextStep("finish", stage) if following.finished else next_step(following)
    if pending := stage.rounds.exclude(state__in=Round.PUBLIC).first():
        note = errors.failure_of(pending.failure) if pending.failure else ""
        return NextStep(pending.state, stage, pending, pending.number, note)
    if waiting := Match.objects.filter(round__stage=stage, counts=False).count():
        return NextStep("playing", stage, current_round(stage), waiting)
    if drawn := published_rounds(stage):
        return NextStep("draw", stage, number=drawn + 1)
    if stage.qualifiers:
        ready = tournament.stages.get(position=stage.qualifiers.stage).finished
        return NextStep("draw" if ready else "waiting", stage, number=1)
    least = stage.system.least_entries(stage.plan.options)
    if stage.participants.filter(status="active").count() < least:
        return NextStep("enter", stage, number=least)
    minutes = minutes_a_round(stage.plan.rules)
    note = set_up.length(planned_rounds(stage), minutes, league=stage.system.calendar)
    return NextStep("draw", stage, number=1, note=note)


def desk_frame(stage: Stage, tab: str) -> dict[str, Any]:
    matches = Match.objects.filter(round__stage__tournament=stage.tournament_id).select_related(
        "round__stage"
    )
    return {
        **stage_frame(stage, tab),
        "step": next_step(stage),
        "disputed": matches.filter(dispute__isnull=False).order_by("pk"),
        "unconfirmed": matches.filter(finished=True, counts=False, dispute__isnull=True).count(),
        "old_cards": cards_are_outdated(stage.tournament),
    }
