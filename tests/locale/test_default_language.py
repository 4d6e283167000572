import locale

import pytest
from django.core.exceptions import ImproperlyConfigured

from sueca_club.locale.languages import default_language


@pytest.mark.parametrize(
    ("variable", "windows", "language"),
    [
        ("pt_PT.UTF-8", "C", "pt"),
        ("pt_AO", "C", "pt"),
        ("pt_BR.UTF-8", "C", "pt-br"),
        ("fr_LU.UTF-8", "C", "en"),
        ("", "Portuguese_Brazil.1252", "pt-br"),
        ("", "Portuguese_Portugal.1252", "pt"),
        ("", "C", "en"),
    ],
)
def test_the_terminal_speaks_the_computers_language(monkeypatch, variable, windows, language):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variable)
    monkeypatch.setattr(locale, "setlocale", lambda category: windows)
    assert default_language("") == language


def test_the_setting_outranks_the_computer_and_must_be_a_language_on_offer():
    assert default_language("pt_BR") == "pt-br"
    with pytest.raises(ImproperlyConfigured, match="It can be pt, pt-br, en"):
        default_language("klingon")
