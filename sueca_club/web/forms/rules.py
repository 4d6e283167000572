"""The part of a form that chooses a match's rules."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from engine import rules as engine_rules
from engine.rules import DEFAULT_PRESET, PRESETS
from sueca_club.web.forms.base import Form, choices
from sueca_club.wording import labels

_WHEN_EMPTY = {
    "double_from": _("Empty: no risca."),
    "bye_card_points": _("Empty: half the points of a match of fixed hands."),
    "walkover_games": _("Empty: the winning score."),
    "walkover_card_points": _("Empty: half the points of a match of fixed hands."),
}


def _setting_field(name: str) -> forms.Field:
    label = labels.SETTINGS[name]
    if name in engine_rules.CHOICES:
        return forms.ChoiceField(label=label, choices=choices(labels.CHOICES[name]))
    if name not in engine_rules.RANGES:
        return forms.BooleanField(label=label, required=False)
    low, high = engine_rules.RANGES[name]
    optional = name in engine_rules.OPTIONAL
    return forms.IntegerField(
        label=label, min_value=low, max_value=high, required=not optional, help_text=_WHEN_EMPTY.get(name, "")
    )


class RulesForm(Form):
    """A preset, and under it every setting. Those that differ from the preset on show are house rules."""

    preset = forms.ChoiceField(
        label=_("What is a match played to?"),
        choices=choices(labels.PRESETS),
        widget=forms.Select({"data-preset": True}),
    )
    # A script refills the settings when the preset changes. This says whether it did.
    shown_preset = forms.ChoiceField(choices=choices(labels.PRESETS), widget=forms.HiddenInput)

    def __init__(self, data: Any, *, initial: dict[str, Any]) -> None:
        told = initial.get("rules") or {"preset": DEFAULT_PRESET, **PRESETS[DEFAULT_PRESET].settings()}
        super().__init__(data, initial={**initial, **told, "shown_preset": told["preset"]})
        self.fields.update({name: _setting_field(name) for name in labels.SETTINGS})

    @property
    def presets(self) -> dict[str, dict[str, Any]]:
        return {name: rules.settings() for name, rules in PRESETS.items()}

    @property
    def rule_fields(self) -> list[forms.BoundField]:
        return self.group(labels.SETTINGS)

    @property
    def rules_have_errors(self) -> bool:
        return any(field.errors for field in self.rule_fields)

    @property
    def rules_data(self) -> dict[str, Any]:
        data = self.cleaned_data
        shown = PRESETS[data.get("shown_preset", DEFAULT_PRESET)].settings()
        changes = {name: data[name] for name in labels.SETTINGS if name in data and data[name] != shown[name]}
        return {"preset": data.get("preset", DEFAULT_PRESET), **changes}
