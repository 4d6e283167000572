"""Middleware that makes every form act once, however often it is sent. A repeat gets the first answer.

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
from sueca_club.services.accounts import form_receipts
from sueca_club.web.page_context import has_acted

# The answer to the first of two clicks may never reach the browser, so the second answer repeats its cookies.
DOUBLE_CLICK = timedelta(seconds=5)
# A first request that has not finished by then may have died with its server.
MAX_WAIT = timedelta(seconds=60)
# Whole answers hold sessions and one-time links, so they stay out of the database and its backups.
ANSWER_SECONDS = 600
TOKEN, PAGE_ID = "csrfmiddlewaretoken", "page_id"


class SubmitOnceMiddleware:
    """List this before the session and message middleware, so that it sees the cookies that they set."""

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
        if not _needs_receipt(request):
            return None
        digest, began = _digest_of(request), timezone.now()
        while receipt := form_receipts.claim(digest):
            if receipt.location:
                return _answer_repeat(receipt, request, is_late=began - receipt.sent_at > DOUBLE_CLICK)
            if timezone.now() - min(began, receipt.sent_at) > MAX_WAIT:
                messages.error(
                    request, _("This was sent before, and has not finished. Check whether it was done.")
                )
                return HttpResponseRedirect("/")
            time.sleep(0.05)
        request.META["once.claimed"] = digest
        return None


def _needs_receipt(request: HttpRequest) -> bool:
    if request.method != "POST" or request.path_info.startswith("/api/") or TOKEN not in request.POST:
        return False
    # Signing out twice does no harm, but taking it for a repeat would leave someone signed in.
    return getattr(request.resolver_match, "url_name", None) != "logout"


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
    """Keep the answer for repeats if the form acted, and otherwise let the form be sent again."""
    # The admin turns people away with a plain redirect, to its sign-in page.
    turned_away = request.path_info.startswith("/admin/") and not request.user.is_staff
    if turned_away or not has_acted(response):
        form_receipts.release(digest)
        return
    caching.put(
        f"answer.{digest}", (response.status_code, response.content, response.cookies), ANSWER_SECONDS
    )
    form_receipts.complete(digest, response.get("Location", request.get_full_path()), request.user.pk)


def _answer_repeat(receipt: FormReceipt, request: HttpRequest, *, is_late: bool) -> HttpResponse:
    answer: tuple[int, bytes, SimpleCookie] | None = caching.get(f"answer.{receipt.digest}")
    if answer and answer[0] == 200:
        return HttpResponse(answer[1], headers={"Cache-Control": "no-store"})
    if answer and not is_late:
        request.META["once.cookies"] = answer[2]
    else:
        messages.info(request, _("This was sent before, so it was not done again."))
    return HttpResponseRedirect(receipt.location)
