"""Sentences about rules, hands and results."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.formats.base import Format, Plan
from engine.match import Sheet
from engine.outcomes import Verdict
from engine.rules import Rules, Shape
from engine.scoring import Hand, Score, Side
from sueca_club.models import Match
from sueca_club.wording import labels

SideNames = Mapping[Side, str]


def side_names(match: Match) -> SideNames:
    seats = {
        Side.A: (match.entry_a, match.second_a, match.pair_a),
        Side.B: (match.entry_b, match.second_b, match.pair_b),
    }
    return {
        side: " & ".join(str(entry) for entry in (first, second) if entry) or str(pair)
        for side, (first, second, pair) in seats.items()
    }


def score(pair: Score) -> str:
    return f"{pair[0]}–{pair[1]}"


def match_rules(rules: Rules) -> str:
    told = {"count": rules.match_length, "games": rules.games_to_win}
    if rules.on_card_points:
        return (
            ngettext("%(count)d hand, on card points", "%(count)d hands, on card points", told["count"])
            % told
        )
    if rules.match_shape is Shape.HANDS:
        return ngettext("%(count)d hand, on games", "%(count)d hands, on games", told["count"]) % told
    if rules.match_length == 1:
        return (
            ngettext("One rubber, to %(games)d game", "One rubber, to %(games)d games", told["games"]) % told
        )
    if rules.match_shape is Shape.FIRST_TO:
        return _("First to %(count)d rubbers, each to %(games)d") % told
    return _("%(count)d rubbers, each to %(games)d") % told


def awards(format_: Format, plan: Plan) -> list[str]:
    """What results are worth, to be shown before the first round."""
    points, rules = plan.ranking.points, plan.rules
    lines = []
    if not format_.bracket:
        line = _("Table points: win %(win)d, draw %(draw)d, loss %(loss)d, no-show %(no_show)d.")
        lines.append(line % vars(points))
    if format_.bye:
        line = (
            _("A bye scores as a win.") if format_.bye is Verdict.WIN else _("Sitting out scores as a draw.")
        )
        lines.append(f"{line} {_award(rules.bye_award)}")
    walkover = _("A walkover is a win.")
    return [*lines, f"{walkover} {_award(rules.walkover_award)}"]


def _award(award: Score) -> str:
    return _("Games given: %(games)d. Card points given: %(points)d.") % {
        "games": award[0],
        "points": award[1],
    }


def hand(value: Hand, names: SideNames) -> str:
    if value.revoke_by:
        return _("Revoke by %(side)s") % {"side": names[value.revoke_by]}
    if value.won_by and value.worth:
        return _("%(worth)s for %(side)s") % {
            "worth": labels.WORTHS[value.worth],
            "side": names[value.won_by],
        }
    points = score(value.card_points or (0, 0))
    return _("%(points)s, all ten tricks") % {"points": points} if value.all_tricks else points


def dispute(told: Mapping[str, Any] | None, names: SideNames) -> str:
    if not told:
        return ""
    who = names[told["by"]] if told["by"] else _("The table")
    if not told["hand"]:
        return _("Disputed by %(side)s.") % {"side": who}
    claim = {"side": who, "number": told["number"], "hand": hand(Hand(**told["hand"]), names)}
    return _("Disputed by %(side)s, who have hand %(number)d as: %(hand)s.") % claim


def ending(sheet: Sheet, names: SideNames) -> str:
    if scores := [*sheet.slip.games, *filter(None, [sheet.slip.card_points])]:
        return ", ".join(map(score, scores))
    if sheet.at_fault:
        told = _("%(side)s did not come") if sheet.ending.unplayed else _("%(side)s retired")
        return told % {"side": names[sheet.at_fault]}
    return str(labels.ENDINGS[sheet.ending])
