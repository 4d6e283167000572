"""Sentences about rules, hands and results."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.formats.base import Format, Plan
from engine.match import Ending, Sheet
from engine.outcomes import Verdict
from engine.rules import Rules, Shape
from engine.scoring import Hand, Score, Side
from sueca_club.models import Entry, Match
from sueca_club.wording import labels

SideNames = Mapping[Side, str]


def side_names(match: Match) -> SideNames:
    return {
        Side.A: _side_name([match.entry_a, match.second_a], match, Side.A),
        Side.B: _side_name([match.entry_b, match.second_b], match, Side.B),
    }


def _side_name(seats: list[Entry | None], match: Match, side: Side) -> str:
    """A side's entries, unless others played this match under them before a substitution."""
    entries, pair_id = [entry for entry in seats if entry], getattr(match, f"pair_{side}_id")
    as_entered = " & ".join(map(str, entries))
    if pair_id is None or any(entry.name or entry.partnership_id == pair_id for entry in entries):
        return as_entered
    pair = getattr(match, f"pair_{side}")
    return as_entered if {one.player_id for one in entries} == {pair.first_id, pair.second_id} else str(pair)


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


def objection(side: Side | None, number: int | None, claim: Hand | None, names: SideNames) -> str:
    """Who objects and, if it is to one hand, how they say that it went."""
    who = names[side] if side else _("The table")
    if number is None or claim is None:
        return _("Disputed by %(side)s.") % {"side": who}
    told = {"side": who, "number": number, "hand": hand(claim, names)}
    return _("Disputed by %(side)s, who have hand %(number)d as: %(hand)s.") % told


def ending(sheet: Sheet, names: SideNames) -> str:
    if scores := [*sheet.slip.games, *filter(None, [sheet.slip.card_points])]:
        typed = ", ".join(map(score, scores))
        return (
            _("%(score)s when time was called") % {"score": typed}
            if sheet.ending is Ending.TIME_CALLED
            else typed
        )
    if sheet.at_fault:
        told = _("%(side)s did not come") if sheet.ending.unplayed else _("%(side)s retired")
        return told % {"side": names[sheet.at_fault]}
    return str(labels.ENDINGS[sheet.ending])
