"""Whether tasks are being run."""

from datetime import timedelta

from django.utils import timezone

from sueca_club.queries.versions import site

# How often the due-work task records that it ran. Not every time, because that is a write to the disk.
WORKER_HEARTBEAT = timedelta(seconds=10)


def worker_is_silent() -> bool:
    """Return whether the due-work task has stopped running. It needs beat, the broker and a worker."""
    seen = site().worker_seen_at
    # A time in the future was recorded before the clock was set back, so it proves nothing.
    return seen is None or abs(timezone.now() - seen) > 3 * WORKER_HEARTBEAT
