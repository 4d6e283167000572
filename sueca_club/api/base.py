"""What every route shares: the caller, input, paging, ETags and previews."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from io import BytesIO
from typing import Any, TypeVar

from django.db.models import BigIntegerField, Manager, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotModified
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.exceptions import ParseError
from rest_framework.pagination import PageNumberPagination
from rest_framework.parsers import JSONParser
from rest_framework.renderers import JSONRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from sueca_club.access.rate_limits import count_request
from sueca_club.access.rights import VISITOR, Actor
from sueca_club.api.errors import ErrorSerializer
from sueca_club.api.inputs import LimitedList, validated
from sueca_club.exceptions import Invalid, NotFound, TooLarge
from sueca_club.models.limits import MAX_NUMBER
from sueca_club.queries import caching

F = TypeVar("F", bound=Callable[..., Any])
Serializer = serializers.Serializer[Any]

MAX_JSON_DEPTH = 16


def number(least: int = 1, most: int = MAX_NUMBER, **options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=least, max_value=most, **options)


def pair_of(child: serializers.Field[Any, Any, Any, Any], **options: Any) -> serializers.ListField:
    return LimitedList(child=child, min_length=2, max_length=2, **options)


def score(**options: Any) -> serializers.ListField:
    return pair_of(number(0, 100_000), **options)


class IdsField(serializers.ListField):
    """Records, shown by their ids."""

    child = serializers.IntegerField()

    def to_representation(self, data: Any) -> list[int]:
        return [record.pk for record in (data.all() if isinstance(data, Manager) else data)]


class _Pages(PageNumberPagination):
    page_size = 100
    page_size_query_param = "page_size"
    max_page_size = 1000


PAGING = [
    OpenApiParameter("page", int),
    OpenApiParameter("page_size", int, description=f"At most {_Pages.max_page_size}."),
]


@cache
def page_of(shape: type[Serializer]) -> Serializer:
    fields: dict[str, Any] = {
        "count": serializers.IntegerField(),
        "next": serializers.URLField(allow_null=True),
        "previous": serializers.URLField(allow_null=True),
        "results": shape(many=True),
    }
    return inline_serializer(f"{shape.__name__.removesuffix('Serializer')}Page", fields)


def route(
    responses: Mapping[Any, Any], request: type[Serializer] | None = None, parameters: Sequence[Any] = ()
) -> Callable[[F], F]:
    """Describe a method for the schema. Its docstring is the description."""
    return extend_schema(
        request=request, responses={**responses, "4XX": ErrorSerializer}, parameters=parameters
    )


def declared_length(request: HttpRequest) -> int:
    declared = str(request.META.get("CONTENT_LENGTH") or "")
    return int(declared) if declared.isdecimal() else 0


def _depth_is_within(value: Any, depth: int) -> bool:
    level = [value]
    for _depth in range(depth + 1):
        if not (nested := [one for one in level if isinstance(one, (dict, list))]):
            return True
        level = [inner for one in nested for inner in (one.values() if isinstance(one, dict) else one)]
    return False


def etag_of(version: str) -> str:
    return f'"{version}.{get_language()}"'


def _headers_for(version: str) -> dict[str, str]:
    return {"ETag": etag_of(version), "Cache-Control": "private, no-cache"}


class View(APIView):
    max_bytes = 1_000_000

    @property
    def by(self) -> Actor:
        auth: object = self.request.auth
        return auth if isinstance(auth, Actor) else VISITOR

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        try:
            super().initial(request, *args, **kwargs)
        finally:
            # Also when the token or key is wrong, which counts against the address.
            count_request(self.by, request.META.get("REMOTE_ADDR", ""), request.method)
        if any(isinstance(part, int) and part > BigIntegerField.MAX_BIGINT for part in kwargs.values()):
            raise NotFound

    def read(self, shape: type[Serializer], *, partial: bool = False) -> dict[str, Any]:
        try:
            data = self._body()
            if not _depth_is_within(data, MAX_JSON_DEPTH):
                raise RecursionError
            values = validated(shape(data=data, partial=partial))
            # Half a surrogate pair is valid JSON, but no database stores it.
            json.dumps(data, ensure_ascii=False).encode()
        except RecursionError as error:
            raise ParseError(
                _("JSON can be nested %(depth)d deep at most.") % {"depth": MAX_JSON_DEPTH}
            ) from error
        except UnicodeError as error:
            raise ParseError(_("The request is not JSON that can be stored.")) from error
        return values

    def _body(self) -> Any:
        request = self.request._request
        if declared_length(request) > self.max_bytes:
            raise TooLarge(self.max_bytes)
        if request.META.get("CONTENT_LENGTH") or "HTTP_TRANSFER_ENCODING" not in request.META:
            return self.request.data
        # Some clients send JSON in chunks, with no length, and Django would take that for an empty body.
        sent = request.META["wsgi.input"].read(self.max_bytes + 1)
        if len(sent) > self.max_bytes:
            raise TooLarge(self.max_bytes)
        return JSONParser().parse(BytesIO(sent))

    def flag(self, name: str) -> bool:
        value = self.request.query_params.get(name, "false").lower()
        if value not in ("true", "false", "1", "0"):
            raise Invalid("invalid", _("“%(name)s” must be true or false.") % {"name": name}, name)
        return value in ("true", "1")

    @property
    def set_aside(self) -> bool:
        """Whether the caller agrees to set aside a later match that has begun. A preview supposes so."""
        return self.flag("preview") or self.flag("set_aside")

    def page(self, rows: QuerySet[Any], shape: type[Serializer], **context: Any) -> Response:
        return self.page_with(rows, lambda found: shape(found, many=True, context=context).data)

    def page_with(self, rows: QuerySet[Any], show: Callable[[list[Any]], Any]) -> Response:
        """The page that was asked for, whose rows are shown together."""
        pages = _Pages()
        return pages.get_paginated_response(show(pages.paginate_queryset(rows, self.request, self) or []))

    def has_seen(self, version: str) -> bool:
        return etag_of(version) in self.request._request.META.get("HTTP_IF_NONE_MATCH", "")

    def unchanged(self, version: str) -> HttpResponseBase:
        return HttpResponseNotModified(headers=_headers_for(version))

    def versioned(self, version: str, body: Callable[[], Any]) -> HttpResponseBase:
        """Answer a poll that has seen this version without building the body."""
        if self.has_seen(version):
            return self.unchanged(version)
        return Response(body(), headers=_headers_for(version))

    def cached_reply(self, key: str, body: Callable[[], Any]) -> HttpResponse:
        """A long reply that is the same for all who may read it, written once for each key."""
        content = caching.cached(key, lambda: JSONRenderer().render(body()))
        return HttpResponse(content, JSONRenderer.media_type)

    def blamed_field(self) -> str | None:
        """The input that a broken rule points to, where the rule does not say."""
        return None

    def conflict_extras(self) -> dict[str, Any]:
        return {}
