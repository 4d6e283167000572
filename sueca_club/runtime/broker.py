"""The check that Redis answers at start-up, when a wrong address can still be put right."""

from django.conf import settings
from django.core.management import CommandError
from django.utils.translation import gettext as _
from redis import Redis, RedisError


def require_redis() -> None:
    try:
        with Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS) as client:
            client.ping()
    # TypeError and ValueError come from options in the address that the client does not know.
    except (RedisError, TypeError, ValueError) as error:
        detail = _("The Redis that REDIS_URL names cannot be used. Is it running, and is the address right?")
        raise CommandError(f"{detail}\n{error}") from error
