"""One club out, with nothing that gives access to anything."""

from collections.abc import Iterator
from typing import IO, Any

from django.apps import apps
from django.db.models import Model, QuerySet
from django.utils import timezone

from sueca_club.access.rights import Actor, find
from sueca_club.backups import schemas, tables
from sueca_club.backups.club_contents import IDS_IN_JSON, KEYS, WAY_TO_CLUB, with_new_ids
from sueca_club.backups.container import Kind, Row, writing
from sueca_club.models import Club, Role, User
from sueca_club.models.fields import new_key


def file_name(club: Club) -> str:
    return f"{club.slug}-{timezone.localdate(timezone=club.zone)}.zip"


def write_club(club_id: int, by: Actor, file: IO[bytes]) -> None:
    with tables.snapshot():
        club, named = find(Club, by, Role.OWNER, pk=club_id), set[int]()
        with writing(file, Kind.CLUB, schemas.applied()) as archive:
            # Accounts go last, when it is known which are named. What is left out has an empty table.
            for name, model in sorted(tables.models_in(apps).items(), key=lambda item: item[1] is User):
                records = model._base_manager.none()
                if model in WAY_TO_CLUB:
                    records = model._base_manager.filter(**{WAY_TO_CLUB[model]: club.pk})
                rows = _usernames(named) if model is User else _without_keys(records, named)
                archive.add(name, tables.columns_of(model), rows)


def _without_keys(records: QuerySet[Any], accounts: set[int]) -> Iterator[Row]:
    """Adds to `accounts` each that a row names."""
    model, columns = records.model, tables.columns_of(records.model)
    to_accounts = {column: to for column, to in tables.links_of(model).items() if to is User}
    with_ids = {**to_accounts, **IDS_IN_JSON.get(model, {})}

    def note(of: type[Model], pk: int) -> int:
        if of is User:
            accounts.add(pk)
        return pk

    for values in tables.rows_in(records):
        row = dict(zip(columns, values, strict=True))
        for column, ids in with_ids.items():
            with_new_ids(row[column], ids, note)
        if model in KEYS and row[KEYS[model]]:
            # The column is unique, so it cannot just be blank.
            row[KEYS[model]] = new_key()
        yield list(row.values())


def stand_in(pk: int, username: str) -> Row:
    """An account that is only a name: switched off, with no password and no rights."""
    user = User(pk=pk, username=username, is_active=False, password="!")
    return [getattr(user, column) for column in tables.columns_of(User)]


def _usernames(ids: set[int]) -> Iterator[Row]:
    for pk, username in User.objects.order_by("pk").values_list("pk", "username").iterator():
        if pk in ids:
            yield stand_in(pk, username)
