"""The standings at the desk, with adjustments and play-offs."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from sueca_club.models import Adjustment, PlayOff, Role, Stage
from sueca_club.queries.entries.entries import entries_by_id
from sueca_club.queries.tournaments.standings import places_of, rows_of
from sueca_club.services.tournaments import rulings
from sueca_club.web.desk.next_step import desk_navigation
from sueca_club.web.desk.previews import correct
from sueca_club.web.forms.rounds import AdjustmentForm, PlayOffForm
from sueca_club.web.page_context import Visit, action, page
from sueca_club.web.public.standings import table_context


def _rule(visit: Visit, stage: Stage, ruling: Callable[[], object], message: str = "") -> HttpResponse:
    back = reverse("desk-standings", args=[stage.pk])
    return correct(visit, stage.tournament, lambda _agreed: ruling(), back, message=message)


@page(Stage, Role.SCORER)
def standings(visit: Visit, stage: Stage) -> HttpResponse:
    tournament, rows = stage.tournament, rows_of(stage)
    entries = entries_by_id(tournament)
    field = sorted((entries[row.entry] for row in rows), key=lambda entry: entry.number)
    adjustment = visit.form(AdjustmentForm, "adjust", stage=stage, field=field)
    play_off = visit.form(PlayOffForm, "play_off", field=field)

    def adjust(data: dict[str, Any]) -> HttpResponse:
        return _rule(visit, stage, partial(rulings.add_adjustment, stage.pk, visit.by, **data), _("Saved."))

    def record_play_off(data: dict[str, Any]) -> HttpResponse:
        ruling = partial(rulings.record_play_off, stage.pk, visit.by, data["order"])
        return _rule(visit, stage, ruling, _("The play-off is recorded."))

    frame = desk_navigation(stage, "standings")
    over = frame["step"].kind in ("finish", "finished")
    return (
        visit.submit(adjustment, adjust)
        or visit.submit(play_off, record_play_off)
        or visit.render(
            "desk/standings.html",
            **frame,
            **table_context(stage),
            adjustment=adjustment,
            play_off=play_off,
            level=[(row, entries[row.entry]) for row in rows if row.shared],
            play_offs=[
                (one, [entries[entry] for level in one.order for entry in level])
                for one in stage.play_offs.filter(struck=False).order_by("pk")
            ],
            places=[(place, entries[place.entry]) for place in places_of(tournament)] if over else [],
        )
    )


@action(Adjustment)
def strike_adjustment(visit: Visit, adjustment: Adjustment) -> HttpResponse:
    return _rule(visit, adjustment.stage, partial(rulings.strike_adjustment, adjustment.pk, visit.by))


@action(PlayOff)
def strike_play_off(visit: Visit, play_off: PlayOff) -> HttpResponse:
    return _rule(visit, play_off.stage, partial(rulings.strike_play_off, play_off.pk, visit.by))
