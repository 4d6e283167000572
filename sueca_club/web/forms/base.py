from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting

from sueca_club.models.fields import NAME_LENGTH


class Renderer(TemplatesSetting):
    """Gives the site's own forms their look. Django's admin does not use these two templates."""

    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"


class Form(forms.Form):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def group(self, names: Iterable[str]) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]


class EditForm(Form):
    """A form that changes a record. A box that was not touched keeps whatever the record holds by now.

    So a page that was left open does not undo what has been done since, such as a substitution.
    """

    def __getitem__(self, name: str) -> forms.BoundField:
        bound = super().__getitem__(name)
        bound.field.show_hidden_initial = True
        return bound

    def full_clean(self) -> None:
        says_what_was_shown = any(name.startswith("initial-") for name in self.data)
        untouched = [one.field for one in self if says_what_was_shown and one.name not in self.changed_data]
        # Django gives a disabled field its initial value, whatever was posted.
        for field in untouched:
            field.disabled = True
        super().full_clean()
        for field in untouched:
            field.disabled = False


class IdsField(forms.RegexField):
    """Ids that a page carries in one hidden field, with spaces between them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(r"\A[0-9]{1,18}( [0-9]{1,18})*\Z", strip=True, **options)

    def clean(self, value: Any) -> list[int]:
        return list(map(int, super().clean(value).split()))


def name_field(label: Any, *, required: bool = True, help_text: Any = "", **attrs: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", **attrs})
    return forms.CharField(
        label=label, max_length=NAME_LENGTH, required=required, help_text=help_text, widget=widget
    )


def date_field(label: Any, **options: Any) -> forms.DateField:
    return forms.DateField(
        label=label, widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"), **options
    )


def moment_field(label: Any, **options: Any) -> forms.DateTimeField:
    """Typed and shown in the club's time zone."""
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, widget=widget, **options)


def choices(labels: Mapping[Any, Any]) -> list[tuple[str, Any]]:
    return [(str(value), label) for value, label in labels.items()]
