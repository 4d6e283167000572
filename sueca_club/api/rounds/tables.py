"""One more table in a round that is being played."""

from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import find
from sueca_club.api.base import View, route
from sueca_club.api.scoring.sheets import SheetSerializer
from sueca_club.models import Match, Role, Round
from sueca_club.queries.scoring.sheets import sheet_of
from sueca_club.services.rounds import rounds


class TablesView(View):
    @route({201: SheetSerializer})
    def post(self, request: Request, id: int, number: int) -> Response:
        """Seat a late entry against whoever has the bye."""
        added = rounds.add_table(find(Round, self.by, Role.ORGANISER, stage=id, number=number).pk, self.by)
        return Response(SheetSerializer(sheet_of(find(Match, self.by, pk=added.pk))).data, 201)
