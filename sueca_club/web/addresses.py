"""The address that goes on cards and screens."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from sueca_club.queries.clubs.addresses import is_loopback, lan_addresses
from sueca_club.queries.versions import site


def address_for(request: HttpRequest) -> str:
    """The setting; or else the address in use, unless that is one that only this computer can reach."""
    if address := site().public_address:
        return address
    used = urlsplit(request.build_absolute_uri("/"))
    if is_loopback(used.hostname) and (found := lan_addresses()):
        return f"http://{found[0]}:{used.port or 80}"
    return f"{used.scheme}://{used.netloc}"


def link_to_send(request: HttpRequest, path: str) -> str:
    """A site that is open to this computer alone can only give a link that works here."""
    is_open = site().public_address or "*" in settings.ALLOWED_HOSTS
    return address_for(request) + path if is_open else request.build_absolute_uri(path)


def pad_link(address: str, key: str) -> str:
    """A browser never sends the fragment, so the key reaches no log and no referrer."""
    return f"{address}{reverse('pad')}#{key}"
