"""This computer's addresses, and whether printed cards still lead to it."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from sueca_club.models import Tournament
from sueca_club.queries.versions import site


def lan_addresses() -> list[str]:
    """Return this computer's network addresses, likeliest first. Asking its adapters needs no internet."""
    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    found = [ip_address(str(ip.ip)) for ip in ips]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    # A computer's address ends in .1 in the networks that it makes for virtual machines and containers.
    # Of the rest, home routers hand out 192.168, and VPNs mostly do not.
    return sorted(usable, key=lambda address: (address.endswith(".1"), not address.startswith("192.168.")))


def _as_ip(host: str | None) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host or "")
    except ValueError:
        return None


def is_loopback(host: str | None) -> bool:
    ip = _as_ip(host)
    return ip.is_loopback if ip else host == "localhost"


def is_this_computer(ip: str) -> bool:
    return is_loopback(ip) or ip in lan_addresses()


def has_moved(address: str) -> bool:
    """Return whether a URL points to a local network address that this computer no longer has."""
    ip = _as_ip(urlsplit(address).hostname)
    return bool(ip and ip.is_private and not is_this_computer(str(ip)))


def cards_are_outdated(tournament: Tournament) -> bool:
    if not (printed := tournament.cards_address) or tournament.finished:
        return False
    return site().public_address not in ("", printed) or has_moved(printed)
