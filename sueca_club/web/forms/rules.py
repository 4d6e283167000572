"""The part of a form that chooses a match's rules, and whether rounds are drawn automatically."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine.formats.base import OPTIONS
from engine.rules import DEFAULT_PRESET, PRESETS, SETTINGS
from sueca_club.web.forms.base import Form, number_field
from sueca_club.wording import labels


def setting_field(name: str) -> forms.Field:
    """Make the form field for a house rule or for an option of a format."""
    setting = (SETTINGS | OPTIONS)[name]
    texts: dict[str, Any] = {
        "label": {**labels.SETTINGS, **labels.OPTIONS}[name],
        "help_text": labels.SETTING_HELP.get(name, ""),
    }
    if setting.choices:
        return forms.ChoiceField(choices=labels.CHOICES[name], **texts)
    if setting.limits:
        low, high = setting.limits
        return number_field(low, high, required=not setting.optional, **texts)
    return forms.BooleanField(required=False, **texts)


class RulesForm(Form):
    """Asks for a preset and every setting. A setting that differs from the preset shown is a house rule."""

    preset = forms.ChoiceField(
        label=_("What is a match played to?"),
        choices=labels.PRESETS,
        widget=forms.Select({"data-preset": True}),
    )
    # The preset that the settings were filled from. Without JavaScript, it does not follow `preset`.
    shown_preset = forms.ChoiceField(choices=labels.PRESETS, widget=forms.HiddenInput)
    auto_draw = forms.BooleanField(
        label=_("Draw and publish each round as soon as the last one ends"), required=False
    )

    def __init__(self, data: Any, *, initial: dict[str, Any]) -> None:
        rules = initial.get("rules") or {"preset": DEFAULT_PRESET, **PRESETS[DEFAULT_PRESET].settings()}
        super().__init__(data, initial={**initial, **rules, "shown_preset": rules["preset"]})
        self.fields.update({name: setting_field(name) for name in labels.SETTINGS})
        self.rule_fields = self.group(labels.SETTINGS)
        self.presets = {name: preset.settings() for name, preset in PRESETS.items()}

    @property
    def rules_have_errors(self) -> bool:
        return any(field.errors for field in self.rule_fields)

    @property
    def rules_data(self) -> dict[str, Any]:
        data = self.cleaned_data
        shown = PRESETS[data.get("shown_preset", DEFAULT_PRESET)].settings()
        changes = {name: data[name] for name in labels.SETTINGS if name in data and data[name] != shown[name]}
        return {"preset": data.get("preset", DEFAULT_PRESET), **changes}
