"""Long histories, stored directly because entering them would take minutes."""

from datetime import date

from engine.calendars import Calendar
from sueca_club.access.rights import SITE
from sueca_club.models import (
    Action,
    Entry,
    LogEntry,
    Match,
    Participant,
    Partnership,
    Player,
    Round,
    Rubber,
)
from sueca_club.services.rounds import calendars, draws
from sueca_club.services.tournaments import tournaments


def entered(club, pairs, **settings):
    """A new tournament's stage, and its entries. Pair 3 is "P3 & Q3"."""
    stage = tournaments.create_tournament(club.pk, SITE, "Cup", [settings]).stages.get()
    players = Player.objects.bulk_create(
        Player(club=club, name=f"{letter}{n}", folded=f"{letter.lower()}{n}")
        for n in range(1, pairs + 1)
        for letter in "PQ"
    )
    partnerships = Partnership.objects.bulk_create(
        Partnership(club=club, first=one, second=other)
        for one, other in zip(players[::2], players[1::2], strict=True)
    )
    entries = Entry.objects.bulk_create(
        Entry(tournament=stage.tournament, number=number, partnership=pair)
        for number, pair in enumerate(partnerships, 1)
    )
    Participant.objects.bulk_create(Participant(stage=stage, entry=entry) for entry in entries)
    return stage, entries


def league(club, pairs, **settings):
    """A league's stage, drawn and dated."""
    stage, _entries = entered(club, pairs, format="round_robin", **settings)
    draws.draw_round(draws.request_draw(stage.pk, 1, SITE, publish=True, seed=1).pk)
    calendars.set_calendar(stage.pk, SITE, Calendar(date(2026, 1, 2)))
    return stage


def long_career(club, rounds):
    """Pair 1 beats another pair 4-1 in each round, and each result has its line in the log."""
    stage, (winners, *others) = entered(club, rounds + 1)
    played = Round.objects.bulk_create(
        Round(stage=stage, number=number, state="finished") for number in range(1, rounds + 1)
    )
    won = {"ending": "typed", "winner": "a", "games_a": 4, "games_b": 1, "played_on": date(2026, 1, 2)}
    won |= {
        "begun": True,
        "finished": True,
        "counts": True,
        "entry_a": winners,
        "pair_a": winners.partnership,
    }
    matches = Match.objects.bulk_create(
        Match(club=club, round=round_, table=1, entry_b=losers, pair_b=losers.partnership, **won)
        for round_, losers in zip(played, others, strict=True)
    )
    Rubber.objects.bulk_create(Rubber(match=match, number=1, typed_a=4, typed_b=1) for match in matches)
    line = {"action": Action.HAND_ADDED, "club": club, "tournament": stage.tournament, "stage": stage}
    LogEntry.objects.bulk_create(
        LogEntry(
            match=match,
            by_entry=match.entry_b,
            about={"round": match.round.number, "table": 1},
            after={"points_a": 50},
            **line,
        )
        for match in matches
    )
    return winners
