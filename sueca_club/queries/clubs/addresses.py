"""This computer's addresses, and whether printed cards still lead to it."""

from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from sueca_club.models import Tournament
from sueca_club.queries.versions import site


def lan_addresses() -> list[str]:
    """Likeliest first. Read from the network adapters, so that it works in a hall with no internet."""
    found = [
        ip_address(str(one.ip)) for adapter in ifaddr.get_adapters() for one in adapter.ips if one.is_IPv4
    ]
    usable = [str(one) for one in found if not (one.is_loopback or one.is_link_local)]
    # A computer is number 1 in the networks that it makes for virtual machines and containers.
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
    """Whether an address names a place on a local network where this computer no longer is."""
    ip = _as_ip(urlsplit(address).hostname)
    return bool(ip and ip.is_private and not is_this_computer(str(ip)))


def cards_are_outdated(tournament: Tournament) -> bool:
    if not (printed := tournament.cards_address) or tournament.finished:
        return False
    return site().public_address not in ("", printed) or has_moved(printed)
