"""The switch between languages."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from sueca_club.exceptions import NotFound
from sueca_club.locale.languages import NAMES
from sueca_club.web.page_context import Visit, page


@page(methods=("GET",))
def switch(visit: Visit, code: str) -> HttpResponse:
    """Set the language cookie. It is harmless, so a link does it and public pages need no CSRF cookie."""
    if code not in NAMES:
        raise NotFound
    to = visit.request.GET.get("next", "")
    response = redirect(to if to.startswith("/") and url_has_allowed_host_and_scheme(to, None) else "home")
    response.set_cookie(settings.LANGUAGE_COOKIE_NAME, code, timedelta(days=365), samesite="Lax")
    return response
