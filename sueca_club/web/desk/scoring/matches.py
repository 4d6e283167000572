"""One match at the desk: hand by hand, its final score, and their corrections."""

from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from engine.match import Ending, Sheet
from engine.rules import Sweep
from engine.scoring import Side
from sueca_club.access import sheet_policy
from sueca_club.models import Match, Role
from sueca_club.models.fields import new_key
from sueca_club.queries.history.log import log_of
from sueca_club.queries.scoring.sheets import MatchSheet, sheet_of
from sueca_club.services.rounds import calendars
from sueca_club.services.scoring import confirmations, hands, results
from sueca_club.web.addresses import address_for, pad_link
from sueca_club.web.desk.history.log import described_with_undo
from sueca_club.web.desk.previews import Ask, correct
from sueca_club.web.forms.rounds import DayForm
from sueca_club.web.forms.scoring import ENDINGS, EndingForm, HandForm, ObjectionForm, SlipForm
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_context import PAGE_SIZE, Visit, action, page
from sueca_club.web.public.rounds import sheet_context
from sueca_club.wording import play


def _context(sheet: MatchSheet) -> dict[str, Any]:
    match, rules = sheet.match, sheet.rules
    worths = {"+1": True, "+2": rules.double_from, "+4": rules.sweep is not Sweep.OFF}
    return {
        **(stage_navigation(match.round.stage, "rounds") if match.round else {"tab": "friendlies"}),
        **sheet_context(sheet),
        "key": new_key(),
        "worths": [] if match.needs_card_points else [typed for typed, played in worths.items() if played],
    }


def _next_table(match: Match) -> Match | None:
    """The next in the round with no result, going round to the first."""
    if match.round is None:
        return None
    waiting = match.round.matches.filter(finished=False).exclude(pk=match.pk).order_by("table")
    return waiting.filter(table__gt=match.table).first() or waiting.first()


def _notes_on(sheet: MatchSheet, result: Sheet) -> list[str]:
    """What an ending does not do, although people expect it to."""
    match = sheet.match
    if result.ending is Ending.TIME_CALLED and not (result.is_typed or sheet.hands):
        return [
            _(
                "No hand is on this sheet, so the match would end 0–0. If it was scored on paper, "
                "go back, type its score and tick “Time was called”."
            )
        ]
    if match.round is None or match.round.stage.format_rules.bracket:
        return []
    gone = list(Side) if result.ending is Ending.DOUBLE_NO_SHOW else filter(None, [result.at_fault])
    stays = _(
        "This ends only this match: %(side)s will still be in the rounds to come. "
        "If they have gone home, withdraw them under “Entries”."
    )
    return [stays % {"side": play.side_names(match)[side]} for side in gone]


@page(Match, Role.SCORER)
def match(visit: Visit, match: Match) -> HttpResponse:
    sheet, here = sheet_of(match), reverse("desk-match", args=[match.pk])
    hand = visit.form(HandForm, "hand", match=match)
    slip = visit.form(SlipForm, "slip", match=match, sheet=sheet.value)
    ending, day = visit.form(EndingForm, "ending"), visit.form(DayForm, "day", initial={"date": match.date})

    def add_hand(data: dict[str, Any]) -> HttpResponse:
        told = {name: data[name] for name in ("key", "number", "revision", "rubber")}

        def change(agreed: bool) -> None:
            hands.add_hand(match.pk, visit.by, hand.hand, set_aside=agreed, **told)

        return correct(visit, match.tournament, change, here, ask=Ask.NEVER)

    def end(result: Sheet, revision: int) -> HttpResponse:
        def change(agreed: bool) -> None:
            results.set_result(match.pk, visit.by, result, revision=revision, set_aside=agreed)

        ask = Ask.NEVER if result.is_typed and not match.finished else Ask.ALWAYS
        return correct(visit, match.tournament, change, here, ask=ask, notes=_notes_on(sheet, result))

    def move(data: dict[str, Any]) -> HttpResponse:
        calendars.move_match(match.pk, visit.by, data["date"])
        return visit.done(_("Saved."))

    def show() -> HttpResponse:
        log = described_with_undo(list(log_of(match)[:PAGE_SIZE])) if visit.can(Role.ORGANISER) else []
        return visit.render(
            "desk/match.html",
            **_context(sheet),
            form=hand,
            slip=slip,
            day=day,
            log=log,
            locked=sheet_policy.why_locked(match),
            pad_link=match.key and pad_link(address_for(visit.request), match.key),
            next_table=_next_table(match),
            ended_early=sheet.value.ending is not Ending.PLAYED,
        )

    return (
        visit.submit(hand, add_hand)
        or visit.submit(slip, lambda data: end(slip.result, data["revision"]))
        or (
            ending.is_bound
            and ending.is_valid()
            and end(ENDINGS[ending.data["ending"]], ending.cleaned_data["revision"])
        )
        or visit.submit(day, move)
        or show()
    )


@action(Match, Role.SCORER)
def answer_objection(visit: Visit, match: Match) -> HttpResponse:
    form, accepts = ObjectionForm(visit.request.POST), visit.asked("accept")
    if not form.is_valid():
        return visit.back()

    def answer(agreed: bool) -> None:
        service = confirmations.accept_objection if accepts else confirmations.dismiss_objection
        service(match.pk, visit.by, form.cleaned_data["objection"], set_aside=agreed)

    back = reverse("desk-match", args=[match.pk])
    return correct(
        visit, match.tournament, answer, back, ask=Ask.IF_IT_MOVES_ANYTHING if accepts else Ask.NEVER
    )


@page(Match, Role.SCORER)
def hand(visit: Visit, match: Match, hand: int) -> HttpResponse:
    sheet, back = sheet_of(match), reverse("desk-match", args=[match.pk])
    line = hands.live_hand(sheet, hand)
    form = visit.form(HandForm, "hand", match=match, hand=line.value)

    def write(data: dict[str, Any]) -> HttpResponse:
        def change(agreed: bool) -> None:
            hands.correct_hand(
                match.pk, hand, visit.by, form.hand, revision=data["revision"], set_aside=agreed
            )

        return correct(visit, match.tournament, change, back, message=_("The hand is corrected."))

    def strike(agreed: bool) -> None:
        hands.strike_hand(match.pk, hand, visit.by, set_aside=agreed)

    if visit.asked("strike"):
        return correct(visit, match.tournament, strike, back, message=_("The hand is struck out."))
    return visit.submit(form, write) or visit.render(
        "desk/hand.html", **_context(sheet), form=form, line=line
    )
