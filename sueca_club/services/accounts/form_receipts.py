"""Receipts for forms, by which the site acts on each one once."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import DatabaseError
from django.utils import timezone

from sueca_club.models import FormReceipt
from sueca_club.queries import disk

KEPT_FOR = timedelta(days=1)
# Claims that a full disk kept from being settled, by digest: where the answer led and for which account,
# or None for one that was given up.
_unsaved: dict[str, tuple[str, int | None] | None] = {}


def claim(digest: str) -> FormReceipt | None:
    """Claim a form for this request. If another request has claimed it, gives that one's receipt."""
    if digest in _unsaved and _unsaved.get(digest) is None:
        FormReceipt.objects.filter(digest=digest).delete()
        _unsaved.pop(digest, None)
    receipt, is_new = FormReceipt.objects.get_or_create(digest=digest)
    if answer := _unsaved.get(digest):
        receipt.location, receipt.account = answer
    return None if is_new else receipt


def complete(digest: str, location: str, account: int | None) -> None:
    with _or_in_memory(digest, (location, account)):
        FormReceipt.objects.filter(digest=digest).update(location=location, account=account)


def release(digest: str) -> None:
    """Give up a claim on a form that changed nothing, so that sending it again tries it again."""
    with _or_in_memory(digest, None):
        FormReceipt.objects.filter(digest=digest).delete()


@contextmanager
def _or_in_memory(digest: str, answer: tuple[str, int | None] | None) -> Iterator[None]:
    """If the disk fills between a claim and its settling, remember the outcome in this process.

    Otherwise a form that was saved would be reported as lost, and one that was not could not be sent again.
    """
    try:
        yield
    except DatabaseError as error:
        if not disk.is_out_of_space(error):
            raise
        _unsaved[digest] = answer


def forget_account(account: int) -> None:
    """On signing out, so that whoever has the browser next is given none of that account's answers."""
    FormReceipt.objects.filter(account=account).delete()
    for digest, answer in list(_unsaved.items()):
        if answer and answer[1] == account:
            _unsaved[digest] = None


def forget_old() -> None:
    old = FormReceipt.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR)
    # Looked for first, because on SQLite even a deletion of nothing waits for the write lock.
    if old.exists():
        old.delete()
