"""The site's address, as it is put on cards, screens and links."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from sueca_club.queries.clubs.addresses import is_loopback, lan_addresses
from sueca_club.queries.versions import site


def address_for(request: HttpRequest) -> str:
    """Return the public address if one is set, or else the request's, with a LAN host for a loopback one."""
    if address := site().public_address:
        return address
    used = urlsplit(request.build_absolute_uri("/"))
    if is_loopback(used.hostname) and (found := lan_addresses()):
        return f"http://{found[0]}:{used.port or 80}"
    return f"{used.scheme}://{used.netloc}"


def link_to_send(request: HttpRequest, path: str) -> str:
    """Return a full link to `path`. If the site is open to this computer alone, it works only here."""
    is_open = site().public_address or "*" in settings.ALLOWED_HOSTS
    return address_for(request) + path if is_open else request.build_absolute_uri(path)


def pad_link(address: str, key: str) -> str:
    """Return a link to the score pad. The key is in the fragment, so it reaches no log and no referrer."""
    return f"{address}{reverse('pad')}#{key}"
