"""Rounds, scores and prizes, as they are quoted when results are passed on."""

from django.utils.translation import gettext as _

from engine.match import Ending
from engine.rules import Rules
from engine.scoring import Score
from sueca_club.models import Match, Round
from sueca_club.wording import labels, play, set_up


def round_title(round_: Round) -> str:
    stage = round_.stage
    if not stage.format_rules.bracket or not (tables := round_.matches.filter(third_place=False).count()):
        return str(round_)
    still_in = 2 * tables + stage.byes.filter(round_number=round_.number).count()
    last = round_.number - 1 + stage.format_rules.expected_rounds(stage.plan.options, still_in)
    return set_up.bracket_round(round_.number, last)


def match_title(match: Match, of_round: str) -> str:
    """A match as "Semi-finals, table 2", given its round's title."""
    title = _("Third place") if match.third_place else of_round
    return _("%(round)s, table %(table)d") % {"round": title, "table": match.table}


def deciding(rules: Rules, rubbers: Score, games: Score, card_points: Score) -> Score:
    """The score that people would quote for a match."""
    if rules.on_card_points:
        return card_points
    return rubbers if rules.match_length > 1 and not rules.fixed_hands else games


def score_so_far(match: Match) -> str:
    rubbers, games = (match.rubbers_a, match.rubbers_b), (match.games_a, match.games_b)
    return play.score(deciding(match.rules, rubbers, games, (match.card_points_a, match.card_points_b)))


def quoted_score(match: Match) -> str:
    """Nothing until the result counts."""
    return score_so_far(match) if match.counts else ""


def remarks(match: Match) -> list[str]:
    """What a score alone does not say."""
    told = [_("Third place")] if match.third_place else []
    if match.counts and match.ending not in (Ending.PLAYED, Ending.TYPED):
        told.append(str(labels.ENDINGS[match.ending]))
    return told


def prize_title(place: int | None, title: str) -> str:
    if place is None:
        return title or _("Last place")
    named = {1: _("First place"), 2: _("Second place"), 3: _("Third place")}
    return named.get(place) or _("Place %(place)d") % {"place": place}
