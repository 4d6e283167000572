"""Making a tournament, and the settings of its stages."""

from dataclasses import asdict
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine import rules as engine_rules
from engine.formats import FORMATS
from engine.formats.base import MOST_GROUPS, MOST_ROUNDS
from engine.outcomes import MOST_POINTS
from engine.recipes import Recipe, ranking_for, recipes
from engine.rules import DEFAULT_PRESET, PRESETS, Rules, house_rules
from engine.standings import TIED
from engine.tiebreaks import MEASURES
from sueca_club.input_limits import MOST_ENTRIES
from sueca_club.models import Stage, Tournament
from sueca_club.refusals import Invalid
from sueca_club.services.stages import OPTIONS, StageSettings, settings_of
from sueca_club.web.forms.base import EditForm, Form, choices, date_field, name_field
from sueca_club.wording import labels, set_up

USUAL_PAIRS = 16
MOST_PAIRS = MOST_ENTRIES // 2
LEAST_MEASURES_SHOWN = 6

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


def _rounds_field() -> forms.IntegerField:
    hint = _("Empty: as many as suit the number of entries.")
    return forms.IntegerField(
        label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS, required=False, help_text=hint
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
    def told_rules(self) -> dict[str, Any]:
        data = self.cleaned_data
        shown = PRESETS[data.get("shown_preset", DEFAULT_PRESET)].settings()
        changes = {name: data[name] for name in labels.SETTINGS if name in data and data[name] != shown[name]}
        return {"preset": data.get("preset", DEFAULT_PRESET), **changes}


class NewTournamentForm(RulesForm):
    name = name_field(_("Name of the tournament"), autofocus=True)
    date = date_field(_("Date"))
    pairs = forms.IntegerField(
        label=_("About how many pairs?"), min_value=2, max_value=MOST_PAIRS, initial=USUAL_PAIRS
    )
    evenings = forms.IntegerField(label=_("How many evenings?"), min_value=1, max_value=365, initial=1)
    recipe = forms.ChoiceField(choices=choices(set_up.RECIPES), required=False)
    # Set once the organiser has chosen a format or gone on to the house rules. The choice then stays.
    picked = forms.BooleanField(required=False, widget=forms.HiddenInput)
    rounds = _rounds_field()
    auto_draw = forms.BooleanField(
        label=_("Draw and publish each round as soon as the last one ends"), required=False
    )

    def _answers(self) -> tuple[list[Recipe], Rules]:
        """By the answers so far, which need not be complete."""
        if not self.is_bound:
            return recipes(USUAL_PAIRS, 1, Rules()), Rules()
        self.errors  # noqa: B018 - fills cleaned_data
        changes = self.told_rules
        rules = house_rules(changes.pop("preset"), changes)
        data = self.cleaned_data
        return recipes(
            data.get("pairs", USUAL_PAIRS), data.get("evenings", 1), rules, data.get("rounds")
        ), rules

    def check_choice(self) -> None:
        """Refuse a format or a number of rounds that would otherwise be dropped in silence."""
        ready, _rules = self._answers()
        chosen = self._chosen(ready)
        if self.cleaned_data["recipe"] not in ("", chosen.name):
            raise Invalid(
                "no_such_recipe", gettext("That format does not fit so many pairs. Choose another.")
            )
        if self.cleaned_data["rounds"] and "rounds" not in chosen.steps[0].format.options:
            detail = gettext("“%(format)s” sets its own number of rounds. Leave this empty.")
            raise Invalid("rounds_unused", detail % {"format": set_up.RECIPES[chosen.name]}, "rounds")

    @property
    def offers(self) -> list[dict[str, Any]]:
        ready, _rules = self._answers()
        chosen = self._chosen(ready)
        return [
            {
                "name": recipe.name,
                "title": set_up.RECIPES[recipe.name],
                "about": set_up.about(recipe),
                "timing": set_up.timing(recipe),
                "chosen": recipe is chosen,
            }
            for recipe in ready
        ]

    def _chosen(self, ready: list[Recipe]) -> Recipe:
        return next((recipe for recipe in ready if recipe.name == self.data.get("recipe")), ready[0])

    def stages(self) -> list[StageSettings]:
        ready, rules = self._answers()
        stages: list[dict[str, Any]] = []
        for step in self._chosen(ready).steps:
            rank_by, points = ranking_for(step, rules)
            takes = step.qualifiers
            options = asdict(step.options)
            stages.append(
                {
                    "format": step.format.name,
                    "rules": self.told_rules,
                    "rank_by": list(rank_by),
                    "points": asdict(points),
                    "qualifiers": takes and {"stage": takes.stage, "places": [takes.first, takes.last]},
                    "auto_draw": self.cleaned_data["auto_draw"],
                    **{name: options[name] for name in step.format.options},
                }
            )
        return cast(list[StageSettings], stages)


class TournamentForm(EditForm):
    name = name_field(_("Name of the tournament"))
    date = date_field(_("Date"))


def _measure_choices() -> list[tuple[Any, Any]]:
    names = [name for name, measure in MEASURES.items() if not measure.bracket_only]
    return [
        ("", "–"),
        (gettext("Over the whole stage"), [(name, labels.measure(name)) for name in names]),
        (gettext("Among those still level"), [(TIED + name, labels.measure(TIED + name)) for name in names]),
    ]


class StageForm(RulesForm):
    name = name_field(_("Name of the stage"), required=False)
    format = forms.ChoiceField(
        label=_("Format"), choices=choices(labels.FORMATS), widget=forms.Select({"data-format": True})
    )
    rounds = _rounds_field()
    groups = forms.IntegerField(label=_("Groups"), min_value=1, max_value=MOST_GROUPS)
    leavers = forms.ChoiceField(label=_("When an entry leaves"), choices=choices(labels.CHOICES["leavers"]))
    seeded = forms.BooleanField(
        label=_("Seeded, not by lot"),
        required=False,
        help_text=_(
            "By the places of the stage before, or by rating. A knockout by lot is drawn afresh each round."
        ),
    )
    double = forms.BooleanField(label=_("Everyone meets twice"), required=False)
    third_place = forms.BooleanField(label=_("A match for third place"), required=False)
    auto_draw = NewTournamentForm.base_fields["auto_draw"]
    source = forms.TypedChoiceField(label=_("Who plays"), coerce=int, empty_value=None, required=False)
    first_place = forms.IntegerField(label=_("From place"), min_value=1, max_value=MOST_PAIRS, required=False)
    last_place = forms.IntegerField(
        label=_("To place, in each group"), min_value=1, max_value=MOST_PAIRS, required=False
    )

    def __init__(self, data: Any, *, tournament: Tournament, stage: Stage | None = None) -> None:
        earlier = [one for one in tournament.stages.all() if stage is None or one.position < stage.position]
        super().__init__(data, initial=_stage_initial(stage or earlier[-1], is_new=stage is None))
        self.is_new = stage is None
        places_from = gettext("Places from stage %(position)d, %(name)s")
        self.fields["source"].choices = [  # type: ignore[attr-defined]
            ("", gettext("All entries")),
            *(
                (s.position, places_from % {"position": s.position, "name": labels.stage_name(s)})
                for s in earlier
            ),
        ]
        self.source_fields = self.group(("source", "first_place", "last_place")) if earlier else []
        for name, label in labels.TABLE_POINTS.items():
            self.fields[name] = forms.IntegerField(label=label, min_value=-MOST_POINTS, max_value=MOST_POINTS)
        measures = [
            name for name in self.initial["rank_by"] if not MEASURES[name.removeprefix(TIED)].bracket_only
        ]
        self.ranks = [f"rank{n}" for n in range(max(len(measures) + 1, LEAST_MEASURES_SHOWN))]
        self.initial.update(zip(self.ranks, measures, strict=False))
        for position, name in enumerate(self.ranks):
            label = gettext("Then by") if position else gettext("Rank by")
            self.fields[name] = forms.ChoiceField(label=label, choices=_measure_choices(), required=False)

    @property
    def option_fields(self) -> list[tuple[forms.BoundField, str]]:
        """Each with the formats that take it."""
        return [
            (self[name], " ".join(f.name for f in FORMATS.values() if name in f.options)) for name in OPTIONS
        ]

    @property
    def point_fields(self) -> list[forms.BoundField]:
        return self.group(labels.TABLE_POINTS)

    @property
    def rank_fields(self) -> list[forms.BoundField]:
        return self.group(self.ranks)

    def clean(self) -> None:
        data = self.cleaned_data
        for name in ("first_place", "last_place"):
            if data.get("source") and name in data and data[name] is None:
                self.add_error(name, self.fields[name].error_messages["required"])

    def settings(self) -> StageSettings:
        data = self.cleaned_data
        told = {
            **{
                name: data[name] for name in ("name", "format", "auto_draw", *FORMATS[data["format"]].options)
            },
            "rules": self.told_rules,
            "points": {name: data[name] for name in labels.TABLE_POINTS},
            "qualifiers": data["source"]
            and {"stage": data["source"], "places": [data["first_place"], data["last_place"]]},
        }
        # Left alone, the measures follow the format and the rules.
        if set(self.changed_data) & set(self.ranks):
            told["rank_by"] = [data[name] for name in self.ranks if data[name]]
        return cast(StageSettings, told)


def _stage_initial(stage: Stage, *, is_new: bool) -> dict[str, Any]:
    """A new stage starts as a knockout of the best of the last one."""
    told = {**settings_of(stage), **stage.points}
    if is_new:
        finals = {"format": "knockout", "name": "", "rank_by": [], **asdict(FORMATS["knockout"].defaults)}
        return told | finals | {"source": stage.position, "first_place": 1, "last_place": 4}
    return told | {"source": stage.source, "first_place": stage.first_place, "last_place": stage.last_place}
