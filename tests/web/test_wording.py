from engine.errors import Code
from engine.formats import FORMATS
from engine.formats.base import OPTIONS
from engine.match import Ending
from engine.pairing.reasons import Why
from engine.pairing.swiss import Concession
from engine.rules import PRESETS, SETTINGS
from engine.tiebreaks import MEASURES
from sueca_club.wording import draws, errors, labels

CHOICES = {name: one.choices for name, one in (SETTINGS | OPTIONS).items() if one.choices}


def test_everything_that_the_engine_can_say_has_words():
    assert set(errors.MESSAGES) == set(Code)
    assert set(draws.CONCESSIONS) == set(Concession)
    assert {*draws.MOVED_DOWN, Why.LEVEL, Why.FIRST_ROUND} == set(Why)
    assert set(labels.MEASURE_HELP) == set(MEASURES) <= set(labels.MEASURES)
    assert (set(labels.FORMATS), set(labels.PRESETS), set(labels.ENDINGS)) == (
        set(FORMATS),
        set(PRESETS),
        set(Ending),
    )
    assert set(labels.SETTINGS) == set(SETTINGS)
    assert all(set(labels.CHOICES[name]) == set(kind) for name, kind in CHOICES.items())
