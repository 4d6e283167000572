"""Workbooks as three other libraries write them. A sheet is a list of rows."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P


def _saved(save):
    out = BytesIO()
    save(out)
    return out.getvalue()


def xlsx(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    return _saved(book.save)


def xls(**sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for line, row in enumerate(rows):
            for column, value in enumerate(row):
                sheet.write(line, column, value)
    return _saved(book.save)


def ods(**sheets):
    book = OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(table := Table(name=name))
        for row in rows:
            table.addElement(line := TableRow())
            for value in row or [""]:
                kind = (
                    {"valuetype": "float", "value": value}
                    if isinstance(value, int)
                    else {"valuetype": "string"}
                )
                line.addElement(cell := TableCell(**kind))
                cell.addElement(P(text=str(value)))
    return _saved(book.write)


def edited(workbook, old, new):
    """Return a workbook with some of its markup replaced."""
    out = BytesIO()
    with ZipFile(BytesIO(workbook)) as before, ZipFile(out, "w", ZIP_DEFLATED) as after:
        parts = {name: before.read(name) for name in before.namelist()}
        assert any(old in part for part in parts.values())
        for name, part in parts.items():
            after.writestr(name, part.replace(old, new))
    return out.getvalue()
