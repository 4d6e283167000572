"""The middleware that guards every request, whether it is for a page, REST or Django's admin."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from sueca_club.access.rights import VISITOR
from sueca_club.api import errors
from sueca_club.api.base import declared_length
from sueca_club.exceptions import Refusal, TooLarge
from sueca_club.services.accounts.first_run import needs_owner
from sueca_club.web.page_context import Visit, refuse

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class RequestGuardMiddleware:
    """Take the client's address from the proxy, limit the body's size, and set Content-Security-Policy."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if settings.HTTPS_HOST and (forwarded := request.META.get("HTTP_X_FORWARDED_FOR")):
            # The proxy writes the last address. Any before it are the client's own claim.
            request.META["REMOTE_ADDR"] = forwarded.rpartition(",")[2].strip()
        response = self.get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        """Refuse a body that is too large, before the CSRF check reads all of it, whoever sent it."""
        max_bytes = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if declared_length(request) <= max_bytes or errors.is_rest(request):
            return None
        if request.content_type == "multipart/form-data" and (request.user.is_superuser or needs_owner()):
            # It may be a backup, which has limits of its own.
            return None
        return refuse_request(request, TooLarge(max_bytes))


def refuse_request(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    """Answer a request that no view has seen: in JSON for REST, and otherwise with a page."""
    if errors.is_rest(request):
        return errors.json_refusal(refusal)
    return refuse(Visit(request, VISITOR), refusal)
