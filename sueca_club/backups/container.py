"""The archive format: a zip of a manifest and one file for each table, with a JSON list on each line."""

import hashlib
import json
import os
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import datetime
from enum import StrEnum, auto
from itertools import islice
from typing import IO, Any, NoReturn
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from django.utils import timezone
from django.utils.translation import gettext as _

from sueca_club.exceptions import Invalid

PRODUCT = "sueca-club"
# The version of the file's layout. The migrations describe the tables, so a new column does not raise it.
FORMAT = 1
MANIFEST = "manifest.json"
MEGABYTE = 2**20
MAX_UPLOAD_SIZE = 200_000_000
# A club of any age must open, so past this size an archive is limited only by its compression ratio.
ALWAYS_ALLOWED_BYTES = 32 * MEGABYTE
MAX_COMPRESSION_RATIO = 200

Row = Sequence[Any]
_UNREADABLE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)


class Kind(StrEnum):
    SITE = auto()
    CLUB = auto()


# Only a site's backup has the ratings' state, which is one long row.
_MAX_ROW_BYTES = {Kind.SITE: 256 * MEGABYTE, Kind.CLUB: MEGABYTE}


@dataclass(frozen=True)
class TableManifest:
    columns: list[str]
    rows: int
    sha256: str
    # The highest id ever given, which may be that of a row since deleted.
    last_id: int


@dataclass(frozen=True)
class Manifest:
    kind: Kind
    made_at: datetime
    migrations: list[str]
    tables: Mapping[str, TableManifest]


def damaged(where: str) -> Invalid:
    detail = _("This archive is damaged, or was changed after it was made (%(where)s). Try another copy.")
    return Invalid("archive_damaged", detail % {"where": where[:200]}, "file")


def too_new() -> Invalid:
    detail = _("This archive was made by a newer release of Sueca Club. Upgrade this one, then try again.")
    return Invalid("archive_too_new", detail, "file")


def _not_an_archive() -> Invalid:
    return Invalid("not_an_archive", _("This file is not a Sueca Club backup or club archive."), "file")


def _too_large() -> Invalid:
    detail = _("This file unpacks to far more than any real archive does.")
    return Invalid("archive_too_large", detail, "file")


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


def _as_text(value: object) -> str:
    """Encode a value that JSON has no type for. Unlike Django's encoder, this keeps microseconds."""
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


class Writer:
    _encode = json.JSONEncoder(separators=(",", ":"), default=_as_text).encode

    def __init__(self, zipped: ZipFile) -> None:
        self._zip = zipped
        self.tables: dict[str, TableManifest] = {}

    def add(self, table: str, columns: list[str], rows: Iterable[Row], last_id: int = 0) -> None:
        digest, count, lines = hashlib.sha256(), 0, (f"{self._encode(row)}\n" for row in rows)
        with self._zip.open(_member(table), "w", force_zip64=True) as member:
            while chunk := list(islice(lines, 200)):
                packed = "".join(chunk).encode("ascii")
                member.write(packed)
                digest.update(packed)
                count += len(chunk)
        self.tables[table] = TableManifest(columns, count, digest.hexdigest(), last_id)


@contextmanager
def writing(file: IO[bytes], kind: Kind, migrations: list[str]) -> Iterator[Writer]:
    made_at = timezone.now()
    with ZipFile(file, "w", ZIP_DEFLATED) as zipped:
        writer = Writer(zipped)
        yield writer
        manifest = asdict(Manifest(kind, made_at, migrations, writer.tables))
        text = json.dumps({"product": PRODUCT, "format": FORMAT, **manifest}, default=_as_text)
        zipped.writestr(MANIFEST, text)


class Reader:
    """Read an archive. The manifest is checked on opening, and each table's checksum as it is read."""

    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, os.SEEK_END)
        try:
            self._zip = ZipFile(file)
        except _UNREADABLE as error:
            file.seek(0)
            if file.read(2) != b"PK":
                raise _not_an_archive() from error
            detail = _("This file is cut short or damaged. Was it copied to the end? Try another copy.")
            raise Invalid("archive_damaged", detail, "file") from error
        # Safari unpacks what it downloads, and zipping that again puts it all in a folder.
        found = [name for name in self._zip.namelist() if name.rpartition("/")[2] == MANIFEST]
        if len(found) != 1:
            raise _not_an_archive()
        self._folder = found[0].removesuffix(MANIFEST)
        self.unpacked_size = sum(member.file_size for member in self._zip.infolist())
        if self.unpacked_size > max(ALWAYS_ALLOWED_BYTES, size * MAX_COMPRESSION_RATIO):
            raise _too_large()
        with self._open(MANIFEST) as member:
            text = member.read(MEGABYTE)
        self.manifest = _manifest_from(text)

    @contextmanager
    def _open(self, name: str) -> Iterator[IO[bytes]]:
        try:
            member = self._zip.getinfo(self._folder + name)
            # zipfile unpacks the other methods without regard to the size that was declared.
            if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise damaged(name)
            with self._zip.open(member) as opened:
                yield opened
        except (KeyError, *_UNREADABLE) as error:
            raise damaged(name) from error

    def rows(self, table: str) -> Iterator[list[Any]]:
        expected, max_bytes = self.manifest.tables[table], _MAX_ROW_BYTES[self.manifest.kind]
        digest, count, decode = hashlib.sha256(), 0, json.JSONDecoder(parse_constant=_reject_constant).decode
        with self._open(_member(table)) as member:
            while line := member.readline(max_bytes):
                if len(line) == max_bytes:
                    raise _too_large()
                digest.update(line)
                count += 1
                row = decode(line.decode("utf-8"))
                if not isinstance(row, list) or len(row) != len(expected.columns) or count > expected.rows:
                    raise damaged(_member(table))
                yield row
        if (count, digest.hexdigest()) != (expected.rows, expected.sha256):
            raise damaged(_member(table))


def _reject_constant(name: str) -> NoReturn:
    raise ValueError(name)


def _manifest_from(text: bytes) -> Manifest:
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise (damaged(MANIFEST) if PRODUCT.encode() in text else _not_an_archive()) from error
    if not isinstance(data, dict) or data.get("product") != PRODUCT:
        raise _not_an_archive()
    try:
        # Check this first, because a later format may lay out all the rest differently.
        if data["format"] > FORMAT:
            raise too_new()
        tables = {name: TableManifest(**table) for name, table in data["tables"].items()}
        made_at = datetime.fromisoformat(data["made_at"])
        manifest = Manifest(Kind(data["kind"]), made_at, data["migrations"], tables)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise damaged(MANIFEST) from error
    lists = [manifest.migrations, *(table.columns for table in tables.values())]
    counts = [count for table in tables.values() for count in (table.rows, table.last_id)]
    if not (
        data["format"] == FORMAT
        and timezone.is_aware(made_at)
        and 1 < made_at.year < 9999
        and all(isinstance(names, list) and names for names in lists)
        and all(isinstance(name, str) for names in lists for name in names)
        and all(type(count) is int and 0 <= count < 2**62 for count in counts)
    ):
        raise damaged(MANIFEST)
    return manifest
