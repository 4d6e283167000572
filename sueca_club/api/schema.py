"""What the OpenAPI schema cannot work out by itself."""

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema


class Schema(AutoSchema):
    def get_operation_id(self) -> str:
        return f"{self.method.lower()}{type(self.view).__name__.removesuffix('View')}"


class _Header(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "sueca_club.api.auth.TokenAuthentication"
    name = "Token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {
            "type": "apiKey",
            "in": "header",
            "name": "Authorization",
            "description": f"`{self.name} <secret>`",
        }


class _KeyHeader(_Header):  # type: ignore[no-untyped-call]
    target_class = "sueca_club.api.auth.KeyAuthentication"
    name = "Entry"


class _Session(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "sueca_club.api.auth.SessionAuthentication"
    name = "Session"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "apiKey", "in": "cookie", "name": "sessionid"}
