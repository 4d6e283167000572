"""Whoever was signed in before an upgrade stays signed in."""

from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.contrib.auth import BACKEND_SESSION_KEY
from django.db import connection

migration = import_module("sueca_club.migrations.0005_sessions_follow_auth_backend")


def test_a_session_that_names_the_released_backend_is_migrated(club, desk):
    session = desk.session
    session[BACKEND_SESSION_KEY] = "sueca_club.gate.ThrottledBackend"
    session.save()
    page = f"/desk/clubs/{club.slug}/"
    assert desk.get(page).status_code == 302
    migration.rename_backend(apps, SimpleNamespace(connection=connection))
    assert desk.get(page).status_code == 200
