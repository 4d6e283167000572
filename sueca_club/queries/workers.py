"""Whether tasks are being run."""

from datetime import timedelta

from django.utils import timezone

from sueca_club.queries.versions import site

# A sweep notes that it ran this often, and not every time, because each note is a write to the disk.
PULSE = timedelta(seconds=10)


def worker_is_silent() -> bool:
    """A sweep needs beat, the broker and a worker, so one that ran lately vouches for all three."""
    seen = site().worker_seen_at
    # A pulse from the future is from before the clock was set back, and says nothing of the present.
    return seen is None or abs(timezone.now() - seen) > 3 * PULSE
