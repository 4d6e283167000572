"""One match at the desk: entering its hands or its final score, and correcting them."""

from functools import partial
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
from sueca_club.services.scoring import confirmations, hands, results
from sueca_club.web.addresses import address_for, pad_path
from sueca_club.web.desk.history.log import described_with_undo
from sueca_club.web.desk.previews import Ask, Change, correct
from sueca_club.web.forms.scoring import ENDINGS, EndingForm, HandForm, ObjectionForm, SlipForm
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_context import PAGE_SIZE, Visit, action, page, show_refusal_on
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
    """Return the round's next match that has no result, going on from the last table to the first."""
    if match.round is None:
        return None
    waiting = match.round.matches.filter(finished=False).exclude(pk=match.pk).order_by("table")
    return waiting.filter(table__gt=match.table).first() or waiting.first()


def _warnings_about(sheet: MatchSheet, result: Sheet) -> list[str]:
    """Return warnings about what people expect an ending to do, and it does not."""
    match = sheet.match
    if result.ending is Ending.TIME_CALLED and not (result.is_typed or sheet.hands):
        no_hands = _(
            "No hand is on this sheet, so the match would end 0–0. If it was scored on paper, "
            "go back, type its score and tick “Time was called”."
        )
        return [no_hands]
    if match.round is None or match.round.stage.bracket:
        return []
    gone = list(Side) if result.ending is Ending.DOUBLE_NO_SHOW else filter(None, [result.at_fault])
    stays = _(
        "This ends only this match: %(side)s will still be in the rounds to come. "
        "If they have gone home, withdraw them under “Entries”."
    )
    return [stays % {"side": play.distinct_side_names(match)[side]} for side in gone]


@page(Match, Role.SCORER)
def match(visit: Visit, match: Match) -> HttpResponse:
    sheet = sheet_of(match)
    hand = visit.form(HandForm, "hand", match=match)
    slip = visit.form(SlipForm, "slip", match=match, sheet=sheet.value)
    if data := visit.pressed(EndingForm, "ending"):
        return _set_result(visit, sheet, ENDINGS[data["ending"]], data["revision"])
    with show_refusal_on(hand, slip):
        if hand.is_valid():
            sent = {name: hand.cleaned_data[name] for name in ("key", "number", "revision", "rubber")}
            change = partial(hands.add_hand, match.pk, visit.by, hand.hand, **sent)
            return _correct_match(visit, match, change, ask=Ask.NEVER)
        if slip.is_valid():
            return _set_result(visit, sheet, slip.result, slip.cleaned_data["revision"])

    is_organiser = visit.can(Role.ORGANISER)
    can_move = match.round and (not match.finished or match.round.stage.format_rules.calendar)
    return visit.render(
        "desk/match.html",
        **_context(sheet),
        form=hand,
        slip=slip,
        slip_is_open=slip.is_bound or sheet.value.is_typed or "correct" in visit.request.GET,
        slip_has_focus=slip.is_bound or "correct" in visit.request.GET,
        endings_are_open="absent" in visit.request.GET,
        reopened_rubbers=sheet.score.reopened,
        can_postpone=can_move,
        log=described_with_undo(list(log_of(match, unfolded=True)[:PAGE_SIZE])) if is_organiser else [],
        locked=sheet_policy.why_locked(match),
        address=(address := address_for(visit.request)),
        pad_link=match.key and address.link(pad_path(match.key)),
        next_table=_next_table(match),
        ended_early=sheet.value.ending is not Ending.PLAYED,
    )


def _set_result(visit: Visit, sheet: MatchSheet, result: Sheet, revision: int) -> HttpResponse:
    match = sheet.match
    change = partial(results.set_result, match.pk, visit.by, result, revision=revision)
    ask = Ask.NEVER if result.is_typed and not match.finished else Ask.ALWAYS
    return _correct_match(visit, match, change, ask=ask, notes=_warnings_about(sheet, result))


def _correct_match(visit: Visit, match: Match, change: Change, **options: Any) -> HttpResponse:
    return correct(visit, match.tournament, change, reverse("desk-match", args=[match.pk]), **options)


@action(Match, Role.SCORER)
def answer_objection(visit: Visit, match: Match) -> HttpResponse:
    form, accepts = ObjectionForm(visit.request.POST), visit.asked("accept")
    if not form.is_valid():
        return visit.back()
    service = confirmations.accept_objection if accepts else confirmations.dismiss_objection
    change = partial(service, match.pk, visit.by, form.cleaned_data["objection"])
    return _correct_match(visit, match, change, ask=Ask.IF_IT_MOVES_ANYTHING if accepts else Ask.NEVER)


@page(Match, Role.SCORER)
def hand(visit: Visit, match: Match, hand: int) -> HttpResponse:
    sheet = sheet_of(match)
    line = hands.live_hand(sheet, hand)
    if visit.asked("strike"):
        change = partial(hands.strike_hand, match.pk, hand, visit.by)
        return _correct_match(visit, match, change, message=_("The hand is struck out."))
    form = visit.form(HandForm, "hand", match=match, hand=line.value)
    if form.is_valid():
        with show_refusal_on(form):
            revision = form.cleaned_data["revision"]
            change = partial(hands.correct_hand, match.pk, hand, visit.by, form.hand, revision=revision)
            return _correct_match(visit, match, change, message=_("The hand is corrected."))
    return visit.render("desk/hand.html", **_context(sheet), form=form, line=line)
