"""Showing typed dates and times in the club's time zone."""

from datetime import datetime

from django.utils import formats, timezone


def clock_time(moment: datetime) -> datetime:
    """Convert a moment to naive local time, or leave it as stored if that would overflow.

    An earlier release accepted deadlines in the years 1 and 9999, and the log keeps them for good.
    """
    try:
        return timezone.make_naive(moment) if timezone.is_aware(moment) else moment
    except OverflowError:
        return moment.replace(tzinfo=None)


def date_and_time(moment: datetime) -> str:
    """Write a moment out in the reader's language."""
    return formats.date_format(clock_time(moment), "DATETIME_FORMAT")
