"""What the heading and tabs of a tournament's pages need."""

from typing import Any

from sueca_club.models import Round, Stage
from sueca_club.wording import set_up


def stage_frame(stage: Stage, tab: str) -> dict[str, Any]:
    stages = list(stage.tournament.stages.all())
    return {
        "tournament": stage.tournament,
        "stage": stage,
        "stages": stages if stages[1:] else [],
        "tab": tab,
    }


def round_title(round_: Round) -> str:
    stage = round_.stage
    if not stage.system.bracket or not (tables := round_.matches.filter(third_place=False).count()):
        return str(round_)
    still_in = 2 * tables + stage.byes.filter(round_number=round_.number).count()
    last = round_.number - 1 + stage.system.expected_rounds(stage.plan.options, still_in)
    return set_up.bracket_round(round_.number, last)
