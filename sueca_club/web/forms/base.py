"""The base classes of the site's forms, and the fields that they share."""

from collections.abc import Iterable, Mapping, Sized
from copy import copy
from datetime import datetime
from typing import Any, cast

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.forms.renderers import TemplatesSetting
from django.forms.utils import ErrorDict
from django.utils.translation import gettext as _

from sueca_club.models import limits
from sueca_club.models.fields import NAME_LENGTH
from sueca_club.wording.times import clock_time

_FIRST, _LAST = limits.FIRST_DAY.isoformat(), limits.LAST_DAY.isoformat()


class Renderer(TemplatesSetting):
    """Renders the site's forms with its own templates. Django's admin does not use these two."""

    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"


class Form(forms.Form):
    """A form that checks the length of everything that was sent before it validates any of it."""

    # The maximum length of each field that may hold more than usual. A `max_length` would also reach the
    # browser, which would then silently cut a pasted list short.
    long_fields: Mapping[str, int] = {}

    def full_clean(self) -> None:
        """Refuse and empty a field that is past its limit, so that the page does not send it all back."""
        errors = {bound: why for bound in self if (why := self._why_too_long(bound))} if self.is_bound else {}
        if not errors:
            self.clean_within_limits()
            return
        self.data = data = copy(cast(dict[str, Any], self.data))
        self._errors, self.cleaned_data = ErrorDict(), {}
        for bound, error in errors.items():
            data.pop(bound.html_name, None)
            data.pop(bound.html_initial_name, None)
            self.add_error(None if bound.is_hidden else bound.name, error)

    def clean_within_limits(self) -> None:
        """Validate the form, once its size is known to be within the limits."""
        super().full_clean()

    def max_length_of(self, bound: forms.BoundField) -> int:
        """Return the length past which a field's value is refused without being validated."""
        usual = limits.MAX_NUMBER_LIST_LENGTH if isinstance(bound.field, IdsField) else limits.MAX_TEXT_LENGTH
        return self.long_fields.get(bound.name, usual)

    def _why_too_long(self, bound: forms.BoundField) -> str | None:
        field, sent = bound.field, bound.data
        if isinstance(field, ChoicesField) and len(sent or ()) > field.max_items:
            return _too_many(field.max_items)
        max_length = self.max_length_of(bound)
        texts = [*(sent if isinstance(sent, list) else [sent]), self.data.get(bound.html_initial_name)]
        if any(isinstance(text, str) and len(text) > max_length for text in texts):
            limit = getattr(field, "max_length", None) or max_length
            return _("This is too long. The limit is %(most)d characters.") % {"most": limit}
        return None

    def group(self, names: Iterable[str]) -> list[forms.BoundField]:
        """Return the bound fields with these names, skipping any that the form does not have."""
        return [self[name] for name in names if name in self.fields]

    def set_choices(self, name: str, choices: Iterable[tuple[Any, Any]]) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = list(choices)


class EditForm(Form):
    """A form that changes a record. A field that was not edited keeps the record's current value.

    So a page that was left open does not undo what has been done since, such as a substitution.
    """

    def __getitem__(self, name: str) -> forms.BoundField:
        bound = super().__getitem__(name)
        bound.field.show_hidden_initial = True
        return bound

    @property
    def _has_initials(self) -> bool:
        """Whether the post says what its page showed. One from a script does not, and replaces everything."""
        return any(name.startswith("initial-") for name in self.data)

    def merged_ticks(self, name: str) -> list[Any]:
        """Return the record's present ticks, plus those that this page added and less those it removed."""
        ticked: list[Any] = self.cleaned_data[name]
        if not self._has_initials:
            return ticked
        hidden = self[name].html_initial_name
        shown = forms.MultipleHiddenInput().value_from_datadict(self.data, self.files, hidden)
        current = self.initial.get(name, ())
        kept = [value for value in current if value in ticked or str(value) not in shown]
        return [*kept, *(value for value in ticked if value not in current and str(value) not in shown)]

    def clean_within_limits(self) -> None:
        edited = self.changed_data if self._has_initials else self.fields
        untouched = [bound.field for bound in self if bound.name not in edited]
        # Django gives a disabled field its initial value, whatever was posted.
        for field in untouched:
            field.disabled = True
        super().clean_within_limits()
        for field in untouched:
            field.disabled = False


class IdsField(forms.RegexField):
    """A list of ids in one hidden field, with spaces between them."""

    def __init__(self, **options: Any) -> None:
        super().__init__(r"\A[0-9]{1,18}( [0-9]{1,18})*\Z", strip=True, **options)

    def clean(self, value: Any) -> list[int]:
        return list(map(int, super().clean(value).split()))


class ChoicesField(forms.TypedMultipleChoiceField):
    """A list of checkboxes, of which at most `max_items` may be ticked."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self, *, max_items: int, **options: Any) -> None:
        super().__init__(required=False, **options)
        self.max_items = max_items


class DayField(forms.DateField):
    default_validators = [limits.validate_date]
    widget = forms.DateInput({"type": "date", "min": _FIRST, "max": _LAST}, "%Y-%m-%d")


class MomentField(forms.DateTimeField):
    """A date and time, which is typed and shown in the club's time zone."""

    default_validators = [limits.validate_date]
    widget = forms.DateTimeInput(
        {"type": "datetime-local", "min": f"{_FIRST}T00:00", "max": f"{_LAST}T23:59"}, "%Y-%m-%dT%H:%M"
    )

    def prepare_value(self, value: Any) -> Any:
        return clock_time(value) if isinstance(value, datetime) else value


def require_at_most(items: Sized, max_items: int) -> None:
    """Refuse a typed list that is too long. Call it before looking at the items."""
    if len(items) > max_items:
        raise forms.ValidationError(_too_many(max_items))


def _too_many(max_items: int) -> str:
    return _("This list is too long. The limit is %(most)d items.") % {"most": max_items}


def number_field(min_value: int, max_value: int = limits.MAX_NUMBER, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=min_value, max_value=max_value, **options)


def name_field(label: Any, *, required: bool = True, help_text: Any = "", **attrs: Any) -> forms.CharField:
    widget = forms.TextInput({"autocomplete": "off", **attrs})
    return forms.CharField(
        label=label, max_length=NAME_LENGTH, required=required, help_text=help_text, widget=widget
    )


def model_field(model: type[models.Model], name: str, **options: Any) -> forms.Field:
    """Make the form field for a model's field, with its label, help and limits. `options` override them.

    A `ModelForm` would also change and validate the record, which is the services' job.
    """
    column: Any = model._meta.get_field(name)
    # Django leaves a number's limits to `ModelForm`. These validators' codes are `min_value` and `max_value`.
    bounds = (MinValueValidator, MaxValueValidator)
    defaults = {check.code: check.limit_value for check in column.validators if isinstance(check, bounds)}
    if isinstance(column, models.DateField):
        defaults["form_class"] = MomentField if isinstance(column, models.DateTimeField) else DayField
    return cast(forms.Field, column.formfield(**defaults | options))


class IdForm(Form):
    id = number_field(1)
