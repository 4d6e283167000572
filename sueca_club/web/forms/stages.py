"""The form for a stage's settings."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.formats import FORMATS
from engine.formats.base import OPTIONS
from engine.outcomes import MAX_POINTS
from engine.standings import TIED
from engine.tiebreaks import MEASURES
from sueca_club.models import Stage, Tournament
from sueca_club.models.limits import MAX_PAIRS
from sueca_club.services.tournaments.stages import StageSettings, settings_of
from sueca_club.web.forms.base import choices, name_field
from sueca_club.web.forms.rules import RulesForm, auto_draw_field, setting_field
from sueca_club.wording import labels

MIN_MEASURES_SHOWN = 6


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
    auto_draw = auto_draw_field()
    source = forms.TypedChoiceField(label=_("Who plays"), coerce=int, empty_value=None, required=False)
    first_place = forms.IntegerField(label=_("From place"), min_value=1, max_value=MAX_PAIRS, required=False)
    last_place = forms.IntegerField(
        label=_("To place, in each group"), min_value=1, max_value=MAX_PAIRS, required=False
    )

    def __init__(self, data: Any, *, tournament: Tournament, stage: Stage | None = None) -> None:
        earlier = [one for one in tournament.stages.all() if stage is None or one.position < stage.position]
        super().__init__(data, initial=_stage_initial(stage or earlier[-1], is_new=stage is None))
        self.fields.update({name: setting_field(name) for name in OPTIONS})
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
            self.fields[name] = forms.IntegerField(label=label, min_value=-MAX_POINTS, max_value=MAX_POINTS)
        measures = [
            name for name in self.initial["rank_by"] if not MEASURES[name.removeprefix(TIED)].bracket_only
        ]
        self.ranks = [f"rank{n}" for n in range(max(len(measures) + 1, MIN_MEASURES_SHOWN))]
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
            "rules": self.rules_data,
            "points": {name: data[name] for name in labels.TABLE_POINTS},
            "qualifiers": data["source"]
            and {"stage": data["source"], "places": [data["first_place"], data["last_place"]]},
        }
        # Left alone, the measures follow the format and the rules.
        if set(self.changed_data) & set(self.ranks):
            told["rank_by"] = [data[name] for name in self.ranks if data[name]]
        return told


def _stage_initial(stage: Stage, *, is_new: bool) -> dict[str, Any]:
    """A new stage starts as a knockout of the best of the last one."""
    told = {**settings_of(stage), **stage.points}
    if is_new:
        finals = {"format": "knockout", "name": "", "rank_by": [], **asdict(FORMATS["knockout"].defaults)}
        return told | finals | {"source": stage.position, "first_place": 1, "last_place": 4}
    return told | {"source": stage.source, "first_place": stage.first_place, "last_place": stage.last_place}
