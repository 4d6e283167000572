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
        # Windows redirects output in a narrow encoding, and a club's name must not cost its owner the token.
        sys.stdout.reconfigure(errors="replace")
    try:
        # Left to Django, a bad setting is a traceback, or a list of commands without ours.
        settings.INSTALLED_APPS  # noqa: B018
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)
