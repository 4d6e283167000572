"""One rendering of a long public page for all who follow it.

In a full hall hands land faster than such a page can be built, so a copy is used for a few seconds, as long
as only scores have changed. A new round, or any other change, ends it at once.
"""

import gzip
import hashlib
import re
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.http import HttpResponse, HttpResponseNotModified
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language

from sueca_club.access import VISITOR
from sueca_club.models import Tournament
from sueca_club.queries import caching, versions
from sueca_club.web.visits import Visit, etag_of

# A shorter page is quick enough to build for each reader, and is never behind.
LONG_BYTES = 50_000
# A page takes time to build in step with its length, and is kept in step with that.
BYTES_FOR_A_SECOND = 100_000

# Only parts/clock.html writes this: the quotes in a name are escaped.
_CLOCK = re.compile(rb'data-clock="(-?\d+)"')


def shared(
    visit: Visit,
    tournament: Tournament,
    version: str,
    template: str,
    context: Callable[[], dict[str, Any]],
    variant: str = "",
) -> HttpResponse:
    """`Visit.live`, for a page whose live part is the same for everyone who may see it at that address."""
    request, etag, is_poll = visit.request, etag_of(version), visit.etag_seen is not None
    # A poll keeps only the live part. The rest of a page names the account, and shows its messages.
    if visit.etag_seen == etag or (not is_poll and (visit.by.user or messages.get_messages(request))):
        return visit.live(version, template, context)

    def render() -> bytes:
        stranger = {"user": AnonymousUser(), "messages": ()}
        return (
            Visit(request, VISITOR, visit.club).live(version, template, lambda: context() | stranger).content
        )

    address = hashlib.sha256(f"{variant} {request.get_full_path()}".encode()).hexdigest()
    key = f"page.{address}.{get_language()}"
    epoch = versions.epoch()
    layout = versions.of_layout(tournament, epoch)
    copy = caching.recent(key, version, render, _lasts, layout=layout, known_epoch=epoch, for_poll=is_poll)
    if visit.etag_seen == etag_of(copy.version):
        return HttpResponseNotModified()
    response = HttpResponse(
        _CLOCK.sub(lambda left: b'data-clock="%d"' % (int(left[1]) - round(copy.age)), copy.value)
    )
    # The hall's Wi-Fi is the next limit. The page holds no secret that its compressed length could give away.
    if copy.lasts and "gzip" in request.headers.get("Accept-Encoding", ""):
        response.content = gzip.compress(response.content, compresslevel=1)
        response["Content-Encoding"] = "gzip"
    patch_vary_headers(response, ["Accept-Encoding"])
    return response


def _lasts(page: bytes) -> float:
    return len(page) / BYTES_FOR_A_SECOND if len(page) >= LONG_BYTES else 0
