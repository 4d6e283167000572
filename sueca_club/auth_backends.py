"""Password sign-in, with a lock-out after too many wrong attempts."""

from typing import Any

from axes.backends import AxesBackend
from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from sueca_club.exceptions import TooMany
from sueca_club.middleware import refuse_request


class ThrottledBackend(AxesBackend):
    """Check the lock-out and then the password. With one backend, `login` need not be told which to use."""

    def authenticate(self, *args: Any, **credentials: Any) -> Any:
        super().authenticate(*args, **credentials)
        return ModelBackend().authenticate(*args, **credentials)


def locked_out(request: HttpRequest, *args: Any) -> HttpResponse:
    """Answer a sign-in attempt that django-axes has locked out."""
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    detail = _("Too many wrong passwords for this account. Try again in %(minutes)d minutes.")
    return refuse_request(request, TooMany(seconds, "locked_out", detail % {"minutes": seconds // 60}))
