"""`sueca-club` with two more routes, which do the least that Django and DRF can.

The settings are the site's own. With `SUECA_BENCHMARK_NO_MIDDLEWARE` set, the middleware is taken out.
"""

import os
from typing import Any

import django
from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import connection, models
from django.http import HttpRequest, HttpResponse
from django.urls import path


def _add_baselines() -> None:
    # Imported late, once Django is set up.
    from rest_framework.request import Request
    from rest_framework.response import Response
    from rest_framework.views import APIView

    from sueca_club.urls import urlpatterns

    class Row(models.Model):
        value = models.IntegerField()

        class Meta:
            app_label = "baseline"

        def __str__(self) -> str:
            return str(self.value)

    class RowsView(APIView):
        authentication_classes = ()

        def post(self, request: Request) -> Response:
            sent: Any = request.data
            return Response({"id": Row._default_manager.create(value=sent["value"]).pk}, 201)

    def nothing(request: HttpRequest) -> HttpResponse:
        return HttpResponse("ok")

    with connection.schema_editor() as editor:
        editor.create_model(Row)
    # First, so that they pay nothing for the site's other routes.
    routes: list[Any] = urlpatterns
    routes[:0] = [path("bare/view/", nothing), path("bare/rows/", RowsView.as_view())]


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "sueca_club.settings"
    if os.environ.get("SUECA_BENCHMARK_NO_MIDDLEWARE"):
        settings.MIDDLEWARE = []
        settings.SILENCED_SYSTEM_CHECKS = ["admin.E408", "admin.E409", "admin.E410", "axes.W002"]
    django.setup()
    _add_baselines()
    execute_from_command_line()
