"""Gives the site of the environment an event with its earlier rounds played. Prints its ids."""

import os
import sys

import django

from benchmarks.standings import store_swiss_stage

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "sueca_club.settings"
    django.setup()
    # Imported late, once Django is set up.
    from sueca_club.models import Membership, Stage

    stage = Stage.objects.get(pk=store_swiss_stage(int(sys.argv[1]), int(sys.argv[2])).stage_id)
    Membership.objects.update(club=stage.tournament.club)
    print(stage.tournament_id, stage.pk)
