"""System checks for settings that would leave the site insecure or unreachable."""

import re
from typing import Any

from django.conf import settings
from django.core.checks import Error, Tags, register
from django.core.checks.security.base import check_secret_key
from django.utils.translation import gettext as _

KEY_COMMAND = 'python3 -c "import secrets; print(secrets.token_urlsafe(50))"'


@register(Tags.security)
def check_server_secret_key(**kwargs: Any) -> list[Error]:
    # The key in the data folder will not do: each host, and each new container, would make its own.
    if not settings.HTTPS_HOST or (settings.GIVEN_SECRET_KEY and not check_secret_key(None)):
        return []
    detail = _("With SUECA_HTTPS_HOST set, SUECA_SECRET_KEY must be 50 or more random characters.")
    hint = _("Make one, and give it to every process: %(command)s") % {"command": KEY_COMMAND}
    return [Error(detail, hint=hint, id="sueca_club.E001")]


@register(Tags.security)
def check_allowed_hosts(**kwargs: Any) -> list[Error]:
    return [
        Error(
            _("SUECA_ALLOWED_HOSTS has “%(host)s”, which no request can match.") % {"host": host},
            hint=_("Give each name alone, such as sueca.example.org, with no http:// and no port."),
            id="sueca_club.E002",
        )
        for host in settings.ALLOWED_HOSTS
        if not re.fullmatch(r"\*|[a-z0-9.-]+|\[[0-9a-f:.]+\]", host.lower())
    ]
