"""What the heading and tabs of a tournament's pages need."""

from typing import Any

from sueca_club.models import Stage


def stage_navigation(stage: Stage, tab: str) -> dict[str, Any]:
    stages = list(stage.tournament.stages.all())
    return {
        "tournament": stage.tournament,
        "stage": stage,
        "stages": stages if stages[1:] else [],
        "tab": tab,
    }
