from collections.abc import Iterable, Mapping, Sized
from copy import copy
from datetime import datetime
from typing import Any, cast

from django import forms
from django.db.models import Model
from django.forms.renderers import TemplatesSetting
from django.forms.utils import ErrorDict
from django.utils.translation import gettext as _

from sueca_club.models.fields import NAME_LENGTH
from sueca_club.models.limits import (
    FIRST_DAY,
    LAST_DAY,
    MAX_NUMBER,
    MAX_NUMBER_LIST_LENGTH,
    MAX_TEXT_LENGTH,
    validate_date,
)
from sueca_club.wording.times import clock_time


class Renderer(TemplatesSetting):
    """Gives the site's own forms their look. Django's admin does not use these two templates."""

    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"


class Form(forms.Form):
    """Measures what was sent before it validates any of it."""

    # The most characters, for the fields that may hold more than usual. A `max_length` would also tell the
    # browser, which would then cut a pasted list short without a word.
    long_fields: Mapping[str, int] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def full_clean(self) -> None:
        """Refuse and empty a field that is past its limit, so that the page does not send it all back."""
        faults = {one: fault for one in self if (fault := self._why_too_long(one))} if self.is_bound else {}
        if not faults:
            self.clean_within_limits()
            return
        self.data = data = copy(cast(dict[str, Any], self.data))
        self._errors, self.cleaned_data = ErrorDict(), {}
        for one, fault in faults.items():
            data.pop(one.html_name, None)
            data.pop(one.html_initial_name, None)
            self.add_error(None if one.is_hidden else one.name, fault)

    def clean_within_limits(self) -> None:
        """Validate the form, once its size is known to be within the limits."""
        super().full_clean()

    def longest(self, bound: forms.BoundField) -> int:
        """The most characters that are worth validating in this field."""
        usual = MAX_NUMBER_LIST_LENGTH if isinstance(bound.field, IdsField) else MAX_TEXT_LENGTH
        return self.long_fields.get(bound.name, usual)

    def _why_too_long(self, bound: forms.BoundField) -> str | None:
        field, sent = bound.field, bound.data
        if isinstance(field, ChoicesField) and len(sent or ()) > field.most:
            return _too_many(field.most)
        most = self.longest(bound)
        texts = [*(sent if isinstance(sent, list) else [sent]), self.data.get(bound.html_initial_name)]
        if any(isinstance(text, str) and len(text) > most for text in texts):
            limit = getattr(field, "max_length", None) or most
            return _("This is too long. The limit is %(most)d characters.") % {"most": limit}
        return None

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

    def clean_within_limits(self) -> None:
        says_what_was_shown = any(name.startswith("initial-") for name in self.data)
        untouched = [one.field for one in self if says_what_was_shown and one.name not in self.changed_data]
        # Django gives a disabled field its initial value, whatever was posted.
        for field in untouched:
            field.disabled = True
        super().clean_within_limits()
        for field in untouched:
            field.disabled = False


class IdsField(forms.RegexField):
    """Ids that a page carries in one hidden field, with spaces between them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(r"\A[0-9]{1,18}( [0-9]{1,18})*\Z", strip=True, **options)

    def clean(self, value: Any) -> list[int]:
        return list(map(int, super().clean(value).split()))


class ChoicesField(forms.TypedMultipleChoiceField):
    """Boxes of which no more than `most` may be ticked."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, *, most: int, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.most = most


def require_at_most(items: Sized, most: int) -> None:
    """Refuse a typed list that is too long. Call it before looking at the items."""
    if len(items) > most:
        raise forms.ValidationError(_too_many(most))


def _too_many(most: int) -> str:
    return _("This list is too long. The limit is %(most)d items.") % {"most": most}


def number_field(least: int, **options: Any) -> forms.IntegerField:
    """A number that has no upper limit of its own."""
    return forms.IntegerField(min_value=least, max_value=MAX_NUMBER, **options)


def model_fields(model: type[Model], *names: str) -> dict[str, forms.Field]:
    """Make the form fields for these fields of a model, with its labels, help and limits.

    A `ModelForm` would also change and validate the record, which is the services' job.
    """
    fields = forms.fields_for_model(model, names)
    for name, field in fields.items():
        if isinstance(field.widget, forms.TextInput):
            field.widget.attrs["autocomplete"] = "off"
        if isinstance(field, forms.IntegerField):
            # Django leaves a model's limits to `ModelForm`.
            low, high = (limit.limit_value for limit in cast(Any, model._meta.get_field(name)).validators[:2])
            fields[name] = cast(Any, model._meta.get_field(name)).formfield(min_value=low, max_value=high)
    return fields


def name_field(label: Any, *, required: bool = True, help_text: Any = "", **attrs: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", **attrs})
    return forms.CharField(
        label=label, max_length=NAME_LENGTH, required=required, help_text=help_text, widget=widget
    )


def date_field(label: Any, **options: Any) -> forms.DateField:
    within = {"min": FIRST_DAY.isoformat(), "max": LAST_DAY.isoformat()}
    widget = forms.DateInput({"type": "date", **within}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, validators=[validate_date], **options)


class _MomentField(forms.DateTimeField):
    def prepare_value(self, value: Any) -> Any:
        return clock_time(value) if isinstance(value, datetime) else value


def moment_field(label: Any, **options: Any) -> forms.DateTimeField:
    """Typed and shown in the club's time zone."""
    within = {"min": f"{FIRST_DAY}T00:00", "max": f"{LAST_DAY}T23:59"}
    widget = forms.DateTimeInput({"type": "datetime-local", **within}, format="%Y-%m-%dT%H:%M")
    return _MomentField(label=label, widget=widget, validators=[validate_date], **options)


def choices(labels: Mapping[Any, Any]) -> list[tuple[str, Any]]:
    return [(str(value), label) for value, label in labels.items()]


class IdForm(Form):
    id = number_field(1)
