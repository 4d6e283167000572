"""`Authorization: Token …` for an account, and `Authorization: Entry …` for a private key."""

from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from sueca_club.access import Actor
from sueca_club.models import ApiToken, Entry, Match, User
from sueca_club.services.accounts import digest_of


class _Scheme(BaseAuthentication):
    keyword: str

    def actor(self, secret: str) -> Actor | None:
        raise NotImplementedError

    def authenticate(self, request: Request) -> tuple[User | None, Actor] | None:
        keyword, _space, secret = request.headers.get("Authorization", "").partition(" ")
        if keyword.lower() != self.keyword.lower():
            return None
        actor = self.actor(secret.strip()) if secret.isascii() and secret.isprintable() else None
        if actor is None:
            raise AuthenticationFailed(_("That token or key is not known. It may have been replaced."))
        return actor.user, actor

    def authenticate_header(self, request: Request) -> str:
        return self.keyword


class TokenAuthentication(_Scheme):
    keyword = "Token"

    def actor(self, secret: str) -> Actor | None:
        tokens = ApiToken.objects.filter(digest=digest_of(secret), user__is_active=True)
        token = tokens.select_related("user").first()
        return Actor(token.user) if token else None


class KeyAuthentication(_Scheme):
    keyword = "Entry"

    def actor(self, secret: str) -> Actor | None:
        if entry := Entry.objects.filter(key=secret, removed=False).select_related("tournament").first():
            return Actor(entry=entry)
        friendly = Match.objects.filter(key=secret).first()
        return Actor(friendly=friendly) if friendly else None
