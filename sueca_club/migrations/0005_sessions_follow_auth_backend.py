"""Keep people signed in. A session names its authentication backend, whose module has a new name."""

from typing import Any

from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations

OLD, NEW = "sueca_club.gate.ThrottledBackend", "sueca_club.auth_backends.ThrottledBackend"


def rename_backend(apps: Any, schema_editor: Any) -> None:
    store = SessionStore()
    for session in apps.get_model("sessions", "Session").objects.using(schema_editor.connection.alias):
        data = store.decode(session.session_data)
        if data.get(BACKEND_SESSION_KEY) == OLD:
            session.session_data = store.encode(data | {BACKEND_SESSION_KEY: NEW})
            session.save()


class Migration(migrations.Migration):
    dependencies = [("sueca_club", "0004_remove_match_dispute"), ("sessions", "0001_initial")]
    operations = [migrations.RunPython(rename_backend, migrations.RunPython.noop)]
