"""Clubs and their staff."""

from typing import Any

from django.urls import reverse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import clubs_seen_by, find, require_site_owner
from sueca_club.api.base import PAGING, Serializer, View, page_of, route
from sueca_club.api.inputs import short_text
from sueca_club.models import Club, Role
from sueca_club.models.fields import NAME_LENGTH
from sueca_club.models.limits import USERNAME_LENGTH
from sueca_club.services.accounts import accounts, invitations, passwords
from sueca_club.services.clubs import bins, clubs
from sueca_club.wording.club_words import USUAL, WORD_LENGTH


class WordsSerializer(Serializer):
    """The club's own words, for column heads and buttons. One that is left out or blank is the usual one."""

    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        return {
            key: serializers.CharField(max_length=WORD_LENGTH, required=False, allow_blank=True)
            for key in USUAL
        }


class ClubSerializer(Serializer):
    name = serializers.CharField(max_length=NAME_LENGTH)
    slug = serializers.SlugField(max_length=50, required=False)
    time_zone = serializers.CharField(max_length=64, required=False)
    public = serializers.BooleanField(required=False)
    rates_friendlies = serializers.BooleanField(required=False)
    shows_chances = serializers.BooleanField(required=False)
    words = WordsSerializer(required=False)


class RoleSerializer(Serializer):
    role = serializers.ChoiceField(Role.values)


class StaffSerializer(RoleSerializer):
    id = serializers.IntegerField(source="user_id", read_only=True)
    username = serializers.CharField(source="user.username", max_length=USERNAME_LENGTH)
    password = short_text(
        write_only=True, required=False, trim_whitespace=False, help_text="Makes a new account."
    )


class InvitationSerializer(RoleSerializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=NAME_LENGTH, allow_blank=True, default="")
    expires_at = serializers.DateTimeField(read_only=True)


class LinkSerializer(Serializer):
    link = serializers.URLField(help_text="For a browser. It works once, and is shown only now.")


class NewInvitationSerializer(InvitationSerializer, LinkSerializer):
    pass


class ClubsView(View):
    @route({200: page_of(ClubSerializer)}, parameters=PAGING)
    def get(self, request: Request) -> Response:
        """The public clubs, and the caller's own."""
        return self.page(clubs_seen_by(self.by), ClubSerializer)

    @route({201: ClubSerializer}, ClubSerializer)
    def post(self, request: Request) -> Response:
        """For the site's owner."""
        require_site_owner(self.by)
        club = clubs.create_club(self.by, owner=self.by.user, **self.read(ClubSerializer))
        return Response(ClubSerializer(club).data, 201)


class ClubView(View):
    @route({200: ClubSerializer})
    def get(self, request: Request, slug: str) -> Response:
        return Response(ClubSerializer(find(Club, self.by, slug=slug)).data)

    @route({200: ClubSerializer}, ClubSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """For the club's owners."""
        club = find(Club, self.by, Role.OWNER, slug=slug)
        club = clubs.change_club(club.pk, self.by, **self.read(ClubSerializer, partial=True))
        return Response(ClubSerializer(club).data)

    @route({204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """Put it in the bin, where only its owners see it."""
        bins.bin_club(find(Club, self.by, Role.OWNER, slug=slug).pk, self.by)
        return Response(status=204)


class StaffView(View):
    @route({200: page_of(StaffSerializer)}, parameters=PAGING)
    def get(self, request: Request, slug: str) -> Response:
        """For the club's owners."""
        club = find(Club, self.by, Role.OWNER, slug=slug)
        return self.page(club.memberships.select_related("user").order_by("pk"), StaffSerializer)

    @route({201: StaffSerializer}, StaffSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Make an account with a role. The site's owner can also name an account that exists."""
        club = find(Club, self.by, Role.OWNER, slug=slug)
        data = self.read(StaffSerializer)
        added = accounts.add_staff(
            club.pk, self.by, data["user"]["username"], Role(data["role"]), data.get("password")
        )
        return Response(StaffSerializer(added).data, 201)


class StaffMemberView(View):
    @route({200: StaffSerializer}, RoleSerializer)
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Change a role. A club always keeps an owner."""
        club = find(Club, self.by, Role.OWNER, slug=slug)
        accounts.set_role(club.pk, id, self.by, Role(self.read(RoleSerializer)["role"]))
        return Response(StaffSerializer(club.memberships.get(user=id)).data)

    @route({204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        accounts.set_role(find(Club, self.by, Role.OWNER, slug=slug).pk, id, self.by, None)
        return Response(status=204)


class PasswordLinkView(View):
    @route({201: LinkSerializer})
    def post(self, request: Request, slug: str, id: int) -> Response:
        """A link with which this account sets a new password. It lasts a day."""
        key = passwords.reset_key(find(Club, self.by, Role.OWNER, slug=slug).pk, self.by, id)
        return Response({"link": request.build_absolute_uri(reverse("new-password", args=[id, key]))}, 201)


class InvitationsView(View):
    @route({200: page_of(InvitationSerializer)}, parameters=PAGING)
    def get(self, request: Request, slug: str) -> Response:
        club = find(Club, self.by, Role.OWNER, slug=slug)
        return self.page(club.invitations.order_by("pk"), InvitationSerializer)

    @route({201: NewInvitationSerializer}, InvitationSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """A link that makes whoever opens it staff. It lasts a week."""
        club = find(Club, self.by, Role.OWNER, slug=slug)
        data = self.read(InvitationSerializer)
        made, key = invitations.invite(club.pk, self.by, Role(data["role"]), data["name"])
        link = request.build_absolute_uri(reverse("join", args=[key]))
        return Response({**InvitationSerializer(made).data, "link": link}, 201)


class InvitationView(View):
    @route({204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        invitations.revoke(find(Club, self.by, Role.OWNER, slug=slug).pk, self.by, id)
        return Response(status=204)
