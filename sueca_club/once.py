"""Every form acts once, however often it is sent, and a repeat gets the first one's answer.

A form is known by all that it sends. That includes its CSRF token, which Django masks afresh for each page,
or else the id that `once.js` keeps for a page through Back and reload.
"""

import hashlib
import time
from collections.abc import Callable
from datetime import timedelta
from http.cookies import SimpleCookie
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from sueca_club.models import FormReceipt
from sueca_club.queries import caching
from sueca_club.services import receipts
from sueca_club.web.visits import has_acted

# The first sending of a double click may never have reached the browser, so the second brings its cookies.
DOUBLE_CLICK = timedelta(seconds=5)
WAIT_SECONDS = 60
# Whole answers hold sessions and one-time links, so they stay out of the database and its backups.
ANSWER_SECONDS = 600
TOKEN, PAGE_ID = "csrfmiddlewaretoken", "page_id"


class ActOnce:
    """Stands outside the session and message middleware, so that it sees the cookies that they set."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if cookies := request.META.pop("once.cookies", None):
            response.cookies.update(cookies)
        if digest := request.META.pop("once.claimed", None):
            _settle_claim(digest, request, response)
        return response

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        if request.method != "POST" or request.path_info.startswith("/api/") or TOKEN not in request.POST:
            return None
        digest, began = _digest_of(request), timezone.now()
        deadline = time.monotonic() + WAIT_SECONDS
        while receipt := receipts.claim(digest):
            if receipt.location:
                return _repeat(receipt, request, is_late=began - receipt.sent_at > DOUBLE_CLICK)
            if time.monotonic() > deadline:
                messages.error(
                    request, _("This was sent before, and has not finished. Check whether it was done.")
                )
                return HttpResponseRedirect("/")
            time.sleep(0.05)
        request.META["once.claimed"] = digest
        return None


def _digest_of(request: HttpRequest) -> str:
    fields = [field for field in request.POST.lists() if field[0] != TOKEN or not request.POST.get(PAGE_ID)]
    files = []
    for name, file in request.FILES.items():
        files.append((name, hashlib.file_digest(file.file, "sha256").hexdigest()))  # type: ignore[union-attr, arg-type]
        file.seek(0)  # type: ignore[union-attr]
    # With the origin in it, another site cannot have a browser repeat a form, such as its own sign-in.
    sent = (request.headers.get("Origin"), request.get_full_path(), sorted(fields), sorted(files))
    return salted_hmac("form", repr(sent), algorithm="sha256").hexdigest()


def _settle_claim(digest: str, request: HttpRequest, response: HttpResponse) -> None:
    if not has_acted(response):
        receipts.release(digest)
        return
    caching.put(
        f"answer.{digest}", (response.status_code, response.content, response.cookies), ANSWER_SECONDS
    )
    receipts.complete(digest, response.get("Location", request.get_full_path()), request.user.pk)


def _repeat(receipt: FormReceipt, request: HttpRequest, *, is_late: bool) -> HttpResponse:
    answer: tuple[int, bytes, SimpleCookie] | None = caching.get(f"answer.{receipt.digest}")
    if answer and answer[0] == 200:
        return HttpResponse(answer[1], headers={"Cache-Control": "no-store"})
    if answer and not is_late:
        request.META["once.cookies"] = answer[2]
    else:
        messages.info(request, _("This was sent before, so it was not done again."))
    return HttpResponseRedirect(receipt.location)
