from django.db import models


class FormReceipt(models.Model):
    """Proof that a form has been acted on, or is being. It is short-lived, and no backup holds it."""

    # Of everything that the form sent.
    digest = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField(auto_now_add=True, db_index=True)
    # Where its answer led. Blank while the form is still being carried out.
    location = models.TextField(blank=True)
    # The id of the account that was signed in afterwards. No foreign key, since a restore replaces accounts.
    account = models.BigIntegerField(null=True)

    def __str__(self) -> str:
        return self.digest
