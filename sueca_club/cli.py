"""The `sueca-club` command."""

import io
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "sueca_club.settings"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output is not UTF-8 on Windows. An unprintable name must not stop a token being shown.
        sys.stdout.reconfigure(errors="replace")
    try:
        # Load the settings now. For a bad one, Django would show a traceback or hide our commands.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)
