"""Writes this release's sample archives, which every later release must open. Run it when making a release.

python -m tests.backups.keep
"""

import json
import os
import tomllib
from pathlib import Path

import django

KEPT = Path(__file__).with_name("kept")


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import global_settings, settings

    from sueca_club.access.rights import SITE
    from sueca_club.backups import clubs
    from sueca_club.backups import site as site_backups
    from sueca_club.runtime import database
    from tests.backups import history

    project = tomllib.loads((settings.PACKAGE_DIR.parent / "pyproject.toml").read_text(encoding="utf-8"))
    folder = KEPT / project["project"]["version"]
    folder.mkdir(parents=True, exist_ok=True)
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    database.migrate()
    club, _token = history.fill()
    with (folder / "site.zip").open("wb") as site, (folder / "club.zip").open("wb") as own:
        site_backups.write_backup(site)
        clubs.write_club(club.pk, SITE, own)
    parts = [f"{json.dumps(name)}: {_by_line(part)}" for name, part in history.record_of(club).items()]
    (folder / "expected.json").write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")
    print(f"Wrote {folder}")


def _by_line(part):
    return json.dumps(part, ensure_ascii=False).replace('], ["', '],\n  ["')


if __name__ == "__main__":
    main()
