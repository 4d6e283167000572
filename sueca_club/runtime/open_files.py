"""The limit on open files, which every connection counts against. macOS starts a program with 256."""

import sys
from contextlib import suppress

WANTED_LIMIT = 65_536
# The most that older versions of macOS allow, whatever hard limit they report.
MACOS_MAX = 10_240
# Files kept free for the database, logs, backups and uploads.
RESERVED = 128


def room_for_connections() -> int:
    """Raise the limit as far as the system lets a user, and return how many connections fit under it."""
    if sys.platform == "win32":
        return WANTED_LIMIT
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    soft, hard = (WANTED_LIMIT if limit == resource.RLIM_INFINITY else limit for limit in limits)
    for wanted in (WANTED_LIMIT, MACOS_MAX):
        with suppress(ValueError, OSError):
            if soft < (allowed := min(wanted, hard)):
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, limits[1]))
                soft = allowed
    return max(min(soft, WANTED_LIMIT) - RESERVED, 16)
