"""Making archives, opening them, and changing them as an accident or a forger would."""

import hashlib
import json
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.apps import apps

from sueca_club.access.rights import SITE
from sueca_club.backups import clubs, loading, restoring, scratch, site, tables


def backup():
    site.write_backup(file := BytesIO())
    return file.getvalue()


def archive_of(club):
    clubs.write_club(club.pk, SITE, file := BytesIO())
    return file.getvalue()


def restore(data, **how):
    with scratch.opened(BytesIO(data)) as archive:
        return restoring.restore(archive, **how)


def load(data, by=SITE):
    with scratch.opened(BytesIO(data)) as archive:
        return loading.load_club(archive, by)


def every_row(*but):
    models = tables.models_in(apps)
    return {
        name: list(models[name]._base_manager.order_by("pk").values()) for name in models if name not in but
    }


def unzipped(data):
    with ZipFile(BytesIO(data)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def zipped(members, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as made:
        for name, content in members.items():
            made.writestr(name, content)
    return file.getvalue()


def manifest_of(data):
    return json.loads(unzipped(data)["manifest.json"])


def with_manifest(data, **changes):
    return zipped(unzipped(data) | {"manifest.json": json.dumps(manifest_of(data) | changes)})


def rows_of(data, table):
    columns = manifest_of(data)["tables"][table]["columns"]
    lines = unzipped(data)[f"tables/{table}.jsonl"].splitlines()
    return [dict(zip(columns, json.loads(line), strict=True)) for line in lines]


def forged(data, table, where, **changes):
    """Change the rows that have the values in `where`, and correct the table's checksum."""
    rows = [row | changes if where.items() <= row.items() else row for row in rows_of(data, table)]
    assert rows != rows_of(data, table)
    text = "".join(json.dumps(list(row.values())) + "\n" for row in rows).encode()
    manifests = manifest_of(data)["tables"]
    manifests[table]["sha256"] = hashlib.sha256(text).hexdigest()
    return with_manifest(zipped(unzipped(data) | {f"tables/{table}.jsonl": text}), tables=manifests)
