"""The entry list."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.pairing.rotation import partners_by_lot
from engine.scoring import Side
from sueca_club.access.rights import Actor
from sueca_club.exceptions import Conflict, Invalid
from sueca_club.models import Action, Entry, Listing, Participant, Player, Round, Stage, Tournament
from sueca_club.models.fields import new_key
from sueca_club.queries.entries.door import stages_open_to_entries
from sueca_club.queries.entries.entries import entries_of, entry_with, places_left, players_an_entry
from sueca_club.queries.rounds.rounds import drawn_rounds, seated
from sueca_club.queries.rounds.stage_history import history_of
from sueca_club.services.clubs.players import PlayerRef, partnership_of, resolve
from sueca_club.services.database.locks import bump_version, lock
from sueca_club.services.history.log import atomic_action, log_action, log_change
from sueca_club.services.rounds.discards import discard_rounds
from sueca_club.services.rounds.progress import advance_stage
from sueca_club.services.rounds.tables import Seater, keep_fixed_tables
from sueca_club.wording.door import already_entered

_LISTED = {
    Listing.ENTERED: Action.ENTRY_ADDED,
    Listing.WAITING: Action.ENTRY_WAITING,
    Listing.OFF: Action.ENTRY_REMOVED,
}


@atomic_action()
def add_entry(tournament_id: int, by: Actor, players: Sequence[PlayerRef] = (), **details: Any) -> Entry:
    """Past the cap it waits. A late one misses the Swiss rounds so far, or catches up in a league."""
    tournament = lock(Tournament, tournament_id, by)
    last = tournament.entries.aggregate(last=Max("number"))["last"] or 0
    entry = Entry(tournament=tournament, number=last + 1, removed=True)
    _seat_players(entry, resolve(tournament.club, by, players))
    _list(entry, Listing.WAITING if places_left(tournament) == 0 else Listing.ENTERED, by, details)
    return entry


@atomic_action()
def add_entries_by_lot(tournament_id: int, by: Actor, players: Sequence[PlayerRef]) -> list[Entry]:
    """Draw partners from a hat, and enter the pairs."""
    tournament = lock(Tournament, tournament_id, by)
    ids = [player.pk for player in resolve(tournament.club, by, players)]
    return [add_entry(tournament.pk, by, pair) for pair in partners_by_lot(ids, seed=secrets.randbits(64))]


def details_of(entry: Entry) -> dict[str, Any]:
    plain = {name: getattr(entry, name) for name in Entry.DETAILS}
    return {**plain, "avoid": sorted(entry.avoid.values_list("pk", flat=True))}


@atomic_action()
def change_entry(
    entry_id: int, by: Actor, players: Sequence[PlayerRef] | None = None, **details: Any
) -> Entry:
    """New players are a substitution: the entry keeps its points, and begun matches keep who played them."""
    entry = lock(Entry, entry_id, by)
    before, sat = details_of(entry), [player.pk for player in entry.players]
    if players is not None:
        _seat_players(entry, resolve(entry.tournament.club, by, players))
    _save(entry, details)
    log_change(Action.ENTRY_CHANGED, by, entry, before, details_of(entry))
    if sat != (sits := [player.pk for player in entry.players]):
        log_action(Action.SUBSTITUTION, by, entry, before={"players": sat}, after={"players": sits})
        _seat_substitutes(entry)
        if entry.reserve_id in sits:
            _rest_in_reserve(entry, next((pk for pk in sat if pk not in sits), None), by)
    if entry.fixed_table and entry.fixed_table != before["fixed_table"]:
        _move_to_fixed_table(entry)
    bump_version(entry.tournament_id)
    return entry


@atomic_action()
def replace_key(entry_id: int, by: Actor) -> Entry:
    entry = lock(Entry, entry_id, by)
    entry.key = new_key()
    entry.save(update_fields=["key"])
    log_action(Action.KEY_REPLACED, by, entry)
    return entry


@atomic_action()
def set_listing(entry_id: int, by: Actor, listing: Listing) -> Entry:
    """Admit an entry, even past the cap, or make it wait, or take it off the list."""
    entry = lock(Entry, entry_id, by)
    if entry.listing is Listing.OFF and listing is not Listing.OFF:
        _seat_players(entry, list(entry.players))
    if entry.listing is not listing:
        _list(entry, listing, by, {})
    return entry


def _list(entry: Entry, listing: Listing, by: Actor, details: Mapping[str, Any]) -> None:
    was = entry.listing
    undo_data = {"stages": _parts_of(entry)} if was is Listing.ENTERED else None
    left = _leave_stages(entry, by) if was is Listing.ENTERED else []
    entry.removed, entry.waiting = listing is not Listing.ENTERED, listing is Listing.WAITING
    _save(entry, details)
    log_action(_LISTED[listing], by, entry, was=was, undo_data=undo_data)
    if listing is Listing.ENTERED:
        _join_stages(entry, by)
    for stage in left:
        advance_stage(stage, by)
    bump_version(entry.tournament_id)


def _parts_of(entry: Entry) -> list[dict[str, Any]]:
    """An entry's group and announced absences in each stage, which go when it leaves the list."""
    return [
        {
            "position": one.stage.position,
            "group": one.group,
            "absences": list(
                entry.byes.filter(stage=one.stage, announced=True).values_list("round_number", "kind")
            ),
        }
        for one in entry.participations.all()
    ]


def _leave_stages(entry: Entry, by: Actor) -> list[Stage]:
    """Only before it has been in a published round. A draft that has it is discarded."""
    rounds = Round.objects.filter(stage__tournament=entry.tournament_id)
    held = set(seated(entry).values_list("round", flat=True))
    for bye in entry.byes.filter(announced=False):
        held |= set(rounds.filter(stage=bye.stage_id, number=bye.round_number).values_list("pk", flat=True))
    if rounds.filter(pk__in=held, state__in=Round.PUBLIC).exists():
        raise Conflict(
            "entry_drawn", _("%(entry)s has been drawn, so withdraw it instead.") % {"entry": entry}
        )
    stages = [participant.stage for participant in entry.participations.all()]
    for stage in stages:
        discard_rounds(stage.rounds.filter(pk__in=held), by)
    entry.participations.all().delete()
    entry.byes.all().delete()
    return stages


def require_size(size: int, given: int) -> None:
    if given != size:
        detail = ngettext("An entry here is %(size)d player.", "An entry here is %(size)d players.", size)
        raise Invalid("wrong_player_count", detail % {"size": size}, "players")


def _seat_players(entry: Entry, players: list[Player]) -> None:
    tournament = entry.tournament
    if players:
        require_size(players_an_entry(tournament), len(players))
    if other := entry_with(tournament, players).exclude(pk=entry.pk).first():
        player = next(player for player in players if player in other.players)
        raise Invalid("player_entered", already_entered(player, other), "players")
    entry.player = players[0] if len(players) == 1 else None
    entry.partnership = partnership_of(tournament.club_id, *(p.pk for p in players)) if players[1:] else None


def _save(entry: Entry, details: Mapping[str, Any]) -> None:
    for name, value in details.items():
        if name in Entry.DETAILS:
            setattr(entry, name, value)
    if not (entry.name or entry.players):
        raise Invalid("name_needed", _("An entry needs its players or a team name."), "players")
    others = entries_of(entry.tournament).exclude(pk=entry.pk)
    holder = others.filter(fixed_table=entry.fixed_table).first() if entry.fixed_table else None
    if holder and entry.listing is not Listing.OFF:
        raise Invalid(
            "table_taken", _("That table is fixed for %(entry)s.") % {"entry": holder}, "fixed_table"
        )
    entry.save()
    if (avoid := details.get("avoid")) is not None:
        if entry.tournament.entries.exclude(pk=entry.pk).filter(pk__in=avoid).count() != len(set(avoid)):
            raise Invalid(
                "unknown_entry", _("Only other entries of this tournament can be avoided."), "avoid"
            )
        entry.avoid.set(avoid)


def _join_stages(entry: Entry, by: Actor) -> None:
    if not (stages := stages_open_to_entries(entry.tournament)):
        detail = _("It is too late to enter: the bracket is drawn, or the first stage is over.")
        raise Conflict("entries_closed", detail)
    for stage in stages:
        Participant.objects.create(stage=stage, entry=entry, status=entry.status)
        if drawn_rounds(stage).exists():
            advance_stage(stage, by)


def _move_to_fixed_table(entry: Entry) -> None:
    """Any other published round is being played as it was announced, so it is left alone."""
    for round_ in Round.objects.filter(pk__in=seated(entry).filter(finished=False).values("round")):
        if round_.stage.format_rules.calendar or not round_.is_public:
            keep_fixed_tables(round_)


def _rest_in_reserve(entry: Entry, player_id: int | None, by: Actor) -> None:
    """The reserve has come on, so whoever stood down takes their place."""
    log_action(
        Action.DOOR_CHANGED, by, entry, before={"reserve": entry.reserve_id}, after={"reserve": player_id}
    )
    entry.reserve_id = player_id
    entry.save(update_fields=["reserve"])


def _seat_substitutes(entry: Entry) -> None:
    for participant in entry.participations.all():
        seater = Seater(participant.stage, history_of(participant.stage))
        for match in seated(entry).filter(round__stage=participant.stage, begun=False):
            match.pair_a_id, match.pair_b_id = (seater.pair(match.seats(side)) for side in Side)
            match.version += 1
            match.save()
