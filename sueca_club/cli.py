"""The `sueca-club` command."""

import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "sueca_club.settings"
    execute_from_command_line(sys.argv)
