"""The languages on offer. The settings read this, so it cannot use Django's translations."""

import locale
import os

from django.core.exceptions import ImproperlyConfigured

# Each in its own words, so that a reader finds theirs on a page that they cannot read.
NAMES = {"pt": "Português", "pt-br": "Português do Brasil", "en": "English"}


def default_language(setting: str) -> str:
    """The setting, or else the computer's own language."""
    if setting:
        if (code := setting.strip().lower().replace("_", "-")) not in NAMES:
            raise ImproperlyConfigured(f"SUECA_LANGUAGE is not understood. It can be {', '.join(NAMES)}.")
        return code
    named = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of those, and spells its locale out: Portuguese_Brazil.
    system = (next(filter(None, named), None) or locale.setlocale(locale.LC_CTYPE)).lower()
    if not system.startswith(("pt", "portuguese")):
        return "en"
    return "pt-br" if "_br" in system or "-br" in system else "pt"
