"""The context for the heading and tabs of a tournament's pages."""

from typing import Any

from sueca_club.models import Stage

# The other tabs are about the whole tournament.
STAGE_TABS = ("rounds", "standings", "crosstable", "rules")


def stage_navigation(stage: Stage, tab: str) -> dict[str, Any]:
    stages = list(stage.tournament.stages.all())
    return {
        "tournament": stage.tournament,
        "stage": stage,
        "stages": stages if len(stages) > 1 else [],
        "can_choose_stage": len(stages) > 1 and tab in STAGE_TABS,
        "tab": tab,
    }
