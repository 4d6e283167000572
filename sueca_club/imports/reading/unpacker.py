"""A program of its own: a workbook on standard input, and its visible sheets as JSON on standard output.

calamine fills the whole rectangle between a sheet's corners, and aborts the process when it cannot, so two
cells in a file of 2 kB could stop the site. It imports nothing of ours, to start quickly.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO
from typing import Any

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

MAX_MEMORY = 400_000_000
TOO_LARGE, LOCKED = 3, 4


def _text(value: object) -> str:
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _sheets(data: bytes, most_rows: int, most_columns: int, most_letters: int) -> list[Any]:
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    sheets = []
    for index, about in enumerate(book.sheets_metadata):
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_index(index)
        if sheet.end is None:
            continue
        most_rows -= sheet.end[0] + 1
        if most_rows < 0 or sheet.end[1] >= most_columns:
            raise MemoryError
        rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
        most_letters -= sum(len(cell) for row in rows for cell in row)
        if most_letters < 0:
            raise MemoryError
        sheets.append([about.name, rows])
    return sheets


def main() -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, MAX_MEMORY)):
            # macOS may refuse. There, as on Windows, the caller's time limit is the guard.
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (most, most))
    try:
        sys.stdout.write(json.dumps(_sheets(sys.stdin.buffer.read(), *map(int, sys.argv[1:]))))
    except MemoryError:
        sys.exit(TOO_LARGE)
    except PasswordError:
        sys.exit(LOCKED)


if __name__ == "__main__":
    main()
