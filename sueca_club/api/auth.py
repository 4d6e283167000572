"""Authentication: `Authorization: Token …` for an account, and `Authorization: Entry …` for a private key."""

from dataclasses import dataclass
from typing import Self

from django.contrib.auth import get_user
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from engine.scoring import Side
from sueca_club.access.rights import VISITOR, Actor, entries_with_keys, friendlies_with_keys
from sueca_club.models import ApiToken, User
from sueca_club.services.accounts.accounts import digest_of


class _HeaderAuthentication(BaseAuthentication):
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


class TokenAuthentication(_HeaderAuthentication):
    keyword = "Token"

    def actor(self, secret: str, request: Request) -> Actor | None:
        tokens = ApiToken.objects.filter(digest=digest_of(secret), user__is_active=True)
        token = tokens.select_related("user").first()
        return Actor(token.user) if token else None


class KeyAuthentication(_HeaderAuthentication):
    keyword = "Entry"

    def actor(self, secret: str, request: Request) -> Actor | None:
        entries = entries_with_keys().filter(key=secret)
        # A write reads the tournament for itself, under its lock.
        if request.method == "GET":
            entries = entries.select_related("tournament__club")
        if entry := entries.first():
            return Actor(entry=entry)
        friendly = friendlies_with_keys().filter(key=secret).first()
        side = next((side for side in Side if side == request.query_params.get("side")), None)
        return Actor(friendly=friendly, side=side) if friendly else None


class SessionAuthentication(BaseAuthentication):
    """Accepts a browser that is signed in. It has no CSRF check, so use it only on read-only routes."""

    def authenticate(self, request: Request) -> tuple[User, Actor] | None:
        user = get_user(request._request)
        return (user, Actor(user)) if isinstance(user, User) else None


@dataclass(frozen=True)
class Credentials:
    """A caller's header or session, kept so that an open stream can authenticate them again."""

    authorization: str = ""
    session_key: str | None = None

    @classmethod
    def of(cls, request: Request) -> Self:
        if isinstance(request.successful_authenticator, SessionAuthentication):
            return cls(session_key=request.session.session_key)
        return cls(request.META["HTTP_AUTHORIZATION"]) if request.successful_authenticator else cls()

    def actor(self) -> Actor | None:
        """Return whose credentials these are now, or None if they are no longer valid."""
        if self == Credentials():
            return VISITOR
        bare = HttpRequest()
        bare.META["HTTP_AUTHORIZATION"], bare.session = self.authorization, SessionStore(self.session_key)
        authenticators = [TokenAuthentication(), KeyAuthentication(), SessionAuthentication()]
        try:
            found: object = Request(bare, authenticators=authenticators).auth
        except AuthenticationFailed:
            return None
        return found if isinstance(found, Actor) else None
