"""Sentences about rules, hands and results."""

from collections.abc import Collection, Iterable, Mapping

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.formats.base import Format, Plan
from engine.match import Ending, Sheet
from engine.outcomes import Verdict
from engine.rules import MatchShape, Rules
from engine.scoring import Hand, Score, Side
from sueca_club.models import Entry, Match
from sueca_club.models.players import fold
from sueca_club.wording import labels

SideNames = Mapping[Side, str]


def side_names(match: Match) -> SideNames:
    return {side: _side_name(match, side) for side in Side}


def distinct_side_names(match: Match) -> SideNames:
    """Return the sides' names, with their entries' numbers if the two are written the same."""
    names = side_names(match)
    are_alike = fold(names[Side.A]) == fold(names[Side.B])
    return _numbered_sides(match, names, match.entry_ids if are_alike else ())


def listed_side_names(match: Match) -> SideNames:
    """Return the sides' names for a list of matches, where any entry that has a namesake gets its number."""
    return _numbered_sides(match, side_names(match), match.tournament.namesakes if match.tournament else ())


def listed_name(entry: Entry) -> str:
    """Return an entry's name, with its number if another entry is written the same."""
    return _numbered(str(entry), [entry], entry.tournament.namesakes)


def _numbered_sides(match: Match, names: SideNames, unclear: Collection[int]) -> SideNames:
    return {side: _numbered(names[side], _entries_on(match, side), unclear) for side in Side}


def _numbered(name: str, entries: Iterable[Entry], unclear: Collection[int]) -> str:
    return name + "".join(f" (#{entry.number})" for entry in entries if entry.pk in unclear)


def _entries_on(match: Match, side: Side) -> list[Entry]:
    seats = (match.entry_a, match.second_a) if side is Side.A else (match.entry_b, match.second_b)
    return [entry for entry in seats if entry]


def _side_name(match: Match, side: Side) -> str:
    """Name a side by its entries or, if there has been a substitution since, by the pair that played."""
    entries, pair_id = _entries_on(match, side), getattr(match, f"pair_{side}_id")
    as_entered = " & ".join(map(str, entries))
    if pair_id is None or any(entry.name or entry.partnership_id == pair_id for entry in entries):
        return as_entered
    pair = getattr(match, f"pair_{side}")
    same_players = {entry.player_id for entry in entries} == {pair.first_id, pair.second_id}
    return as_entered if same_players else str(pair)


def score(pair: Score) -> str:
    return f"{pair[0]}–{pair[1]}"


def match_rules(rules: Rules) -> str:
    count, games = rules.match_length, rules.games_to_win
    if rules.on_card_points:
        text = ngettext("%(count)d hand, on card points", "%(count)d hands, on card points", count)
    elif rules.match_shape is MatchShape.HANDS:
        text = ngettext("%(count)d hand, on games", "%(count)d hands, on games", count)
    elif count == 1:
        text = ngettext("One rubber, to %(games)d game", "One rubber, to %(games)d games", games)
    elif rules.match_shape is MatchShape.FIRST_TO:
        text = _("First to %(count)d rubbers, each to %(games)d")
    else:
        text = _("%(count)d rubbers, each to %(games)d")
    return text % {"count": count, "games": games}


def awards(format_: Format, plan: Plan) -> list[str]:
    """Say what wins, byes and walkovers are worth, to be shown before the first round."""
    points, rules = plan.ranking.points, plan.rules
    lines = []
    if not format_.bracket:
        line = _("Table points: win %(win)d, draw %(draw)d, loss %(loss)d, no-show %(no_show)d.")
        lines.append(line % vars(points))
    if format_.bye:
        as_win = format_.bye is Verdict.WIN
        line = _("A bye scores as a win.") if as_win else _("Sitting out scores as a draw.")
        lines.append(f"{line} {_award(rules.bye_award)}")
    walkover = _("A walkover is a win.")
    return [*lines, f"{walkover} {_award(rules.walkover_award)}"]


def _award(award: Score) -> str:
    games, points = award
    return _("Games given: %(games)d. Card points given: %(points)d.") % {"games": games, "points": points}


def hand(value: Hand, names: SideNames) -> str:
    if value.revoke_by:
        return _("Revoke by %(side)s") % {"side": names[value.revoke_by]}
    if value.won_by and value.worth:
        worth = labels.WORTHS[value.worth]
        return _("%(worth)s for %(side)s") % {"worth": worth, "side": names[value.won_by]}
    points = score(value.card_points or (0, 0))
    return _("%(points)s, all ten tricks") % {"points": points} if value.all_tricks else points


def objection(side: Side | None, number: int | None, claim: Hand | None, names: SideNames) -> str:
    """Say who objects and, if it is to one hand, how they claim that it went."""
    who = names[side] if side else _("The table")
    if number is None or claim is None:
        return _("Disputed by %(side)s.") % {"side": who}
    values = {"side": who, "number": number, "hand": hand(claim, names)}
    return _("Disputed by %(side)s, who have hand %(number)d as: %(hand)s.") % values


def ending(sheet: Sheet, names: SideNames) -> str:
    if scores := [*sheet.slip.games, *filter(None, [sheet.slip.card_points])]:
        typed = ", ".join(map(score, scores))
        timed_out = sheet.ending is Ending.TIME_CALLED
        return _("%(score)s when time was called") % {"score": typed} if timed_out else typed
    if sheet.at_fault:
        text = _("%(side)s did not come") if sheet.ending.unplayed else _("%(side)s retired")
        return text % {"side": names[sheet.at_fault]}
    return str(labels.ENDINGS[sheet.ending])
