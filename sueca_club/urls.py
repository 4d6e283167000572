"""The root URLconf and the error handlers, which answer in JSON under /api/."""

import sys

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.utils.translation import gettext as _
from django.views import defaults

from sueca_club.api import errors
from sueca_club.exceptions import DiskFull, Invalid, NotFound, Unexpected
from sueca_club.queries import disk
from sueca_club.web.page_context import report_failure

urlpatterns = [
    path("api/v1/", include("sueca_club.api.urls")),
    path("admin/", admin.site.urls),
    path("", include("sueca_club.web.urls")),
]


def handler400(request: HttpRequest, exception: Exception) -> HttpResponse:
    # Django reports a session that could not be saved as a bad request.
    if disk.is_out_of_space(exception):
        return _disk_full(request)
    if errors.is_rest(request):
        detail = _("The request cannot be read, or names another host.")
        return errors.json_refusal(Invalid("bad_request", detail))
    return defaults.bad_request(request, exception)


def handler404(request: HttpRequest, exception: Exception) -> HttpResponse:
    if errors.is_rest(request):
        return errors.json_refusal(NotFound())
    return defaults.page_not_found(request, exception)


def handler500(request: HttpRequest) -> HttpResponse:
    """Answer a failure in a view or middleware. Django calls this while the exception is being handled."""
    if disk.is_out_of_space(sys.exception()):
        return _disk_full(request)
    return errors.json_refusal(Unexpected()) if errors.is_rest(request) else defaults.server_error(request)


def _disk_full(request: HttpRequest) -> HttpResponse:
    disk.note_failed_write()
    return errors.json_refusal(DiskFull()) if errors.is_rest(request) else report_failure(request, DiskFull())
