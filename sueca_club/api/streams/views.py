"""The routes that open streams. They check the caller as any route does, and hand over to the server."""

from collections.abc import Iterable

from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request

from sueca_club.access.rights import find
from sueca_club.api.auth import Credentials, KeyAuthentication, SessionAuthentication, TokenAuthentication
from sueca_club.api.base import View, route
from sueca_club.api.scoring.matches import SIDE
from sueca_club.api.streams.pads import EntryStream, FriendlyStream
from sueca_club.api.streams.tournaments import TournamentStream
from sueca_club.exceptions import Forbidden, NotSignedIn, TooMany
from sueca_club.live.hub import HEARTBEAT_SECONDS
from sueca_club.live.streams import SCOPE_KEY, Stream
from sueca_club.models import Role, Tournament

EVENT_STREAM = "text/event-stream"
_EVENT = {"type": "object", "properties": {"data": {"type": "string", "description": "One line of JSON."}}}
EVENTS = {(200, EVENT_STREAM): _EVENT}
SCREEN = OpenApiParameter("screen", bool, description="For a screen on the wall: never slowed by a crowd.")


class _StreamView(View):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> tuple[BaseRenderer, str]:
        """Refuse in JSON, also when only events were asked for."""
        return JSONRenderer(), JSONRenderer.media_type

    def open(self, stream: Stream) -> HttpResponseBase:
        take = self.request.META.get("asgi.scope", {}).get(SCOPE_KEY)
        events: Iterable[bytes] = ()
        if take is None:
            # A server that cannot keep it open gives the present state, and the client asks again.
            stream.opening_feed.refresh([stream])
            events = [stream.take_unsent()]
        elif self.request.method == "GET" and not take(stream):
            detail = _("The site has no room for more live connections. Poll instead, and try again later.")
            raise TooMany(6 * HEARTBEAT_SECONDS, "too_many_streams", detail)
        # A proxy that compresses or buffers the stream would hold its events back.
        headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
        return StreamingHttpResponse(events, content_type=EVENT_STREAM, headers=headers)


class PadEventsView(_StreamView):
    @route(EVENTS, parameters=[SIDE])
    def get(self, request: Request) -> HttpResponseBase:
        """For a key: its pad as server-sent events, each one line of JSON.

        The first is the whole reply of `pad/`, with its ETag as `version`, and so is each that has `owner`.
        A seat has `round`, `table` and `match` at the top level, and a new one comes ahead of its pad.
        A new place comes as `place` and `shared`, and a heartbeat as `version` alone.
        """
        by = self.by
        if by.entry:
            return self.open(EntryStream(by.entry))
        if by.friendly:
            return self.open(FriendlyStream(by.friendly, by.side))
        raise NotSignedIn if by.is_visitor else Forbidden


class TournamentEventsView(_StreamView):
    authentication_classes = [TokenAuthentication, KeyAuthentication, SessionAuthentication]

    @route(EVENTS, parameters=[SCREEN])
    def get(self, request: Request, id: int) -> HttpResponseBase:
        """Server-sent events that give the tournament's `version`, at once and whenever it changes.

        Fetch what you show of it at a random moment within `spread` seconds. A heartbeat has `version` alone.
        """
        tournament = find(Tournament, self.by, pk=id)
        prompt = self.flag("screen") or self.by.has(Role.SCORER, tournament.club_id)
        return self.open(TournamentStream(tournament, Credentials.of(request), prompt=prompt))
