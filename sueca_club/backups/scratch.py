"""Unpacking an archive into a scratch database, to check and migrate it before the site's is touched.

It is loaded with the models of its own release and then migrated, so an old archive needs no converter.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, OperationalError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model, QuerySet
from django.utils.translation import gettext as _

from sueca_club.backups import schemas, tables
from sueca_club.backups.container import MANIFEST, MEGABYTE, Manifest, Reader, damaged, too_new
from sueca_club.backups.dates import refuse_extreme_dates
from sueca_club.exceptions import Conflict
from sueca_club.queries import disk
from sueca_club.services.database.scratch import as_default_database, empty_database

ALIAS = "archive"
# What a value that does not belong in its column raises, on its way through Django and either driver.
UNFIT = (IntegrityError, DataError, ValidationError, TypeError, ValueError, ArithmeticError, RecursionError)


@dataclass(frozen=True)
class Unpacked:
    manifest: Manifest
    database: BaseDatabaseWrapper

    def records(self, model: type[Model]) -> QuerySet[Any]:
        return model._base_manager.using(ALIAS)


@contextmanager
def opened(file: IO[bytes]) -> Iterator[Unpacked]:
    reader = Reader(file)
    if not schemas.are_known(reader.manifest.migrations):
        raise too_new()
    # With its indexes, a table takes about twice the room of its text.
    if 2 * reader.unpacked_size > shutil.disk_usage(settings.DATA_DIR).free:
        raise _no_room(reader)
    with empty_database() as database:
        with as_default_database(database):
            try:
                _fill(reader)
                schemas.catch_up()
                refuse_extreme_dates(reader.manifest.kind)
            except (OperationalError, *UNFIT) as error:
                if disk.is_out_of_space(error):
                    raise _no_room(reader) from error
                raise damaged(str(error)) from error
        connections[ALIAS] = database
        try:
            yield Unpacked(reader.manifest, database)
        finally:
            del connections[ALIAS]


def _no_room(reader: Reader) -> Conflict:
    detail = _("The disk is too full to unpack this archive. It needs about %(size)d MB.")
    return Conflict("disk_full", detail % {"size": 2 * reader.unpacked_size // MEGABYTE + 1}, "file")


def _fill(reader: Reader) -> None:
    manifests = reader.manifest.tables
    models = tables.models_in(schemas.create(reader.manifest.migrations))
    if models.keys() != manifests.keys():
        raise damaged(MANIFEST)
    # Foreign keys are checked at the commit, so no row can point outside the archive.
    with transaction.atomic():
        for name, model in models.items():
            columns = manifests[name].columns
            if sorted(columns) != sorted(tables.columns_of(model)):
                raise damaged(MANIFEST)
            parsers = [(columns.index(f.attname), tables.parser_for(f)) for f in tables.fields_of(model)]
            try:
                tables.insert(model, ([parse(row[i]) for i, parse in parsers] for row in reader.rows(name)))
            except UNFIT as error:
                raise damaged(f"{name}: {error}") from error
