"""What the terminal says when the site starts, and the browser that it opens."""

import io
import os
import sys
import time
import webbrowser
from ipaddress import ip_address
from threading import Thread

import ifaddr
import segno

from sueca_club.runtime.server import answers


def lan_addresses() -> list[str]:
    """Likeliest first. Read from the network adapters, so that it works in a hall with no internet."""
    found = [
        ip_address(str(one.ip)) for adapter in ifaddr.get_adapters() for one in adapter.ips if one.is_IPv4
    ]
    usable = [str(one) for one in found if not (one.is_loopback or one.is_link_local)]
    # A computer is number 1 in the networks that it makes for virtual machines and containers.
    # Of the rest, home routers hand out 192.168, and VPNs mostly do not.
    return sorted(usable, key=lambda address: (address.endswith(".1"), not address.startswith("192.168.")))


def qr_code(text: str) -> str:
    drawn = io.StringIO()
    blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(text).terminal(out=drawn, compact=blocks, border=2)
    return drawn.getvalue()


def open_when_ready(url: str, port: int) -> None:
    # With no display, webbrowser would start a text browser in this very terminal.
    has_display = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    if has_display:
        Thread(target=_open, args=(url, port), daemon=True).start()


def _open(url: str, port: int) -> None:
    for _ in range(100):
        time.sleep(0.3)
        if answers(port):
            webbrowser.open(url)
            return
