"""Why the site will not do something, in words fit for the person who asked."""

from django.utils.translation import gettext as _


class Refusal(Exception):
    status = 400

    def __init__(self, code: str, detail: str, field: str | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.field = field


class Invalid(Refusal):
    """The input is wrong in itself."""


class Conflict(Refusal):
    """The input does not fit how things stand."""

    status = 409


class NotSignedIn(Refusal):
    status = 401

    def __init__(self) -> None:
        super().__init__("not_authenticated", _("Sign in to do this."))


class Forbidden(Refusal):
    status = 403

    def __init__(self, detail: str = "") -> None:
        super().__init__("forbidden", detail or _("You do not have the right to do this."))


class NotFound(Refusal):
    """Also stands for what the caller may not know exists."""

    status = 404

    def __init__(self) -> None:
        super().__init__("not_found", _("There is nothing here."))
