"""Refusing an archive whose dates lie at the ends of the calendar."""

from datetime import UTC, date, datetime

from django.apps import apps
from django.db.models import DateField, DateTimeField, Model, Q
from django.utils.translation import gettext as _

from sueca_club.backups import tables
from sueca_club.backups.container import Kind
from sueca_club.exceptions import Invalid
from sueca_club.models.limits import ARCHIVE_YEARS

# The moments that people type. The site's own clock gives all the others.
_TYPED_MOMENTS = ("deadline", "draw_at")


def refuse_extreme_dates(kind: Kind) -> None:
    """Check every date column of the default database, which is the unpacked archive.

    A site's backup must open whole, so it keeps any date that an earlier release let someone type.
    """
    for name, model in tables.models_in(apps).items():
        for field in tables.fields_of(model):
            is_typed = not isinstance(field, DateTimeField) or field.name in _TYPED_MOMENTS
            if not isinstance(field, DateField) or (is_typed and kind is Kind.SITE):
                continue
            if found := _first_extreme(model, field.name, has_time=isinstance(field, DateTimeField)):
                detail = _(
                    "This archive holds the date %(date)s (%(where)s), which cannot be right. "
                    "Correct it on the site that made the archive, and download it again."
                )
                values = {"date": found.isoformat()[:10], "where": f"{name}.{field.name}"}
                raise Invalid("date_out_of_range", detail % values, "file")


def _first_extreme(model: type[Model], column: str, *, has_time: bool) -> date | None:
    first, after = (
        datetime(year, 1, 1, tzinfo=UTC) if has_time else date(year, 1, 1)
        for year in (ARCHIVE_YEARS.start, ARCHIVE_YEARS.stop)
    )
    outside = Q((f"{column}__lt", first)) | Q((f"{column}__gte", after))
    return model._base_manager.filter(outside).values_list(column, flat=True).first()
