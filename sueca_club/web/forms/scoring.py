"""Forms for scoring at the desk: a hand, a slip's final score, and the other ways that a match ends."""

import re
from typing import Any

from django import forms
from django.db.models import BigIntegerField
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.errors import RuleError
from engine.match import Ending, Sheet
from engine.rules import PACK_POINTS
from engine.scoring import Hand, Score, Side, Worth, points_of_a
from engine.slips import Slip
from sueca_club.models import Match
from sueca_club.models.limits import KEY_LENGTH
from sueca_club.web.forms.base import Form, IdsField, number_field
from sueca_club.wording.club_words import rubber_number, word
from sueca_club.wording.errors import refusal_for
from sueca_club.wording.play import distinct_side_names

# What a button sends, or what is typed in the winner's box, when nobody counted.
WORTHS = {"+1": Worth.WIN, "+2": Worth.RISCA, "+4": Worth.BANDEIRA}
REVOKE = "r"


def _score_input(label: str, **attrs: Any) -> forms.TextInput:
    return forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "aria-label": label, **attrs})


class RevisionForm(Form):
    revision = number_field(0)


class HandForm(RevisionForm):
    key = forms.CharField(max_length=KEY_LENGTH)
    number = number_field(1)
    rubber = number_field(1, required=False)
    # What a quick button sends: a side and what would be typed in its box, such as "a+2".
    quick = forms.RegexField(r"\A[ab](\+[124]|r)\Z", required=False)
    all_tricks = forms.ChoiceField(
        label=_("Did they take all ten tricks?"),
        choices=[("yes", _("Yes, all ten")), ("no", _("No, the others took a trick with no points"))],
        widget=forms.RadioSelect,
        required=False,
    )

    def __init__(self, data: Any, *, match: Match, hand: Hand | None = None) -> None:
        super().__init__(data, initial=_initial_for(hand) if hand else None)
        for side, name in distinct_side_names(match).items():
            widget = _score_input(name, maxlength=4, **{"data-sum": PACK_POINTS})
            self.fields[side] = forms.CharField(label=name, required=False, widget=widget)

    def clean(self) -> None:
        data = self.cleaned_data
        if self.errors:
            return
        if quick := data["quick"]:
            boxes = {Side(quick[0]): quick[1:]}
        else:
            boxes = {side: data[side].lower() for side in Side if data[side]}
        try:
            self.hand = self._hand(boxes)
        except RuleError as error:
            self.add_error(None, refusal_for(error).detail)

    def _hand(self, boxes: dict[Side, str]) -> Hand:
        if len(boxes) == 1:
            [(side, typed)] = boxes.items()
            if typed == REVOKE:
                return Hand(revoke_by=side)
            if typed in WORTHS:
                return Hand(won_by=side, worth=WORTHS[typed])
        if not boxes or not all(re.fullmatch("[0-9]{1,4}", typed) for typed in boxes.values()):
            detail = gettext("Type one side’s card points, or +1, +2 or +4 under the winner alone.")
            raise forms.ValidationError(detail)
        points = points_of_a(*(int(boxes[side]) if side in boxes else None for side in Side))
        all_points = points in (0, PACK_POINTS)
        if all_points and not self.cleaned_data["all_tricks"]:
            detail = gettext("120 points is not always all ten tricks. Say which it was.")
            raise forms.ValidationError({"all_tricks": detail})
        return Hand(points, all_points and self.cleaned_data["all_tricks"] == "yes")


def _initial_for(hand: Hand) -> dict[str, Any]:
    if hand.revoke_by:
        return {hand.revoke_by: REVOKE}
    if hand.won_by:
        return {hand.won_by: next(typed for typed, worth in WORTHS.items() if worth is hand.worth)}
    a, b = hand.card_points or (0, 0)
    return {"a": a, "b": b, "all_tricks": ("yes" if hand.all_tricks else "no") if 0 in (a, b) else ""}


class SlipForm(RevisionForm):
    """Takes a final score: two boxes for each possible rubber, and two for card points where they count."""

    # The entries that the typist saw at the table.
    seated = IdsField(required=False)
    time_called = forms.BooleanField(required=False)
    # The revision of another result that the typist was warned of, and means to correct.
    replaces = number_field(0, required=False)

    def __init__(self, data: Any, *, match: Match, sheet: Sheet | None = None) -> None:
        super().__init__(data, auto_id=False)
        rules, names = match.rules, distinct_side_names(match)
        self.titles: dict[str, str] = {}
        for number in range(1, 1 + (0 if rules.on_card_points else rules.max_rubbers)):
            several = rules.max_rubbers > 1
            self.titles[f"games{number}"] = rubber_number(number) if several else str(word("games"))
        if match.needs_card_points:
            self.titles["points"] = gettext("Card points")
        self.sum = PACK_POINTS * rules.fixed_hands if rules.fixed_hands else None
        for box, title in self.titles.items():
            attrs = {"data-sum": self.sum} if box == "points" and self.sum else {}
            for side in Side:
                widget = _score_input(f"{title}: {names[side]}", **attrs)
                # A leading zero is refused, because "04" is two slips that have run together.
                self.fields[f"{box}{side}"] = forms.RegexField(
                    r"\A(0|[1-9][0-9]{0,4})\Z", strip=True, required=False, widget=widget
                )
        self.boxes = [(box, title, self[f"{box}a"], self[f"{box}b"]) for box, title in self.titles.items()]
        if sheet and sheet.is_typed:
            scores: dict[str, Score | None] = {"points": sheet.slip.card_points}
            scores |= {f"games{n}": games for n, games in enumerate(sheet.slip.games, 1)}
            self.initial = {
                f"{box}{side}": side.of(score) for box, score in scores.items() if score for side in Side
            }
            self.initial["time_called"] = sheet.ending is Ending.TIME_CALLED

    @property
    def seats(self) -> list[int] | None:
        return self.cleaned_data["seated"] or None

    def clean(self) -> None:
        if self.errors:
            raise forms.ValidationError(gettext("A score is two whole numbers."))
        scores = {box: self._score(box) for box in self.titles}
        if not any(scores.values()):
            raise forms.ValidationError(gettext("Type the final score."))
        points = scores.pop("points", None)
        ending = Ending.TIME_CALLED if self.cleaned_data["time_called"] else Ending.TYPED
        self.result = Sheet(ending=ending, slip=Slip(tuple(filter(None, scores.values())), points))

    def _score(self, box: str) -> Score | None:
        a, b = (int(typed) if (typed := self.cleaned_data[f"{box}{side}"]) else None for side in Side)
        if a is None and b is None:
            return None
        if a is not None and b is not None:
            return a, b
        typed_one = a or b or 0
        total_is_known = box == "points" and not self.cleaned_data["time_called"]
        if total_is_known and self.sum:
            if typed_one > self.sum:
                detail = gettext("This match has only %(total)d card points.")
                raise forms.ValidationError(detail % {"total": self.sum})
            rest = self.sum - typed_one
            return (typed_one, rest) if b is None else (rest, typed_one)
        raise forms.ValidationError(gettext("Type the score of both sides."))


ENDINGS = {
    "no_show_a": Sheet(ending=Ending.WALKOVER, at_fault=Side.A),
    "no_show_b": Sheet(ending=Ending.WALKOVER, at_fault=Side.B),
    "no_show_both": Sheet(ending=Ending.DOUBLE_NO_SHOW),
    "retired_a": Sheet(ending=Ending.RETIREMENT, at_fault=Side.A),
    "retired_b": Sheet(ending=Ending.RETIREMENT, at_fault=Side.B),
    "time": Sheet(ending=Ending.TIME_CALLED),
    "clear": Sheet(),
}


class EndingForm(RevisionForm):
    ending = forms.ChoiceField(choices=[(name, name) for name in ENDINGS])


class ObjectionForm(Form):
    objection = number_field(1, BigIntegerField.MAX_BIGINT)
