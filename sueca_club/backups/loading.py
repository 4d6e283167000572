"""A club's archive in, as a new club. Every row gets a new id, so none can point into another club."""

from collections.abc import Iterator, Mapping
from itertools import count, islice

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max, Model
from django.utils.translation import gettext as _

from sueca_club.access.rights import Actor, require_site_owner
from sueca_club.backups import tables
from sueca_club.backups.club_contents import IDS_IN_JSON, KEYS, NOBODY, WAY_TO_CLUB, with_new_ids
from sueca_club.backups.clubs import stand_in
from sueca_club.backups.container import Kind, Row, damaged
from sueca_club.backups.restoring import unfit
from sueca_club.backups.scratch import UNFIT, Opened
from sueca_club.exceptions import Invalid
from sueca_club.models import Action, Club, Match, RatingRun, Role, Stage, Tournament, User
from sueca_club.models.fields import new_key
from sueca_club.queries.history.log import log_of, with_subjects
from sueca_club.queries.scoring.sheets import sheet_of
from sueca_club.queries.tournaments.standings import rows_of
from sueca_club.services.clubs.clubs import time_zones
from sueca_club.services.database.long_changes import make_change
from sueca_club.services.database.scratch import as_default_database
from sueca_club.services.history.log import log_action
from sueca_club.services.history.ratings import request_rating_rebuild, update_ratings
from sueca_club.wording.log import describe_lines

NewIds = Mapping[type[Model], Mapping[int, int]]


def load_club(archive: Opened, by: Actor) -> Club:
    """Whoever loads it owns it. Its ratings follow from the worker."""
    require_site_owner(by)
    if archive.manifest.kind is not Kind.CLUB:
        detail = _("This is a backup of a whole site, not a club’s archive. Use “sueca-club restore FILE”.")
        raise Invalid("not_a_club_archive", detail, "file")
    slug = _try_out(archive)

    def change() -> Club:
        club = _copy(archive, _free_slug(slug))
        _start_ratings(club)
        request_rating_rebuild(club.pk)
        if by.user:
            club.memberships.create(user=by.user, role=Role.OWNER)
        log_action(Action.CLUB_LOADED, by, club)
        return club

    try:
        return make_change(change)
    except UNFIT as error:
        raise unfit(error) from error


def _start_ratings(club: Club) -> None:
    """The counter is also the order of play, so it goes on from the club's last result."""
    played = club.matches.aggregate(last=Max("play_order"))["last"] or 0
    RatingRun.objects.update_or_create(club=club, defaults={"wanted": played, "done": 0, "replay": played})


def _try_out(archive: Opened) -> str:
    """Anyone can write an archive, so it is read as the site will read it, where it can do no harm."""
    with as_default_database(archive.database), transaction.atomic():
        try:
            club = Club.objects.get()
            club.clean_fields()
            if club.time_zone not in time_zones():
                raise ValidationError(club.time_zone)
            _read_everything(club)
        # Whatever a page or a worker would have failed with.
        except Exception as error:
            raise damaged(f"{type(error).__name__}: {error}") from error
        transaction.set_rollback(True)
    return club.slug


def _read_everything(club: Club) -> None:
    for stage in Stage.objects.select_related("tournament"):
        rows_of(stage)
    for season in club.seasons.all():
        season.rules  # noqa: B018
    for friendly in Match.objects.filter(round=None).iterator():
        friendly.rules  # noqa: B018
    for disputed in Match.objects.filter(disputed=True):
        sheet_of(disputed).objections  # noqa: B018
    _start_ratings(club)
    update_ratings(club.pk)
    # New hands are nine lines in ten, and no other club's page can depend on one.
    lines = log_of(club).exclude(action=Action.HAND_ADDED).iterator(tables.CHUNK)
    while chunk := list(islice(lines, tables.CHUNK)):
        describe_lines(with_subjects(chunk))


def _free_slug(wanted: str) -> str:
    slugs = (f"{wanted[:44]}-{number}" if number > 1 else wanted for number in count(1))
    return next(slug for slug in slugs if not Club.objects.filter(slug=slug).exists())


def _copy(archive: Opened, slug: str) -> Club:
    ids: dict[type[Model], dict[int, int]] = {}
    models: list[type[Model]] = [User, *WAY_TO_CLUB]
    for model in models:
        # In the same order, on which the log, a partnership's first player and ties in a list all rest.
        old = list(archive.records(model).order_by("pk").values_list("pk", flat=True))
        ids[model] = dict(zip(old, tables.new_ids(model, len(old)), strict=True))
    tables.insert(User, _stand_ins(archive, ids[User], slug))
    fixed: Mapping[type[Model], Mapping[str, str]] = {
        Club: {"slug": slug},
        # Its cards bear the old keys, so they count as not printed.
        Tournament: {"cards_address": ""},
    }
    for model in WAY_TO_CLUB:
        tables.insert(model, _renumbered(archive, model, ids, fixed.get(model, {})))
    return Club.objects.get(slug=slug)


def _stand_ins(archive: Opened, ids: Mapping[int, int], slug: str) -> Iterator[Row]:
    """No real username has a space or a bracket, so these can neither be taken for one nor use one up."""
    taken = set(User.objects.filter(username__contains=f" ({slug}").values_list("username", flat=True))
    for pk, username in archive.records(User).order_by("pk").values_list("pk", "username"):
        stem = username.partition(" (")[0][:80]
        names = (f"{stem} ({slug}, {number})" if number > 1 else f"{stem} ({slug})" for number in count(1))
        taken.add(name := next(name for name in names if name not in taken))
        yield stand_in(ids[pk], name)


def _renumbered(archive: Opened, model: type[Model], ids: NewIds, fixed: Mapping[str, str]) -> Iterator[Row]:
    columns, links = tables.columns_of(model), {"id": model, **tables.links_of(model)}

    def new_id(of: type[Model], pk: int) -> int:
        return ids[of].get(pk, NOBODY)

    for values in tables.rows_in(archive.records(model)):
        row = dict(zip(columns, values, strict=True), **fixed)
        for column, to in links.items():
            row[column] = None if row[column] is None else ids[to][row[column]]
        for column, inside in IDS_IN_JSON.get(model, {}).items():
            row[column] = with_new_ids(row[column], inside, new_id)
        if model in KEYS and row[KEYS[model]] is not None:
            row[KEYS[model]] = new_key()
        yield list(row.values())
