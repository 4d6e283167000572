"""What the terminal says when the site starts, and the browser that it opens."""

import io
import os
import socket
import sys
import time
import webbrowser
from ipaddress import ip_address
from threading import Thread

import ifaddr
import segno


def lan_address() -> str | None:
    """Read from the network adapters, so that it works in a hall with no internet."""
    found = [
        ip_address(str(one.ip)) for adapter in ifaddr.get_adapters() for one in adapter.ips if one.is_IPv4
    ]
    usable = [str(one) for one in found if not (one.is_loopback or one.is_link_local)]
    # Home routers and phones' hotspots hand out 192.168; virtual machines and VPNs mostly use the rest.
    return min(usable, key=lambda address: not address.startswith("192.168."), default=None)


def qr_code(text: str) -> str:
    drawn = io.StringIO()
    blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(text).terminal(out=drawn, compact=blocks, border=2)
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
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                webbrowser.open(url)
                return
