"""The limit on open files, which every connection counts against. macOS starts a program with 256."""

import sys
from contextlib import suppress

WANTED = 65_536
# The most that older versions of macOS allow, whatever hard limit they report.
MACOS_MAX = 10_240
# For the database, logs, backups and uploads.
KEPT_BACK = 128


def room_for_connections() -> int:
    """Raise the limit as far as the system lets a user, and return how many connections fit under it."""
    if sys.platform == "win32":
        return WANTED
    import resource

    soft, hard = (
        WANTED if n == resource.RLIM_INFINITY else n for n in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    for wanted in (WANTED, MACOS_MAX):
        with suppress(ValueError, OSError):
            if soft < (allowed := min(wanted, hard)):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (allowed, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
                )
                soft = allowed
    return max(min(soft, WANTED) - KEPT_BACK, 16)
