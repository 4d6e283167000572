"""Who may see and do what, for the desk and the REST API alike."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import BigIntegerField, Model, Q, QuerySet
from django.utils.translation import gettext as _

from engine.money import PaymentKind
from engine.scoring import Side
from sueca_club.exceptions import Conflict, Forbidden, NotFound, NotSignedIn, Refusal
from sueca_club.models import Club, Entry, Listing, Match, Membership, Role, Round, Tournament, User
from sueca_club.models.ownership import PATH_TO_CLUB, club_of, path_to_tournament, tournament_of

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Actor:
    """Who acts: an account, the holder of an entry's or a friendly's key, the site itself, or a visitor."""

    user: User | None = None
    entry: Entry | None = None
    friendly: Match | None = None
    is_site: bool = field(default=False, kw_only=True)
    # A friendly has one key for both sides, so its holder may say which it is.
    side: Side | None = field(default=None, kw_only=True)

    @cached_property
    def _roles(self) -> dict[int, str]:
        if self.user is None:
            return {}
        return dict(Membership.objects.filter(user=self.user).values_list("club_id", "role"))

    @property
    def is_visitor(self) -> bool:
        return not (self.user or self.entry or self.friendly or self.is_site)

    @property
    def owns_site(self) -> bool:
        return self.is_site or bool(self.user and self.user.is_superuser)

    def has(self, role: Role, club_id: int) -> bool:
        """Return whether the actor holds this role, or a higher one, in the club."""
        if self.owns_site:
            return True
        held = self._roles.get(club_id)
        return held is not None and Role.values.index(held) >= Role.values.index(role)

    def sits_at(self, match: Match) -> bool:
        return self.friendly == match or bool(self.entry and self.entry.pk in match.entry_ids)

    def belongs_to(self, club_id: int) -> bool:
        by_key = self.friendly or (self.entry.tournament if self.entry else None)
        return by_key.club_id == club_id if by_key else self.has(Role.SCORER, club_id)


VISITOR = Actor()
SITE = Actor(is_site=True)


def find(model: type[M], by: Actor, role: Role | None = None, **lookup: Any) -> M:
    """Return a record that the actor may see, or raise `NotFound`. If a role is given, they must hold it."""
    if role and by.is_visitor:
        raise NotSignedIn
    # SQLite overflows on a foreign key past its integers, where it should just find nothing.
    if any(isinstance(value, int) and value > BigIntegerField.MAX_BIGINT for value in lookup.values()):
        raise NotFound
    record = _with_club(model).filter(**lookup).first()
    if record is None or not _may_see(by, record):
        raise NotFound
    if role:
        require(by, role, club_of(record).pk)
    return record


def _with_club(model: type[M]) -> QuerySet[M]:
    related = {PATH_TO_CLUB[model], path_to_tournament(model) or "pk"} - {"pk"}
    records = model._default_manager.all()
    return records.select_related(*sorted(related)) if related else records


def _may_see(by: Actor, record: Model) -> bool:
    club, tournament = club_of(record), tournament_of(record)
    if club.binned_at:
        return by.has(Role.OWNER, club.pk)
    if tournament and tournament.binned_at:
        return by.has(Role.ORGANISER, club.pk)
    round_ = record.round if isinstance(record, Match) else record
    if isinstance(round_, Round) and not round_.is_public:
        return by.has(Role.ORGANISER, club.pk)
    return club.public or by.belongs_to(club.pk)


def enforce(refusal: Refusal | None) -> None:
    """Raise the refusal that a `why_…` function returned, if any."""
    if refusal:
        raise refusal


def require(by: Actor, role: Role, club_id: int) -> None:
    if not by.has(role, club_id):
        raise NotSignedIn if by.is_visitor else Forbidden


def role_to_record(kind: PaymentKind) -> Role:
    """Return who may see, record and strike out a kind of money. The door deals only with entries."""
    return Role.DOORKEEPER if kind.is_for_entry else Role.ORGANISER


def kinds_open_to(by: Actor, club_id: int) -> list[PaymentKind]:
    return [kind for kind in PaymentKind if by.has(role_to_record(kind), club_id)]


def require_site_owner(by: Actor) -> None:
    if not by.owns_site:
        raise NotSignedIn if by.is_visitor else Forbidden


def find_listed_entry(by: Actor, entry_id: int, role: Role | None = None) -> Entry:
    """Return an entry that is entered or on the waiting list."""
    entry = find(Entry, by, role, pk=entry_id)
    if entry.listing is Listing.OFF:
        raise NotFound
    return entry


def find_match_to_score(by: Actor, match_id: int) -> Match:
    """Return a match that the actor may score: staff any in their club, and a key those that it sits at."""
    if by.is_visitor:
        raise NotSignedIn
    match = find(Match, by, pk=match_id)
    if not by.sits_at(match):
        require(by, Role.SCORER, match.club_id)
    return match


def entries_with_keys() -> QuerySet[Entry]:
    """Return the entries whose private keys work."""
    return Entry.objects.filter(removed=False, tournament__binned_at=None, tournament__club__binned_at=None)


def friendlies_with_keys() -> QuerySet[Match]:
    """Return the friendly matches whose private keys work."""
    return Match.objects.filter(round=None, club__binned_at=None).select_related("club")


def clubs_seen_by(by: Actor) -> QuerySet[Club]:
    seen = Q(public=True, binned_at=None) | Q(pk__in=clubs_run_by(by))
    return Club.objects.filter(seen).order_by("folded", "pk")


def tournaments_seen_by(by: Actor, *, only_own: bool) -> QuerySet[Tournament]:
    """Return the tournaments out of the bin that an actor may see, or only those that it runs or plays in."""
    if only_own and by.is_visitor:
        raise NotSignedIn
    own = Q(pk=by.entry.tournament_id) if by.entry else Q(club__in=clubs_run_by(by))
    by_key = by.friendly or (by.entry.tournament if by.entry else None)
    seen = Q(club__in=clubs_seen_by(by)) | Q(club=by_key.club_id if by_key else 0)
    return Tournament.objects.filter(own if only_own else seen, binned_at=None)


def clubs_run_by(by: Actor) -> QuerySet[Club]:
    return _clubs_of(by, Role.values).filter(binned_at=None)


def binned_clubs_of(by: Actor) -> QuerySet[Club]:
    return _clubs_of(by, [Role.OWNER]).exclude(binned_at=None)


def _clubs_of(by: Actor, roles: Sequence[str]) -> QuerySet[Club]:
    clubs = Club.objects.order_by("folded", "pk")
    if by.owns_site:
        return clubs
    return clubs.filter(memberships__user=by.user, memberships__role__in=roles) if by.user else clubs.none()


def why_closed(tournament: Tournament | None) -> Conflict | None:
    """Return the refusal if a tournament is in the bin or finished. It does not look at the club."""
    if tournament and tournament.binned_at:
        return why_binned(tournament)
    if tournament and tournament.finished:
        return Conflict("tournament_finished", _("This tournament is finished. Reopen it to make a change."))
    return None


def why_binned(record: Club | Tournament) -> Conflict | None:
    if record.binned_at is None:
        return None
    if isinstance(record, Club):
        return Conflict("club_binned", _("This club is in the bin. Restore it to make a change."))
    return Conflict("tournament_binned", _("This tournament is in the bin. Restore it to make a change."))
