"""The QR code that `serve` prints, and the browser that it opens on the first run."""

import io
import os
import sys
import time
import webbrowser
from threading import Thread

import segno

from sueca_club.runtime.server import is_listening


def qr_code(text: str) -> str:
    out = io.StringIO()
    has_block_characters = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(text).terminal(out=out, compact=has_block_characters, border=2)
    return out.getvalue()


def open_when_ready(url: str, host: str, port: int) -> None:
    # With no display, webbrowser would start a text browser in this very terminal.
    has_display = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    if has_display:
        Thread(target=_open, args=(url, host, port), daemon=True).start()


def _open(url: str, host: str, port: int) -> None:
    for _ in range(100):
        time.sleep(0.3)
        if is_listening(host, port):
            webbrowser.open(url)
            return
