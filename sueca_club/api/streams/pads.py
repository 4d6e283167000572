"""The events of a phone's stream: its new table, its whole pad, and its place in the standings."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils import translation

from engine.scoring import Side
from sueca_club.access.rights import Actor, entries_with_keys, friendlies_with_keys
from sueca_club.api.base import etag_of
from sueca_club.api.scoring.pad import friendly_version, serialize_pad
from sueca_club.api.scoring.pad_contents import Places, pad_of_friendly, pad_version, pads_of
from sueca_club.live import topics
from sueca_club.live.streams import Feed, Stream, encode
from sueca_club.models import Entry, Match, Stage, Tournament
from sueca_club.queries import versions
from sueca_club.queries.rounds.agendas import MAX_IDS_IN_FILTER, Agenda, NextSeat, agendas_of, next_tables
from sueca_club.queries.rounds.rounds import due_draws

PHONES_PER_SECOND_OF_PLACES = 100
MAX_SECONDS_BETWEEN_PUSHES = 0.22


class EntryStream(Stream):
    """The stream of a phone that holds an entry's key."""

    def __init__(self, entry: Entry) -> None:
        tournament, club = entry.tournament_id, entry.tournament.club_id
        feeds: Mapping[Feed, list[str]] = {
            OwnTable(tournament): [topics.entry(entry.pk)],
            NewTables(tournament): [topics.tournament(tournament), topics.club(club)],
            AllPads(tournament): [topics.tournament(tournament), topics.club(club)],
            LostNews(tournament): [topics.RECHECK],
            NewPlaces(tournament): [topics.results(tournament), topics.tournament(tournament)],
        }
        super().__init__(feeds, is_visitor=False, order=entry.pk)
        self.entry_id, self.key, self.language = entry.pk, entry.key, translation.get_language()
        # What it was last sent, and the state of the database that its pad was made from.
        self.table: NextSeat | None = None
        self.pad_digest = 0
        self.place: dict[str, Any] = {}
        self.made_from = ""
        # The stage that its place is taken from, and whether that place is final.
        self.ranked_in: int | None = None
        self.over = False
        # The versions of the tournament that its place is of, and that it was last checked against.
        self.placed_at = self.checked_at = ""


@dataclass(frozen=True)
class _OfTournament(Feed):
    """A feed for the phones of one tournament. A subclass says what to send them."""

    tournament_id: int

    def refresh(self, streams: Sequence[EntryStream]) -> Collection[str]:
        """End the streams whose keys no longer work, and send the others their news."""
        entries = entries_with_keys().filter(tournament=self.tournament_id)
        if len(streams) <= MAX_IDS_IN_FILTER:
            entries = entries.filter(pk__in={stream.entry_id for stream in streams})
        keys = dict(entries.values_list("pk", "key"))
        for stream in streams:
            if keys.get(stream.entry_id) != stream.key:
                stream.end()
        if not (streams := [stream for stream in streams if not stream.ended]):
            return ()
        return self.send_news(Tournament.objects.select_related("club").get(pk=self.tournament_id), streams)

    def send_news(self, tournament: Tournament, streams: Sequence[EntryStream]) -> Collection[str]:
        raise NotImplementedError


class NewTables(_OfTournament):
    """Sends a whole hall its new tables, from one query. The pads, which take longer to make, follow."""

    def send_news(self, tournament: Tournament, streams: Sequence[EntryStream]) -> Collection[str]:
        tables, moved = next_tables(tournament, {stream.entry_id for stream in streams}), set()
        for stream in streams:
            table = tables[stream.entry_id]
            if table and table != stream.table and stream.made_from:
                stream.table, stream.pad_digest = table, 0
                stream.send(encode(vars(table)))
                moved.add(topics.entry(stream.entry_id))
        # A whole round's pads are left to `AllPads`, so that the first hands do not queue behind them.
        return moved if len(moved) <= OwnTable.batch_size else ()

    def pause_after(self, streams: int, seconds_taken: float) -> float:
        return seconds_taken


class OwnTable(_OfTournament):
    """Sends their pads to the phones whose own matches have changed."""

    batch_size = 64

    def send_news(self, tournament: Tournament, streams: Sequence[EntryStream]) -> Collection[str]:
        epoch = versions.epoch()
        agendas = agendas_of(tournament, {stream.entry_id for stream in streams}, epoch)
        outdated = defaultdict(list)
        for stream in streams:
            if (made_from := _state_of(tournament, agendas[stream.entry_id])) != stream.made_from:
                stream.made_from = made_from
                outdated[stream.language].append(stream)
        for language, speakers in outdated.items():
            with translation.override(language):
                _send_pads(
                    tournament,
                    epoch,
                    {stream.entry_id: agendas[stream.entry_id] for stream in speakers},
                    speakers,
                )
        return ()

    def pause_after(self, streams: int, seconds_taken: float) -> float:
        # In a large hall, several tables' hands then share the queries of one refresh.
        return max(min(8 * seconds_taken, MAX_SECONDS_BETWEEN_PUSHES) - seconds_taken, 0)


class AllPads(OwnTable):
    """Sends the pads of a whole tournament that differ, after a change that may concern anyone in it."""

    yields_to_draws = True

    def send_news(self, tournament: Tournament, streams: Sequence[EntryStream]) -> Collection[str]:
        # The draw will outdate every pad, and announces that. If it never comes, `LostNews` makes up.
        is_draw_due = due_draws().filter(stage__tournament=tournament).exists()
        return () if is_draw_due else super().send_news(tournament, streams)

    def pause_after(self, streams: int, seconds_taken: float) -> float:
        # In a bracket every result is such a change.
        return 3 * seconds_taken


class NewPlaces(_OfTournament):
    """Sends their new places to the pairs whom other tables' results have moved."""

    yields_to_draws = True

    def send_news(self, tournament: Tournament, streams: Sequence[EntryStream]) -> Collection[str]:
        stages: Mapping[int | None, Stage] = {stage.pk: stage for stage in tournament.stages.all()}
        places, read_at = Places(), set()
        for stream in streams:
            if stage := stages.get(stream.ranked_in):
                place, version = places.of(stream.entry_id, stage, final=stream.over)
                read_at.add(version)
                stream.placed_at = version
                if place != stream.place:
                    stream.place, stream.pad_digest = place, 0
                    stream.send(encode(place))
        is_behind = read_at - {versions.of_tournament(tournament)}
        return [topics.results(tournament.pk)] if is_behind else ()

    def pause_after(self, streams: int, seconds_taken: float) -> float:
        return max(0.2, streams / PHONES_PER_SECOND_OF_PLACES)


class LostNews(_OfTournament):
    """Finds the phones that are behind the database, because an announcement was lost or a day has begun."""

    def send_news(self, tournament: Tournament, streams: Sequence[EntryStream]) -> Collection[str]:
        epoch = versions.epoch()
        now = f"{versions.of_play(tournament, epoch)}.{tournament.club.today}"
        if all(stream.checked_at == now for stream in streams):
            return ()
        agendas, behind = agendas_of(tournament, {stream.entry_id for stream in streams}, epoch), set()
        for stream in streams:
            stream.checked_at = now
            if stream.made_from != _state_of(tournament, agendas[stream.entry_id]):
                behind.add(topics.entry(stream.entry_id))
            if stream.ranked_in and stream.placed_at != versions.of_tournament(tournament, epoch):
                behind.add(topics.results(tournament.pk))
        return behind


def _state_of(tournament: Tournament, agenda: Agenda) -> str:
    """Return what changes whenever a pad does, its place aside."""
    # In a league, another table's result can close a pair's last sheet.
    return f"{agenda.version}.{tournament.version}" if agenda.in_league else agenda.version


def _send_pads(
    tournament: Tournament, epoch: str, agendas: Mapping[int, Agenda], streams: Iterable[EntryStream]
) -> None:
    pads, places = pads_of(tournament, agendas), Places()
    placed = {pk: places.of(pk, pad.ranked_in, final=pad.contents["over"]) for pk, pad in pads.items()}
    events = {}
    for entry_id, pad in pads.items():
        agenda, reply = agendas[entry_id], serialize_pad(pad.contents | placed[entry_id][0])
        version = etag_of(pad_version(tournament, agenda, epoch, placed[entry_id][1]))
        event = encode({**(vars(agenda.next) if agenda.next else {}), **reply, "version": version})
        events[entry_id] = event, version, hash(event.rpartition(b'"version"')[0])
    for stream in streams:
        event, stream.version, digest = events[stream.entry_id]
        pad = pads[stream.entry_id]
        stream.table = agendas[stream.entry_id].next
        stream.place, stream.placed_at = placed[stream.entry_id]
        stream.ranked_in, stream.over = pad.ranked_in.pk if pad.ranked_in else None, pad.contents["over"]
        # Most changes to a tournament leave most pads as they were, and the hall's Wi-Fi is narrow.
        if digest != stream.pad_digest:
            stream.pad_digest = digest
            stream.send(event)


class FriendlyStream(Stream):
    def __init__(self, match: Match, side: Side | None) -> None:
        wanted = [topics.friendly(match.pk), topics.club(match.club_id), topics.RECHECK]
        super().__init__({FriendlyTable(match.pk): wanted}, is_visitor=False)
        self.key, self.side, self.language = match.key, side, translation.get_language()


@dataclass(frozen=True)
class FriendlyTable(Feed):
    """Sends their pads to the phones at a friendly match."""

    match_id: int

    def refresh(self, streams: Sequence[FriendlyStream]) -> Collection[str]:
        match = friendlies_with_keys().filter(pk=self.match_id).first()
        for stream in streams:
            if match is None or match.key != stream.key:
                stream.end()
                continue
            with translation.override(stream.language):
                by = Actor(friendly=match, side=stream.side)
                if (version := etag_of(friendly_version(match, by))) != stream.version:
                    stream.version = version
                    stream.send(encode({**serialize_pad(pad_of_friendly(match, by)), "version": version}))
        return ()
