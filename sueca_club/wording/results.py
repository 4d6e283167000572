"""Rounds, scores and prizes, as they are quoted when results are passed on."""

from django.utils.translation import gettext as _

from engine.match import Ending
from engine.rules import Rules
from engine.scoring import Score
from sueca_club.models import Match, Round
from sueca_club.wording import labels, play, set_up


def round_title(round_: Round) -> str:
    """Name a round by its number or, late in a bracket, as the final, semi-finals or quarter-finals."""
    stage = round_.stage
    if not stage.format_rules.bracket or not (tables := round_.matches.filter(third_place=False).count()):
        return str(round_)
    still_in = 2 * tables + stage.byes.filter(round_number=round_.number).count()
    last = round_.number - 1 + stage.format_rules.expected_rounds(stage.plan.options, still_in)
    return set_up.bracket_round(round_.number, last)


def match_title(match: Match, of_round: str) -> str:
    """Name a match as in "Semi-finals, table 2", given its round's title."""
    title = _("Third place") if match.third_place else of_round
    return _("%(round)s, table %(table)d") % {"round": title, "table": match.table}


def deciding(rules: Rules, rubbers: Score, games: Score, card_points: Score) -> Score:
    """Choose the score that decides a match under these rules: card points, rubbers or games."""
    if rules.on_card_points:
        return card_points
    return rubbers if rules.match_length > 1 and not rules.fixed_hands else games


def score_so_far(match: Match) -> str:
    rubbers, games = (match.rubbers_a, match.rubbers_b), (match.games_a, match.games_b)
    return play.score(deciding(match.rules, rubbers, games, (match.card_points_a, match.card_points_b)))


def quoted_score(match: Match) -> str:
    """Return the match's score, or an empty string until it counts."""
    return score_so_far(match) if match.counts else ""


def remarks(match: Match) -> list[str]:
    """List what a score does not say: that it is for third place, or how the match ended."""
    notes = [_("Third place")] if match.third_place else []
    if match.counts and match.ending not in (Ending.PLAYED, Ending.TYPED):
        notes.append(str(labels.ENDINGS[match.ending]))
    return notes


def prize_title(place: int | None, title: str) -> str:
    if place is None:
        return title or _("Last place")
    named = {1: _("First place"), 2: _("Second place"), 3: _("Third place")}
    return named.get(place) or _("Place %(place)d") % {"place": place}
