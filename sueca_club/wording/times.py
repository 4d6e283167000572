"""Moments that somebody typed, as the club reads them."""

from datetime import datetime

from django.utils import formats, timezone


def clock_time(moment: datetime) -> datetime:
    """The moment on the current time zone's clock, or as it was stored if that is off the calendar.

    An earlier release took deadlines in the years 1 and 9999, and the log keeps them for good.
    """
    try:
        return timezone.make_naive(moment) if timezone.is_aware(moment) else moment
    except OverflowError:
        return moment.replace(tzinfo=None)


def date_and_time(moment: datetime) -> str:
    """Write a moment out in the reader's language."""
    return formats.date_format(clock_time(moment), "DATETIME_FORMAT")
