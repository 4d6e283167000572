"""Caching a long public page, so that all its readers share one rendering.

In a full hall hands land faster than such a page can be built, so a copy is used for a few seconds, as long
as only scores have changed. A new round, or any other change, ends it at once.
"""

import gzip
import hashlib
from collections.abc import Callable
from copy import copy
from functools import partial
from math import ceil
from time import thread_time
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.cache import patch_vary_headers
from django.utils.translation import get_language

from sueca_club.access.rights import VISITOR
from sueca_club.models import Tournament
from sueca_club.queries import caching, versions
from sueca_club.queries.rounds.changeover import is_changing_rounds
from sueca_club.web.page_context import Visit, etag_of

# A shorter page is quick enough to build for each reader, and is never behind.
LONG_BYTES = 50_000
# A copy is kept until building it has taken this share of the time, so a slower computer builds fewer.
SHARE_OF_PROCESSOR = 0.01
# One slow build, such as the first, keeps a page for no longer than its length warrants.
BYTES_PER_SECOND = 7_000

# What the shared pages read from an address. Any other parameter, such as a social network's, is dropped.
PARAMETERS = ("after", "page")


class _Page(NamedTuple):
    # The hall's Wi-Fi is the next limit. The page holds no secret that its compressed length could give away.
    gzipped: bytes
    length: int
    seconds_to_build: float

    def lasts(self) -> float:
        if self.length < LONG_BYTES:
            return 0
        return min(self.seconds_to_build / SHARE_OF_PROCESSOR, self.length / BYTES_PER_SECOND)


def cached_page(
    visit: Visit,
    tournament: Tournament,
    version: str,
    template: str,
    context: Callable[[], dict[str, Any]],
    variant: str = "",
) -> HttpResponse:
    """Answer as `Visit.live` does, from a shared copy. The live part must be the same for every reader."""
    is_poll = visit.etag_seen is not None
    # A poll keeps only the live part. The rest of a page names the account, and shows its messages.
    is_personal = not is_poll and (visit.by.user or messages.get_messages(visit.request))
    if visit.etag_seen == etag_of(version) or is_personal:
        return visit.live(version, template, context)
    request = _without_unknown_parameters(visit.request)

    def render() -> _Page:
        began, anonymous = thread_time(), {"user": AnonymousUser(), "messages": ()}
        page = Visit(request, VISITOR, visit.club).live(version, template, lambda: context() | anonymous)
        return _Page(gzip.compress(page.content, compresslevel=3), len(page.content), thread_time() - began)

    address = hashlib.sha256(f"{variant} {request.get_full_path()}".encode()).hexdigest()
    key = f"timed-page.{address}.{get_language()}"
    layout = versions.of_layout(tournament, versions.epoch_in(version))
    # A whole hall waits for its new tables, which would share the processor with this page.
    wait = partial(is_changing_rounds, tournament.club_id)
    cached = caching.recent(
        key, version, render, _Page.lasts, layout=layout, for_poll=is_poll, is_bad_moment=wait
    )
    response = (
        HttpResponseNotModified()
        if visit.etag_seen == etag_of(cached.version)
        else _reply(request, cached.value)
    )
    if cached.version != version:
        # Whoever follows a stream has had its notice, and would not otherwise ask again.
        seconds_left = cached.lasts - cached.age if cached.layout == layout else 0
        response["Poll-Interval"] = max(1, ceil(seconds_left))
    return response


def _without_unknown_parameters(request: HttpRequest) -> HttpRequest:
    plain = copy(request)
    query = urlencode({name: request.GET[name] for name in PARAMETERS if name in request.GET})
    plain.META = request.META | {"QUERY_STRING": query}
    return plain


def _reply(request: HttpRequest, page: _Page) -> HttpResponse:
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        response = HttpResponse(page.gzipped, headers={"Content-Encoding": "gzip"})
    else:
        response = HttpResponse(gzip.decompress(page.gzipped))
    patch_vary_headers(response, ["Accept-Encoding"])
    return response
