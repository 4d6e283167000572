"""Receipts that keep a form from being acted on twice."""

from django.db import models


class FormReceipt(models.Model):
    """A record that a form has been acted on, or is being now. It is short-lived, and is not backed up."""

    # A digest of everything that the form sent.
    digest = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField(auto_now_add=True, db_index=True)
    # Where the response redirected to. Blank while the first request is still running.
    location = models.TextField(blank=True)
    # The id of the account that was signed in afterwards. No foreign key, since a restore replaces accounts.
    account = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return self.digest
