"""Error replies. Each is `{"code": …, "detail": …}`, with `fields` if the input was wrong."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework import serializers
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.response import Response

from engine.errors import RuleError
from sueca_club.exceptions import NotFound, Refusal
from sueca_club.wording.errors import refusal_for

# Messages about wrong input are cut to this length, because some of them quote it.
MAX_MESSAGE_LENGTH = 300


class FailureSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()


class ErrorSerializer(FailureSerializer):
    def get_fields(self) -> dict[str, serializers.Field[Any, Any, Any, Any]]:
        # It cannot be declared, because every serializer already has an attribute called `fields`.
        messages = serializers.ListField(child=serializers.CharField())
        return {**super().get_fields(), "fields": serializers.DictField(child=messages, required=False)}


def handle(error: Exception, context: Mapping[str, Any]) -> Response | None:
    """Turn a refusal into an error reply. This is DRF's exception handler."""
    fields: dict[str, list[str]] = {}
    headers: dict[str, str] = {}
    code: str
    if isinstance(error, RuleError | Refusal):
        refusal = refusal_for(error, context["view"].blamed_field())
        status, code, detail = refusal.status, refusal.code, refusal.detail
        headers = dict(refusal.headers)
        fields = {refusal.field: [detail]} if refusal.field else {}
    elif isinstance(error, ValidationError):
        for path, message in _messages(error.detail, ()):
            fields.setdefault(".".join(path) or "non_field_errors", []).append(message)
        status, code = 400, "invalid"
        detail = " ".join(f"{name}: {messages[0]}" for name, messages in list(fields.items())[:5])
    elif isinstance(error, APIException):
        status, code, detail = error.status_code, error.default_code, str(error.detail)
    else:
        return None
    body = {"code": code, "detail": detail, **({"fields": fields} if fields else {})}
    if status == 409:
        body |= context["view"].conflict_extras()
    return Response(body, status, headers={"WWW-Authenticate": "Token"} if status == 401 else headers)


def _messages(detail: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Flatten DRF's nested errors into messages, each with the path to its field."""
    if isinstance(detail, Mapping):
        for name, inner in detail.items():
            yield from _messages(inner, path if name == "non_field_errors" else (*path, str(name)))
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _messages(inner, path if isinstance(inner, str) else (*path, str(index)))
    else:
        yield path, Truncator(detail[: 2 * MAX_MESSAGE_LENGTH]).chars(MAX_MESSAGE_LENGTH)


def is_rest(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    return json_refusal(NotFound(_("There is no such route. Every route ends in a slash.")))


def json_refusal(refusal: Refusal) -> JsonResponse:
    """Return the error reply for a request that is refused before it reaches a view."""
    body = {"code": refusal.code, "detail": refusal.detail}
    return JsonResponse(body, status=refusal.status, headers=refusal.headers)
