"""The OpenAPI schema, and the page that browses it."""

from functools import cache
from typing import Any

from django.http import HttpResponse
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView
from rest_framework.request import Request


@cache
def _rendered(media_type: str) -> bytes | str:
    """Render the schema. It is cached, because that takes a second and it never changes while running."""
    renderer = {each.media_type: each for each in SchemaView().get_renderers()}[media_type]
    with translation.override("en"):
        schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
        return renderer.render(schema, renderer_context={})


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        media_type = request.accepted_renderer.media_type
        return HttpResponse(_rendered(media_type), media_type)


class DocsView(SpectacularSwaggerSplitView):
    url_name = "api-schema"
    template_name = "api_docs.html"
