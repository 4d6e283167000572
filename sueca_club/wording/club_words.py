"""A club's own words for a game, a rubber and a bandeira.

They replace ours in column heads and on buttons alone. A sentence would have to agree with their gender.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from django.utils import timezone
from django.utils.functional import lazy
from django.utils.text import capfirst
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from sueca_club.models import Club

WORD_LENGTH = 20
USUAL: Mapping[str, StrOrPromise] = {
    "games": _("Games"),
    "rubber": _("Rubber"),
    "rubbers": _("Rubbers"),
    "bandeira": _("Bandeira"),
    "bandeiras": _("Bandeiras"),
}

_own: ContextVar[Mapping[str, str] | None] = ContextVar("club_words", default=None)


@contextmanager
def using_words_of(club: Club) -> Iterator[None]:
    """Use the club's own words and time zone inside the block."""
    token = _own.set(club.words)
    try:
        with timezone.override(club.zone):
            yield
    finally:
        _own.reset(token)


def _phrase(key: str, usual: StrOrPromise, pattern: StrOrPromise) -> str:
    own = (_own.get() or {}).get(key)
    return str(capfirst(pattern % {key: own})) if own else str(usual)


# A lazy string: the pattern filled with the club's own word, or the usual text if it has none.
phrase = lazy(_phrase, str)


def word(key: str) -> StrOrPromise:
    """Return the club's own word, or the usual one, as a lazy string."""
    return phrase(key, USUAL[key], f"%({key})s")


def rubber_number(number: int) -> str:
    return gettext("%(rubber)s %(number)d") % {"rubber": word("rubber"), "number": number}
