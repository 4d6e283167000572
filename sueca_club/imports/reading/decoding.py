"""Bytes to text.

A general detector has too little to go on in a short list of names, so the few encodings that spreadsheets
write are tried and judged by how Portuguese the outcome looks.
"""

import codecs
import re
from contextlib import suppress

from django.utils.translation import gettext as _

from sueca_club.exceptions import Invalid
from sueca_club.imports.lists import fault

# UTF-32 comes first, because its mark begins like that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)". The first wins a tie.
_LEGACY = ("cp1252", "mac_roman", "cp850")
_SAMPLE = 100_000

_USUAL, _FOREIGN = "áàâãçéêíóôõú", "äåæèëìîïñòöøùûüÿœšž"
_LOWER, _UPPER = _USUAL + _FOREIGN, (_USUAL + _FOREIGN).upper()
_SIGNS = "\xa0ºª°€«»“”\u2018’–—…•·\xb4"
_UNUSUAL = re.compile(
    f"[{_FOREIGN}{_FOREIGN.upper()}ß£§©®™½×]|(?<=[a-z])(?!’)[{_SIGNS[1:]}](?=[a-z])|[çÇ]\\b"
    "|\\b[çÇêãõ]|(?<=[a-z])à|á[ao]|[ŸŽÅ]|(?<=[A-Za-z])«|(?<=\\bM)»"
    f"|(?<=[A-Za-z])[–—](?![^;,\t\r\n])"
    f"|(?<=[a-z{_LOWER}])[{_UPPER}]|[{_LOWER}](?=[A-Z])|(?<=[A-Z]{{2}})[{_LOWER}]"
    f"|(?<=[A-Za-z])[{_UPPER}](?=[a-z])|(?<=[a-z]{{2}})[°•·“«]|(?<![A-Za-z])[”»](?=[A-Za-z])"
)
# Signs that no list holds, a run of accents as another alphabet leaves, and UTF-8 taken for Windows-1252.
_GARBLED = re.compile(
    f"[^\0-\x7f{_LOWER}{_UPPER}{_SIGNS}ß£§©®™½×]|[{_LOWER}{_UPPER}]{{4}}|[ÃÂ][£§©ªº\xb4]|â€"
)
_CONTROL = re.compile("[\0-\x08\x0e-\x19]")


def decode(data: bytes) -> str:
    text = _unicode(data)
    sample = data[:_SAMPLE].decode("latin-1") if text is None else text[:_SAMPLE]
    # A stray one is left by some exports. A picture or an archive is full of them.
    if len(_CONTROL.findall(sample)) > len(sample) // 30:
        raise unreadable()
    return _legacy(data) if text is None else text


def unreadable() -> Invalid:
    detail = _("This file is damaged, or is not text, CSV, xlsx, xls or ods. Save it again as one of those.")
    return Invalid("unreadable_file", detail)


def _unicode(data: bytes) -> str | None:
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and data.count(0) > len(data) // 4:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    with suppress(UnicodeDecodeError):
        return data.decode(encoding).rstrip("\0")
    return None


def _legacy(data: bytes) -> str:
    def oddness(encoding: str) -> int:
        sample = data[:_SAMPLE].decode(encoding, "replace")
        # A Mac's "Luís" is "Lu’s" on Windows, where "Joe’s" is fine. Only the line ends tell them apart.
        apostrophes = 0 if "\n" in sample else len(re.findall("[a-z]’[a-z].*?\r", sample[:1000]))
        return 3 * len(_GARBLED.findall(sample)) + len(_UNUSUAL.findall(sample)) + apostrophes

    text = data.decode(min(_LEGACY, key=oddness), "replace")
    if garbled := _GARBLED.search(text):
        line = len(re.findall("\r\n?|\n", text[: garbled.start()])) + 1
        cause = _("Its accents cannot be read for certain. Save the file as “CSV UTF-8” or as xlsx.")
        raise fault("unknown_encoding", line, cause)
    return text
