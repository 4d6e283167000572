"""The site's secret key, made once and kept in the data folder."""

import os
import secrets
import time
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def secret_key(data_dir: Path) -> str:
    path = data_dir / "secret-key"
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not path.exists():
            _create(path)
        # Web and worker may start together, and one may find the file before the other has filled it.
        for _ in range(50):
            if key := path.read_text(encoding="ascii").strip():
                return key
            time.sleep(0.02)
    except OSError as error:
        hint = "Set SUECA_DATA_DIR to a folder that you can write to."
        raise ImproperlyConfigured(f"The data folder {data_dir} cannot be used: {error}. {hint}") from error
    raise ImproperlyConfigured(f"{path} is empty. Delete it, and a new key will be made.")


def _create(path: Path) -> None:
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        return
    with os.fdopen(descriptor, "w", encoding="ascii") as file:
        file.write(secrets.token_urlsafe(50))
        file.flush()
        os.fsync(descriptor)
