"""A club's tournaments, in and out of the bin."""

from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet

from sueca_club.models import Club, Round, Stage, Tournament

# A filter for matches. It lets friendlies through too, since they have no tournament.
OUT_OF_THE_BIN = Q(round__stage__tournament__binned_at__isnull=True)


def tournaments_of(club: Club) -> QuerySet[Tournament]:
    """Return the tournaments that are not in the bin: unfinished ones first, and then the newest."""
    return club.tournaments.filter(binned_at=None).order_by("finished", "-date", "-pk")


def binned_tournaments(club: Club) -> QuerySet[Tournament]:
    return club.tournaments.exclude(binned_at=None).order_by("-binned_at", "-pk")


def with_stages(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Prefetch each tournament's stages, annotated with how many rounds they have `published`."""
    published = Count("rounds", filter=Q(rounds__state__in=Round.PUBLIC))
    stages = Stage.objects.annotate(published=published).order_by("position")
    return tournaments.prefetch_related(Prefetch("stages", stages))


def with_unstarted(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Annotate `unstarted`, which tells a fresh copy from the edition that was played."""
    rounds = Round.objects.filter(stage__tournament=OuterRef("pk"), state__in=Round.PUBLIC)
    return tournaments.annotate(unstarted=~Exists(rounds))
