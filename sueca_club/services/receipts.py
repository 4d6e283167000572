"""Receipts for forms, by which the site acts on each one once."""

from datetime import timedelta

from django.utils import timezone

from sueca_club.models import FormReceipt

KEPT_FOR = timedelta(days=1)


def claim(digest: str) -> FormReceipt | None:
    """Claim a form for this request. If another request has claimed it, gives that one's receipt."""
    receipt, is_new = FormReceipt.objects.get_or_create(digest=digest)
    return None if is_new else receipt


def complete(digest: str, location: str, account: int | None) -> None:
    FormReceipt.objects.filter(digest=digest).update(location=location, account=account)


def release(digest: str) -> None:
    """Give up a claim on a form that changed nothing, so that sending it again tries it again."""
    FormReceipt.objects.filter(digest=digest).delete()


def forget_account(account: int) -> None:
    """On signing out, so that whoever has the browser next is given none of that account's answers."""
    FormReceipt.objects.filter(account=account).delete()


def forget_old() -> None:
    old = FormReceipt.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR)
    # Looked for first, because on SQLite even a deletion of nothing waits for the write lock.
    if old.exists():
        old.delete()
