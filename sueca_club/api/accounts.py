"""Tokens, and the caller's own details."""

from django.contrib.auth import authenticate, user_logged_in
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.api.base import PAGING, Serializer, View, page_of, route
from sueca_club.api.inputs import short_text
from sueca_club.exceptions import Forbidden, NotSignedIn
from sueca_club.models import Role, User
from sueca_club.models.fields import NAME_LENGTH
from sueca_club.models.limits import USERNAME_LENGTH
from sueca_club.queries.rounds.rounds import seated
from sueca_club.services.accounts import accounts


class SignInSerializer(Serializer):
    username = serializers.CharField(max_length=USERNAME_LENGTH)
    password = short_text(trim_whitespace=False)
    name = serializers.CharField(max_length=NAME_LENGTH, default="", allow_blank=True)


class TokenSerializer(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    created_at = serializers.DateTimeField()
    token = serializers.CharField(required=False, help_text="Shown only when it is made.")


class HeldRoleSerializer(Serializer):
    club = serializers.CharField(source="club.slug")
    role = serializers.ChoiceField(Role.values)


class MeSerializer(Serializer):
    username = serializers.CharField(allow_null=True)
    roles = HeldRoleSerializer(many=True)
    entry = serializers.IntegerField(allow_null=True)
    tournament = serializers.IntegerField(allow_null=True)
    match = serializers.IntegerField(allow_null=True, help_text="The key's next match to play, if any.")


class _AccountView(View):
    @property
    def account(self) -> User:
        if self.by.user is None:
            raise NotSignedIn if self.by.is_visitor else Forbidden
        return self.by.user


class TokensView(_AccountView):
    @route({200: page_of(TokenSerializer)}, parameters=PAGING)
    def get(self, request: Request) -> Response:
        """The account's tokens."""
        return self.page(self.account.tokens.order_by("pk"), TokenSerializer)

    @route({201: TokenSerializer}, SignInSerializer)
    def post(self, request: Request) -> Response:
        """Exchange a username and password for a token."""
        data = self.read(SignInSerializer)
        user = authenticate(request._request, username=data["username"], password=data["password"])
        if user is None:
            raise AuthenticationFailed(_("The username or the password is wrong."))
        # It clears the count of wrong passwords, as signing in at the desk does.
        user_logged_in.send(User, request=request._request, user=user)
        row, token = accounts.issue_token(user, data["name"])
        return Response({**TokenSerializer(row).data, "token": token}, 201)


class TokenView(_AccountView):
    @route({204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Revoke a token."""
        accounts.revoke_token(self.account, id)
        return Response(status=204)


class MeView(View):
    @route({200: MeSerializer})
    def get(self, request: Request) -> Response:
        """Whose token or key this is."""
        user, entry, match = self.by.user, self.by.entry, self.by.friendly
        if self.by.is_visitor:
            raise NotSignedIn
        if entry:
            waiting = seated(entry).filter(round__state="published", finished=False)
            match = waiting.order_by("round__stage__position", "round__number").first()
        told = {
            "username": user and user.username,
            "roles": user.memberships.select_related("club") if user else [],
            "entry": entry and entry.pk,
            "tournament": entry and entry.tournament_id,
            "match": match and match.pk,
        }
        return Response(MeSerializer(told).data)
