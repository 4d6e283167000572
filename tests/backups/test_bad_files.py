import json
import shutil
from io import BytesIO
from types import SimpleNamespace
from zipfile import ZIP_BZIP2, ZIP_STORED

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sueca_club.backups import container
from sueca_club.backups.container import Reader
from sueca_club.exceptions import Refusal
from sueca_club.models import Club
from tests.backups import history
from tests.backups.zips import forged, manifest_of, restore, unzipped, with_manifest, zipped

PLAYERS = "tables/player.jsonl"


def without(mapping, key):
    return {name: value for name, value in mapping.items() if name != key}


def with_players(data, change):
    return zipped(unzipped(data) | {PLAYERS: change(unzipped(data)[PLAYERS])})


BAD = {
    "not_an_archive": {
        "empty": lambda data: b"",
        "text": lambda data: b"Ana;Rui\n",
        "spreadsheet": lambda data: zipped({"xl/workbook.xml": "<workbook/>"}),
        "another-manifest": lambda data: zipped({"manifest.json": '{"name": "app"}'}),
    },
    "archive_damaged": {
        "cut-short": lambda data: data[:-100],
        "edited": lambda data: with_players(data, lambda text: text.replace(b"Nuno", b"Nino")),
        "row-dropped": lambda data: with_players(data, lambda text: text.partition(b"\n")[2]),
        "nested": lambda data: with_players(data, lambda text: b"[" * 100_000),
        "file-dropped": lambda data: zipped(without(unzipped(data), PLAYERS)),
        "table-dropped": lambda data: with_manifest(
            data, tables=without(manifest_of(data)["tables"], "prize")
        ),
        "no-migrations": lambda data: with_manifest(data, migrations=[]),
        "format-as-text": lambda data: with_manifest(data, format="1"),
        "bzip2": lambda data: zipped(unzipped(data), ZIP_BZIP2),
        "wrong-type": lambda data: forged(data, "round", {}, seed="lucky"),
        "impossible-hand": lambda data: forged(data, "hand", {}, points_a=121),
        "dangling-id": lambda data: forged(data, "prize", {}, tournament_id=999),
    },
    "archive_too_new": {
        "format": lambda data: zipped({"manifest.json": json.dumps({"product": "sueca-club", "format": 2})}),
        "migration": lambda data: with_manifest(
            data, migrations=[*manifest_of(data)["migrations"], "9999_x"]
        ),
    },
    "archive_too_large": {"swelling": lambda data: with_players(data, lambda text: b" " * 40 * 2**20)},
}


@pytest.mark.parametrize(
    ("code", "spoil"), [pytest.param(code, BAD[code][name], id=name) for code in BAD for name in BAD[code]]
)
def test_a_bad_file_is_refused_before_anything_is_touched(
    db, sample, data_dir, code, spoil, django_assert_num_queries
):
    with django_assert_num_queries(0), pytest.raises(Refusal) as refused:
        restore(spoil(sample.backup), replace=True)
    assert (refused.value.code, list(data_dir.iterdir())) == (code, [])


def test_a_clubs_archive_cannot_have_a_huge_row(sample):
    reader = Reader(BytesIO(with_players(sample.archive, lambda text: b"[" + b"0," * container.MEGABYTE)))
    with pytest.raises(Refusal, match="unpacks to far more"):
        list(reader.rows("player"))


def test_a_full_disk_is_named(sample, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    with pytest.raises(Refusal, match=r"too full to unpack this archive. It needs about 1 MB"):
        restore(sample.backup)


def test_a_backup_that_was_unpacked_and_zipped_again_in_its_folder_opens(sample, db):
    members = {f"cópia/{name}": content for name, content in unzipped(sample.backup).items()}
    restore(zipped({"cópia/": "", "__MACOSX/cópia/._manifest.json": "\0", **members}, ZIP_STORED))
    assert history.account_of(Club.objects.get(slug="cafe")) == sample.account


def read_whole(data):
    reader = Reader(BytesIO(data))
    return reader.manifest, {table: list(reader.rows(table)) for table in reader.manifest.tables}


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.floats(0, 1, exclude_max=True), st.integers(1, 255))
def test_any_changed_byte_gives_the_same_rows_or_a_clear_error(sample, where, mask):
    data = bytearray(sample.backup)
    data[int(where * len(data))] ^= mask
    try:
        read = read_whole(data)
    except Refusal:
        return
    assert read == read_whole(sample.backup)
