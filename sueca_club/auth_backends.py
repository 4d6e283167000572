"""Signing in with a password, and the answer to too many wrong ones."""

from typing import Any

from axes.backends import AxesBackend
from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from sueca_club.exceptions import TooMany
from sueca_club.middleware import refuse_request


class ThrottledBackend(AxesBackend):
    """Both steps in one backend, so that `login` need never be told which."""

    def authenticate(self, *args: Any, **credentials: Any) -> Any:
        super().authenticate(*args, **credentials)
        return ModelBackend().authenticate(*args, **credentials)


def locked_out(request: HttpRequest, *more: Any) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    detail = _("Too many wrong passwords for this account. Try again in %(minutes)d minutes.")
    return refuse_request(request, TooMany(seconds, "locked_out", detail % {"minutes": seconds // 60}))
