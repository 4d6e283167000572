"""Everything back: a backup takes the place of all that the site holds."""

import time
from pathlib import Path

from django.apps import apps
from django.db import OperationalError, connection, transaction
from django.db.models import F, Max, Model
from django.db.models.functions import Greatest
from django.utils.translation import gettext as _

from sueca_club.backups import retention, tables
from sueca_club.backups.scratch import UNFIT, Opened
from sueca_club.exceptions import Conflict, Invalid
from sueca_club.models import Club, FormReceipt, RatingRun, Site, User
from sueca_club.models.fields import new_key
from sueca_club.queries.versions import site
from sueca_club.services.accounts.first_run import check_key, needs_owner
from sueca_club.services.jobs import Job, queue

# Migrations fill these two, and nothing in them points to a row of ours.
_LEFT_ALONE = ("auth", "contenttypes")
_LOCK_SECONDS = 30


def holds_data() -> bool:
    return Club.objects.exists() or User.objects.exists()


def restore(archive: Opened, *, replace: bool = False, first_run_key: str | None = None) -> Path | None:
    """All or nothing. Returns the backup of what it replaced."""
    try:
        with transaction.atomic():
            _stop_other_writers()
            # Looked at again now that nobody else can use the link or add a result.
            if first_run_key is not None:
                check_key(first_run_key)
            kept = _keep_what_is_here(replace)
            _replace_everything(archive)
            queue(Job.QUEUE_DUE_WORK)
    except UNFIT as error:
        raise unfit(error) from error
    return kept


def unfit(error: Exception) -> Invalid:
    """PostgreSQL holds text and numbers to their columns' sizes, which SQLite does not."""
    detail = _("This database cannot take what the archive holds, so nothing was changed: %(cause)s")
    return Invalid("archive_unfit", detail % {"cause": str(error).partition("\n")[0][:200]}, "file")


def _emptied() -> list[type[Model]]:
    """Sessions are among them: an account's id may be somebody else's afterwards."""
    # The receipts stay, because the form that asked for this restore may be sent twice too.
    every = [model for model in apps.get_models(include_auto_created=True) if model is not FormReceipt]
    return [model for model in every if model._meta.app_label not in _LEFT_ALONE and not model._meta.proxy]


def _table_of(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _stop_other_writers() -> None:
    """Readers go on, and see the old site until the commit. SQLite's transaction has done this already."""
    if connection.vendor == "sqlite":
        return
    deadline = time.monotonic() + _LOCK_SECONDS
    while True:
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                # Giving way soon spares a score that holds one table and needs another from a deadlock.
                cursor.execute("SET LOCAL lock_timeout = '200ms'")
                cursor.execute(f"LOCK TABLE {', '.join(map(_table_of, _emptied()))} IN EXCLUSIVE MODE")
                cursor.execute("SET LOCAL lock_timeout TO DEFAULT")
            return
        except OperationalError as error:
            if time.monotonic() > deadline:
                raise Conflict("site_busy", _("The site is too busy to be restored. Try again.")) from error
            time.sleep(0.05)


def _keep_what_is_here(replace: bool) -> Path | None:
    if not holds_data():
        return None
    if not replace:
        raise Conflict("site_not_empty", _("This site already has clubs or accounts."), "replace")
    try:
        return retention.add(retention.Occasion.RESTORE)
    except OSError as error:
        detail = _("What is here now could not be backed up first, so nothing was changed: %(cause)s")
        raise Conflict("backup_failed", detail % {"cause": error.strerror or error}) from error


def _replace_everything(archive: Opened) -> None:
    before, wanted = site(), RatingRun.objects.aggregate(most=Max("wanted"))["most"]
    with connection.cursor() as cursor:
        # Not TRUNCATE, which would show a backup that is under way an empty table.
        for model in _emptied():
            cursor.execute(f"DELETE FROM {_table_of(model)}")
    for name, model in tables.models_in(apps).items():
        tables.insert(model, tables.rows_in(archive.records(model)))
        told = archive.manifest.tables.get(name)
        tables.skip_ids(model, told.last_id if told else 0)
    Site.objects.filter(pk=site().pk).update(
        epoch=new_key(),
        # The link that the terminal shows stays good if it is still needed, and the archive's never is.
        first_run_key=before.first_run_key if needs_owner() else "",
        public_address=before.public_address or F("public_address"),
        phone_seen_at=before.phone_seen_at,
        worker_seen_at=before.worker_seen_at,
    )
    if wanted is not None:
        # A worker may be rating the old site's results. A replay ordered beyond them voids its work.
        beyond = Greatest("wanted", wanted) + 1
        RatingRun.objects.update(wanted=beyond, replay=beyond)
