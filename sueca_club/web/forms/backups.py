"""Forms for uploading an archive or a backup, and for the folder that backups are copied to."""

from typing import Any, Self

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from sueca_club.backups.container import MAX_UPLOAD_SIZE
from sueca_club.models.limits import MAX_TEXT_LENGTH
from sueca_club.web.forms.base import Form
from sueca_club.web.page_context import Visit


def _validate_size(file: "UploadedFile[Any]") -> None:
    if (file.size or 0) > MAX_UPLOAD_SIZE:
        detail = gettext("This file is over %(size)d MB. Use “sueca-club restore FILE” at the terminal.")
        raise forms.ValidationError(detail % {"size": MAX_UPLOAD_SIZE // 1_000_000})


def _archive_field(label: Any) -> forms.FileField:
    widget = forms.FileInput({"accept": ".zip"})
    return forms.FileField(label=label, validators=[_validate_size], widget=widget)


class ArchiveForm(Form):
    file = _archive_field(_("The club’s archive"))

    @classmethod
    def of(cls, visit: Visit, action: str) -> Self:
        return visit.form(cls, action, files=visit.request.FILES if visit.asked(action) else None)


class RestoreForm(ArchiveForm):
    file = _archive_field(_("A backup, or a club’s archive"))
    replace = forms.BooleanField(
        label=_("Put a backup in place of the clubs and accounts that are here"),
        help_text=_("They are backed up first."),
        required=False,
    )


class CopyFolderForm(Form):
    copy_folder = forms.CharField(
        label=_("Second folder"),
        help_text=_("A USB stick or a synced folder on the computer that runs the site. Empty for none."),
        max_length=MAX_TEXT_LENGTH,
        required=False,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
