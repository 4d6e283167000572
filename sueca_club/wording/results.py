"""Rounds, scores and prizes, as they are quoted when results are passed on."""

from collections import Counter

from django.utils.translation import gettext as _

from engine.history import Part
from engine.match import Ending
from engine.rules import Rules
from engine.scoring import Score
from sueca_club.models import Match, Prize, Round
from sueca_club.wording import labels, play


def round_title(round_: Round) -> str:
    """Name a round by its number or, in a bracket, as its format does: the final, for example."""
    if (bracket := round_.stage.bracket) is None:
        return str(round_)
    byes = round_.stage.byes.filter(round_number=round_.number)
    parts = Counter(
        map(Part, [*round_.matches.values_list("part", flat=True), *byes.values_list("part", flat=True)])
    )
    return str(labels.TITLES.get(bracket.title(parts), round_))


def match_title(match: Match, of_round: str, table: int | None = None) -> str:
    """Name a match as in "Semi-finals, table 2", given its round's title and any table that it has left."""
    title = labels.PARTS[match.part] if match.part == Part.THIRD_PLACE else of_round
    return _("%(round)s, table %(table)d") % {"round": title, "table": table or match.table}


def bracket_match_title(match: Match, round_: Round, of_round: str = "", table: int | None = None) -> str:
    """Name a match of a bracket as `match_title` does, after its stage if that is a consolation."""
    title = match_title(match, of_round or round_title(round_), table)
    return f"{labels.stage_name(round_.stage)} · {title}" if round_.stage.losers_of else title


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
    """List what a score does not say: its part of a bracket, how the match ended, or that it is disputed."""
    notes = [str(labels.PARTS[match.part])] if match.part in labels.PARTS else []
    if match.counts and match.ending not in (Ending.PLAYED, Ending.TYPED):
        notes.append(how_it_ended(match))
    if match.finished and match.disputed:
        notes.append(_("Disputed"))
    return notes


def how_it_ended(match: Match) -> str:
    return _("Not needed after a correction") if match.is_needless else str(labels.ENDINGS[match.ending])


def prize_title(place: int | None, title: str) -> str:
    if place is None:
        return title or _("Last place")
    named = {1: _("First place"), 2: _("Second place"), 3: _("Third place")}
    return named.get(place) or _("Place %(place)d") % {"place": place}


def title_of_prize(prize: Prize) -> str:
    title = prize_title(prize.place, prize.title)
    return f"{labels.stage_name(prize.stage)}, {title.lower()}" if prize.stage else title
