"""The refusals that services raise, each with a code, a translated message and an HTTP status."""

from collections.abc import Mapping

from django.utils.translation import gettext as _


class Refusal(Exception):
    status = 400
    headers: Mapping[str, str] = {}

    def __init__(self, code: str, detail: str, field: str | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.field = field


class Invalid(Refusal):
    """The input is wrong in itself."""


class Conflict(Refusal):
    """The input is valid, but the present state does not allow it."""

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
    """The thing does not exist, or the caller may not know that it does."""

    status = 404

    def __init__(self, detail: str = "") -> None:
        super().__init__("not_found", detail or _("There is nothing here."))


class TooLarge(Refusal):
    status = 413

    def __init__(self, max_bytes: int) -> None:
        detail = _("That is too large. The limit is %(size)d MB.") % {"size": max_bytes // 1_000_000}
        super().__init__("too_large", detail)


class TooMany(Refusal):
    status = 429

    def __init__(self, seconds: int, code: str = "too_many_requests", detail: str = "") -> None:
        super().__init__(code, detail or _("Too many requests. Try again in a minute."))
        self.headers = {"Retry-After": str(seconds)}


class Unexpected(Refusal):
    """The site itself failed. As with any status from 500, a phone keeps its hand and sends it again."""

    status = 500

    def __init__(self) -> None:
        detail = _(
            "Something went wrong. What was saved before is safe; check the last change and try again."
        )
        super().__init__("server_error", detail)


class DiskFull(Refusal):
    status = 507

    def __init__(self) -> None:
        detail = _(
            "The disk is full, so nothing was saved. "
            "Free some space on the computer that runs the site, then try again."
        )
        super().__init__("disk_full", detail)
