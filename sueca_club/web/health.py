"""`/healthz`, which tells a monitor whether the database answers and the disk has room."""

from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse

from sueca_club.queries import disk


def health(request: HttpRequest) -> HttpResponse:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
        if disk.is_full():
            return HttpResponse("disk full", "text/plain", 503)
    except DatabaseError:
        return HttpResponse("database unavailable", "text/plain", 503)
    return HttpResponse("ok", "text/plain")
