"""Routes for the bin: restoring a tournament or a club, and deleting what is in it for good."""

from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import binned_clubs_of, find
from sueca_club.api.base import View, paged_route, route
from sueca_club.api.clubs.clubs import ClubSerializer
from sueca_club.api.tournaments.tournaments import TournamentSerializer
from sueca_club.models import Club, Role
from sueca_club.queries.tournaments.tournaments import binned_tournaments, with_stages
from sueca_club.services.clubs import bins


class TournamentRestoreView(View):
    @route({200: TournamentSerializer})
    def post(self, request: Request, id: int) -> Response:
        """Restore the tournament from the bin, as it was."""
        return Response(TournamentSerializer(bins.bin_tournament(id, self.by, binned=False)).data)


class ClubRestoreView(View):
    @route({200: ClubSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Restore the club from the bin, as it was. For its owners."""
        club = find(Club, self.by, Role.OWNER, slug=slug)
        return Response(ClubSerializer(bins.bin_club(club.pk, self.by, binned=False)).data)


class ClubBinView(View):
    @paged_route(TournamentSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """List the club's tournaments that are in the bin. For organisers."""
        club = find(Club, self.by, Role.ORGANISER, slug=slug)
        return self.page(with_stages(binned_tournaments(club)), TournamentSerializer)

    @route({204: None})
    def delete(self, request: Request, slug: str) -> Response:
        """Delete the club's binned tournaments for good. For owners."""
        bins.empty_bin(find(Club, self.by, Role.OWNER, slug=slug).pk, self.by)
        return Response(status=204)


class BinOfClubsView(View):
    @paged_route(ClubSerializer)
    def get(self, request: Request) -> Response:
        """List the clubs that the account owns and that are in the bin."""
        self.require_account()
        return self.page(binned_clubs_of(self.by), ClubSerializer)

    @route({204: None})
    def delete(self, request: Request) -> Response:
        """Delete the account's binned clubs for good."""
        self.require_account()
        bins.empty_bin_of_clubs(self.by)
        return Response(status=204)
