import doctest
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["rules.md", "ratings.md"])
def test_the_examples_on_a_page_give_what_it_says(page):
    outcome = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed
