"""Forms for a list that is pasted or uploaded, and then carried through its preview until it is imported."""

import base64
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from sueca_club.imports.plans import Answers
from sueca_club.imports.reading.rows import MAX_BYTES, ListTooLarge
from sueca_club.web.forms.base import DayField, Form, name_field

ANSWER = "answer-"


class ListForm(Form):
    # Base64 takes four characters for three bytes.
    long_fields = {"text": MAX_BYTES, "kept": 4 * (MAX_BYTES // 3 + 1)}

    # Empty lines at the top are kept, so that an error's line number matches what was pasted.
    text = forms.CharField(
        label=_("Paste it from a message or a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm,.xls,.ods"}),
    )
    sheet = name_field(_("Sheet"), required=False)
    # The uploaded file in base64, because a browser does not send a file a second time.
    kept = forms.CharField(required=False, widget=forms.HiddenInput)
    kept_name = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean(self) -> None:
        data = self.cleaned_data
        if upload := data.get("file"):
            if upload.size > MAX_BYTES:
                raise forms.ValidationError(ListTooLarge().detail)
            data["source"] = upload.read()
            self._keep(base64.b64encode(data["source"]).decode(), upload.name)
        elif data.get("text", "").strip():
            data["source"] = data["text"]
            self._keep("", "")
        elif not self.errors:
            try:
                data["source"] = base64.b64decode(data["kept"])
            except ValueError:
                data["source"] = b""
            if not data["source"]:
                self.add_error("text", gettext("Paste the list, or choose a file."))

    def _keep(self, content: str, name: str) -> None:
        self.data = {**self.data.dict(), "kept": content, "kept_name": name}  # type: ignore[attr-defined]
        if content:
            self.data["text"] = ""

    @property
    def answers(self) -> Answers:
        given = {name.removeprefix(ANSWER): self.data[name] for name in self.data if name.startswith(ANSWER)}
        return Answers(given, "others_new" in self.data)

    @property
    def carried(self) -> list[tuple[str, Any]]:
        """Return the names and values that the preview's form must send back."""
        return [(name, self.data[name]) for name in self.fields if name != "file" and self.data.get(name)]


class ResultListForm(ListForm):
    played_on = DayField(
        label=_("Played on"),
        required=False,
        help_text=_("For rounds that the list gives no date. Ratings follow it."),
    )
