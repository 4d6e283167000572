"""The languages on offer. The settings read this, so it cannot use Django's translations."""

import locale
import os

from django.core.exceptions import ImproperlyConfigured

# Each is named in its own language, so that readers find theirs on a page that they cannot read.
NAMES = {"pt": "Português", "pt-br": "Português do Brasil", "en": "English"}


def default_language(setting: str) -> str:
    """Return the language that SUECA_LANGUAGE names, or else the computer's own."""
    if setting:
        if (code := setting.strip().lower().replace("_", "-")) not in NAMES:
            raise ImproperlyConfigured(f"SUECA_LANGUAGE is not understood. It can be {', '.join(NAMES)}.")
        return code
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of those, and spells its locale out: Portuguese_Brazil.
    system = (next(filter(None, variables), None) or locale.setlocale(locale.LC_CTYPE)).lower()
    if not system.startswith(("pt", "portuguese")):
        return "en"
    return "pt-br" if "_br" in system or "-br" in system else "pt"
