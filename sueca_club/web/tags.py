"""Template tags and filters, loaded as `sueca`."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import segno
from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, gettext

from engine.match import Ending
from engine.outcomes import Outcome
from engine.rules import Rules
from engine.scoring import NIL, Score, Side
from engine.standings import Working
from engine.tiebreaks import Term
from sueca_club.access import sheet_policy
from sueca_club.access.codes import code_of
from sueca_club.models import Announcement, Club, Entry, Match, Partnership, Player, Round, Tournament
from sueca_club.queries.entries.door import sign_up_is_open
from sueca_club.queries.entries.entries import places_for_newcomers, places_left, shared_names, waiting_list
from sueca_club.queries.history.ladders import chances_of
from sueca_club.queries.rounds.arrears import can_have_arrears
from sueca_club.queries.tournaments.announcements import announcement_of, has_news
from sueca_club.queries.workers import worker_is_silent
from sueca_club.web.forms.players import describe_namesake
from sueca_club.web.game import tags as game_tags
from sueca_club.wording import club_words, draws, labels, money, play, rule_book, times
from sueca_club.wording.results import deciding, how_it_ended, round_title

register = template.Library()
register.tags.update(game_tags.register.tags)

# Top, right, bottom, left: a game is a dot at the end of the next arm.
_ARMS = ((20, 5.5), (34.5, 20), (20, 34.5), (5.5, 20))


@register.simple_tag
def cross(games: int, target: int) -> SafeString:
    """Draw one side's games in a rubber as dots, four to a cross."""
    return _cross(games, target, get_language())


# A round's page has hundreds of crosses, and only a handful of different ones.
@lru_cache(maxsize=256)
def _cross(games: int, target: int, language: str) -> SafeString:
    dots = [(*_ARMS[index % 4], index < games) for index in range(max(games, target))]
    crosses = [dots[start : start + 4] for start in range(0, len(dots), 4)]
    return render_to_string("parts/cross.html", {"games": games, "crosses": crosses})


@dataclass(frozen=True)
class SideLine:
    """One side's line on a match's scoreboard."""

    name: str
    # None in a friendly, and where partners rotate.
    entry: Entry | None
    # Its games in each rubber. Empty where a match is not played in rubbers.
    games: list[int]
    target: int
    # The score that decides the match: rubbers, games or card points.
    figure: int
    won: bool
    has_score: bool

    @property
    def shows_crosses(self) -> bool:
        """Before play, empty crosses are drawn only if one is enough for a rubber."""
        return self.has_score or self.target <= len(_ARMS)

    @property
    def size_classes(self) -> str:
        """The classes that make room for a rubber of several crosses, and for several rubbers."""
        is_long = self.shows_crosses and any(max(games, self.target) > len(_ARMS) for games in self.games)
        return " long" * is_long + " several" * (len(self.games) > 1)


@register.filter
def sides(match: Match) -> list[SideLine]:
    rules, names = match.rules, play.side_names(match)
    rubbers = [] if rules.fixed_hands else match.rubber_games or [NIL]
    figure = deciding(
        rules,
        (match.rubbers_a, match.rubbers_b),
        (match.games_a, match.games_b),
        (match.card_points_a, match.card_points_b),
    )
    if match.ending == Ending.RETIREMENT and len(rubbers) == 1 == rules.match_length:
        # The cross then shows the games that were awarded, as the figure does.
        rubbers = [figure]
    entries = dict.fromkeys(Side) if match.second_a_id else {Side.A: match.entry_a, Side.B: match.entry_b}
    target, has_score = rules.games_to_win, match.begun or match.finished
    return [
        SideLine(
            names[side],
            entries[side],
            list(map(side.of, rubbers)),
            target,
            side.of(figure),
            match.winner == side,
            has_score,
        )
        for side in Side
    ]


@register.simple_tag(takes_context=True)
def entry_name(context: template.Context, entry: Entry | None, name: str = "") -> SafeString:
    """Write an entry's name, or the one given, with its parish, and with its players for a search to find.

    It has its number too where numbers show, or if another entry is written the same.
    """
    written, tournament = format_html("{}", name or entry), context.get("tournament")
    if entry and entry.name and entry.players:
        written = format_html('<span data-players="{}">{}</span>', " ".join(map(str, entry.players)), written)
    if entry and tournament and tournament.shows_number_of(entry):
        written = format_html('<b class="entry-number">{}</b> {}', entry.number, written)
    if entry and entry.affiliation:
        written = format_html('{} <small class="from">{}</small>', written, entry.affiliation)
    return written


register.simple_tag(shared_names)


@register.filter
def told_apart(who: Player | Partnership, shared: set[str]) -> str:
    """Write a name, and say who a player has played with if the name is among the club's `shared` ones."""
    return describe_namesake(who) if isinstance(who, Player) and who.folded in shared else str(who)


@register.simple_tag
def announced(tournament: Tournament | None) -> Announcement | None:
    """Return the tournament's announcement, if it says anything."""
    announcement = announcement_of(tournament) if tournament else None
    return announcement if announcement and has_news(announcement) else None


register.filter("who_plays", rule_book.who_plays)


@register.filter
def ended_unusually(match: Match) -> bool:
    return match.ending not in (Ending.PLAYED, Ending.TYPED)


@register.filter
def outcome_score(outcome: Outcome, rules: Rules) -> str:
    return play.score(deciding(rules, outcome.rubbers, outcome.games, outcome.card_points))


@register.filter
def as_sum(working: Working) -> str:
    """Write a measure's terms on one line, in round order. Those that are left out are struck through."""
    if len(working.among) == 1:
        return gettext("Nobody else was still level.")
    if working.skipped:
        return gettext("Skipped, because not all of them have met.")

    def written(term: Term) -> str:
        figure = f"({term.value})" if term.value < 0 else str(term.value)
        return format_html("<del>{}</del>", figure) if term.dropped else f"{figure} {term.reason}".strip()

    return format_html_join(" + ", "{}", ([written(term)] for term in working.terms))


@register.filter
def label(value: str, table: str) -> str:
    """Look a value up in a table of `wording.labels`, as in `{{ status|label:"STATUSES" }}`."""
    return str(getattr(labels, table).get(value, ""))


@register.simple_tag
def has_window() -> bool:
    return bool(settings.HAS_WINDOW)


@register.simple_tag
def command() -> str:
    return str(settings.COMMAND)


@register.simple_tag
def qr(text: str) -> SafeString:
    """Draw a QR code as inline SVG. The markup holds none of the text, so it needs no escaping."""
    # Left to itself segno would choose Latin-1, which phones misread.
    code = segno.make_qr(text, error="m", encoding="utf-8")
    drawing = code.svg_inline(omitsize=True, border=2, light="#fff", svgclass="qr")
    return mark_safe(drawing.replace("<svg", '<svg aria-hidden="true"', 1))


@register.inclusion_tag("parts/clock.html")
def clock(round_: Round) -> dict[str, Any]:
    """Show the round's clock. The seconds left are given too, because a screen's time of day may be wrong."""
    if round_.clock_ends_at is None or round_.state != Round.State.PUBLISHED:
        return {}
    left = round_.clock_ends_at - timezone.now()
    return {"seconds": str(round(left.total_seconds())), "ends": str(round(round_.clock_ends_at.timestamp()))}


@register.simple_tag
def events_of(tournament: Tournament) -> str:
    """Return the address of a tournament's stream of events."""
    return f"/api/v1/tournaments/{tournament.pk}/events/"


@register.simple_tag
def chances(club: Club, matches: Match | list[Match]) -> dict[int, Score]:
    return chances_of(club, matches if isinstance(matches, list) else [matches])


register.simple_tag(worker_is_silent)


@register.filter
def item(mapping: Any, key: Any) -> Any:
    return mapping[key]


@register.filter
def attribute(record: Any, name: str) -> Any:
    return getattr(record, name, None)


@register.filter
def can_be_postponed(match: Match) -> bool:
    """Return whether a match's own row offers to postpone it. A single evening is spared the link."""
    is_open = not (match.finished or match.provisional or sheet_policy.why_locked(match))
    return is_open and match.round is not None and can_have_arrears(match.round)


for _filter in (
    club_words.word,
    club_words.rubber_number,
    labels.measure,
    labels.measure_help,
    labels.stage_name,
    labels.group_name,
    play.score,
    play.match_rules,
    play.hand,
    draws.reason_for,
    code_of,
    how_it_ended,
    round_title,
    times.date_and_time,
    times.details_of_turn,
    times.short_day,
    times.when,
    times.when_played,
    sheet_policy.awaits_confirmation,
    money.money,
    money.payment_kind,
    places_for_newcomers,
    places_left,
    sign_up_is_open,
    waiting_list,
):
    register.filter(_filter)
