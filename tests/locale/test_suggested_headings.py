"""A message that suggests a list's headings must suggest ones that the reader knows."""

import pytest
from django.utils import translation

from sueca_club.imports.reading.entry_lists import read_entries
from sueca_club.imports.reading.result_lists import read_results

UNCLEAR = "It is not clear what these columns are. Add a first line such as: "


@pytest.mark.parametrize("language", ["pt", "pt-br"])
@pytest.mark.parametrize(
    ("read", "headings", "line"),
    [
        (read_entries, "Team; Player 1; Player 2", "Os Ases; Ana; Rui"),
        (
            lambda text: read_results(text, on_card_points=False),
            "Round; Team A; Team B; Score A; Score B",
            "1; Os Ases; Os Reis; 4; 2",
        ),
    ],
)
def test_translated_headings_read_as_the_english_ones_do(language, read, headings, line):
    with translation.override(language):
        translated = translation.gettext(UNCLEAR + headings).partition(": ")[2]
    assert translated != headings
    assert read(f"{translated}\n{line}") == read(f"{headings}\n{line}")
