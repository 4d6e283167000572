"""Messages of Django and DRF that reach our readers, and that their European Portuguese lacks.

Naming them here puts them in our catalogues, which are read first.
"""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

MESSAGES = (
    _("Enter a valid “slug” consisting of letters, numbers, underscores or hyphens."),
    _(
        "%(datetime)s couldn’t be interpreted in time zone %(current_timezone)s; "
        "it may be ambiguous or it may not exist."
    ),
    ngettext_lazy(
        "This password is too short. It must contain at least %d character.",
        "This password is too short. It must contain at least %d characters.",
    ),
    _("Raw passwords are not stored, so there is no way to see the user’s password."),
    _("Error:"),
    _("Ensure this field has no more than {max_length} elements."),
    _("Ensure this field has at least {min_length} elements."),
    _("Not a valid string."),
    _('Enter a valid "slug" consisting of Unicode letters, numbers, underscores, or hyphens.'),
    _("Must be a valid boolean."),
    _('Invalid datetime for the timezone "{timezone}".'),
    _("Datetime value out of range."),
    _("This dictionary may not be empty."),
    _("Invalid input."),
)
