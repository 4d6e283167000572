"""`Authorization: Token …` for an account, and `Authorization: Entry …` for a private key."""

from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from engine.scoring import Side
from sueca_club.access import Actor
from sueca_club.models import ApiToken, Entry, Match, User
from sueca_club.models.prepared import Prepared
from sueca_club.services.accounts import digest_of

_token = Prepared(
    lambda digest: ApiToken.objects.filter(digest=digest, user__is_active=True).select_related("user")
)
# Whatever else a view reads of the entry, its tournament or its club is fetched when it does.
_OF_TOURNAMENT = ("name", "finished", "confirmed_by", "version", "lone_results", "binned_at")
_OF_CLUB = ("time_zone", "words", "public")
_entry = Prepared(
    lambda key: (
        Entry.objects.filter(
            key=key, removed=False, tournament__binned_at=None, tournament__club__binned_at=None
        )
        .select_related("tournament__club")
        .only(
            "key",
            "status",
            *(f"tournament__{name}" for name in _OF_TOURNAMENT),
            *(f"tournament__club__{name}" for name in _OF_CLUB),
        )
    )
)
_friendly = Prepared(lambda key: Match.objects.filter(key=key, club__binned_at=None))


class _Scheme(BaseAuthentication):
    keyword: str

    def actor(self, secret: str, request: Request) -> Actor | None:
        raise NotImplementedError

    def authenticate(self, request: Request) -> tuple[User | None, Actor] | None:
        keyword, _space, secret = request._request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
        if keyword.lower() != self.keyword.lower():
            return None
        actor = self.actor(secret.strip(), request) if secret.isascii() and secret.isprintable() else None
        if actor is None:
            raise AuthenticationFailed(_("That token or key is not known. It may have been replaced."))
        return actor.user, actor

    def authenticate_header(self, request: Request) -> str:
        return self.keyword


class TokenAuthentication(_Scheme):
    keyword = "Token"

    def actor(self, secret: str, request: Request) -> Actor | None:
        token = _token.first(digest_of(secret))
        return Actor(token.user) if token else None


class KeyAuthentication(_Scheme):
    keyword = "Entry"

    def actor(self, secret: str, request: Request) -> Actor | None:
        if entry := _entry.first(secret):
            return Actor(entry=entry)
        friendly = _friendly.first(secret)
        side = next((side for side in Side if side == request.query_params.get("side")), None)
        return Actor(friendly=friendly, side=side) if friendly else None
