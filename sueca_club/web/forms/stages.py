"""The form for a stage's settings."""

import re
from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.formats import FORMATS
from engine.formats.base import MAX_GROUPS, OPTIONS
from engine.outcomes import MAX_POINTS
from engine.standings import HEAD_TO_HEAD, TIED
from engine.tiebreaks import MEASURES
from sueca_club.models import Stage, Tournament
from sueca_club.models.limits import MAX_PAIRS
from sueca_club.services.tournaments.stages import StageSettings, settings_of
from sueca_club.web.forms.base import EditForm, name_field, number_field
from sueca_club.web.forms.rules import RulesForm, setting_field
from sueca_club.wording import labels

MIN_MEASURES_SHOWN = 6
_USUAL_MEASURES = ("points", HEAD_TO_HEAD, "game_difference", "games_won", "card_points", "buchholz")
_SOURCE_FIELDS = ("source", "first_place", "last_place")


def _measure_choices(in_use: list[str]) -> list[tuple[Any, Any]]:
    """Return the measures that clubs use and those of the stage, and then the others in two groups."""
    names = [name for name, measure in MEASURES.items() if not measure.bracket_only]
    first = list(dict.fromkeys([*_USUAL_MEASURES, *in_use]))

    def others(prefix: str) -> list[tuple[str, str]]:
        return [
            (prefix + name, labels.measure(prefix + name)) for name in names if prefix + name not in first
        ]

    return [
        ("", "–"),
        *((name, labels.measure(name)) for name in first),
        (gettext("Over the whole stage"), others("")),
        (gettext("Among those still level"), others(TIED)),
    ]


def _source_choice(stage: Stage) -> tuple[int, str]:
    label = gettext("From stage %(position)d, %(name)s")
    return stage.position, label % {"position": stage.position, "name": labels.stage_name(stage)}


class StageForm(EditForm, RulesForm):
    name = name_field(_("Name of the stage"), required=False)
    format = forms.ChoiceField(
        label=_("Format"), choices=labels.FORMATS, widget=forms.Select({"data-format": True})
    )
    source = forms.TypedChoiceField(label=_("Who plays"), coerce=int, empty_value=None, required=False)
    first_place = number_field(1, MAX_PAIRS, label=_("From place"), required=False)
    last_place = number_field(1, MAX_PAIRS, label=_("To place, in each group"), required=False)
    best_next = number_field(
        0,
        MAX_GROUPS,
        label=_("And the best of those placed next"),
        help_text=_("How many. Empty: none."),
        required=False,
    )
    losers_of = forms.RegexField(
        r"^[1-9]\d?([ ,;]+[1-9]\d?)*$",
        label=_("Or the losers of these rounds"),
        help_text=_(
            "For a consolation beside a knockout, such as “1” or “1 2”. The places are then not used."
        ),
        error_messages={"invalid": _("Type the numbers of the rounds, such as “1 2”.")},
        strip=True,
        required=False,
    )

    def __init__(self, data: Any, *, tournament: Tournament, stage: Stage | None = None) -> None:
        earlier = [other for other in tournament.stages.all() if not stage or other.position < stage.position]
        super().__init__(data, initial=_stage_initial(stage or earlier[-1], is_new=stage is None))
        self.fields.update({name: setting_field(name) for name in OPTIONS})
        # The field of each option, with the names of the formats that take it.
        self.option_fields = [
            (self[name], " ".join(f.name for f in FORMATS.values() if name in f.options)) for name in OPTIONS
        ]
        self.is_new = stage is None
        self.set_choices("source", [("", gettext("All entries")), *map(_source_choice, earlier)])
        if not any(other.plan.options.groups > 1 for other in earlier):
            del self.fields["best_next"]
        if not any(other.format_rules.can_have_consolation for other in earlier):
            del self.fields["losers_of"]
        self.source_fields = self.group((*_SOURCE_FIELDS, "best_next", "losers_of")) if earlier else []
        for name, label in labels.TABLE_POINTS.items():
            self.fields[name] = number_field(-MAX_POINTS, MAX_POINTS, label=label)
        self.point_fields = self.group(labels.TABLE_POINTS)
        rank_by = self.initial["rank_by"]
        measures = [name for name in rank_by if not MEASURES[name.removeprefix(TIED)].bracket_only]
        self.ranks = [f"rank{n}" for n in range(max(len(measures) + 1, MIN_MEASURES_SHOWN))]
        self.initial.update(zip(self.ranks, measures, strict=False))
        for position, name in enumerate(self.ranks):
            label = gettext("Then by") if position else gettext("Rank by")
            self.fields[name] = forms.ChoiceField(
                label=label, choices=_measure_choices(measures), required=False
            )
        self.rank_fields = self.group(self.ranks)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("losers_of") and not data.get("source"):
            self.add_error("source", gettext("Choose the knockout whose losers play."))
        for name in ("first_place", "last_place"):
            if data.get("source") and not data.get("losers_of") and name in data and data[name] is None:
                self.add_error(name, self.fields[name].error_messages["required"])

    def settings(self) -> StageSettings:
        data = self.cleaned_data
        plain = ("name", "format", "auto_draw", *FORMATS[data["format"]].options)
        if losers_of := data.get("losers_of"):
            takes: dict[str, Any] = {"losers_of": list(map(int, re.findall(r"\d+", losers_of)))}
        else:
            takes = {
                "places": [data["first_place"], data["last_place"]],
                "best_next": data.get("best_next") or 0,
            }
        settings = {
            **{name: data[name] for name in plain},
            "rules": self.rules_data,
            "points": {name: data[name] for name in labels.TABLE_POINTS},
            "qualifiers": data["source"] and {"stage": data["source"], **takes},
        }
        # Unless the organiser changed them, the measures follow the format and the rules.
        if set(self.changed_data) & set(self.ranks):
            settings["rank_by"] = [data[name] for name in self.ranks if data[name]]
        return settings


def _stage_initial(stage: Stage, *, is_new: bool) -> dict[str, Any]:
    """Return the form's initial values. A new stage is a knockout of `stage`'s best four, or its losers."""
    initial = {**settings_of(stage), **stage.points}
    if is_new:
        initial |= {"format": "knockout", "name": "", "rank_by": [], **asdict(FORMATS["knockout"].defaults)}
        takes = (
            {"losers_of": "1"}
            if stage.format_rules.can_have_consolation
            else {"first_place": 1, "last_place": 4}
        )
        initial |= {"source": stage.position, **takes}
    else:
        initial |= {name: getattr(stage, name) for name in _SOURCE_FIELDS}
        initial |= {"best_next": stage.best_next or None, "losers_of": " ".join(map(str, stage.losers_of))}
    if "second_final" not in FORMATS[initial["format"]].options:
        # Hidden until that format is chosen, and then shown with its default.
        initial["second_final"] = FORMATS["double_knockout"].defaults.second_final
    return initial
