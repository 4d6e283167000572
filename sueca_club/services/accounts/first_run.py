"""The one-time link that makes the site's owner."""

from django.db import transaction
from django.utils.crypto import constant_time_compare

from sueca_club.access.rights import Actor
from sueca_club.exceptions import NotFound
from sueca_club.models import Club, Site, User
from sueca_club.models.fields import new_key
from sueca_club.queries.versions import site
from sueca_club.services.accounts.accounts import create_account
from sueca_club.services.clubs.clubs import create_club
from sueca_club.services.clubs.demo import create_demo_club


def needs_owner() -> bool:
    return not User.objects.filter(is_superuser=True).exists()


def first_run_key() -> str | None:
    """Return the link's key, or None once there is an owner. The key stays the same through restarts."""
    if not needs_owner():
        return None
    Site.objects.filter(pk=site().pk, first_run_key="").update(first_run_key=new_key())
    return site().first_run_key


def check_key(key: str) -> None:
    if not (key and needs_owner() and constant_time_compare(key, site().first_run_key)):
        raise NotFound


@transaction.atomic
def make_owner(key: str, username: str, password: str) -> User:
    """Use up the first-run key, and create the owner's account."""
    check_key(key)
    # Claimed by a conditional update, so that of two people with the link only one gets through.
    if not Site.objects.filter(first_run_key=key).update(first_run_key=""):
        raise NotFound
    return create_account(username, password, owns_site=True)


@transaction.atomic
def set_up_site(key: str, username: str, password: str, club_name: str, time_zone: str) -> tuple[User, Club]:
    """Create the owner and their first club. With no club name, that is the demo club."""
    user = make_owner(key, username, password)
    if club_name:
        return user, create_club(Actor(user), club_name, owner=user, time_zone=time_zone)
    return user, create_demo_club(owner=user)
