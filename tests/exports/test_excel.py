import csv
from datetime import date
from decimal import Decimal
from io import BytesIO, StringIO
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from python_calamine import CalamineWorkbook

from sueca_club.exports.excel import Worksheet, as_csv, as_xlsx, escape_formula, one_line, unescape_formula


def column(*values):
    return Worksheet("Taça", ["Nome"], [{"Nome": value} for value in values])


def read_xlsx(content):
    return CalamineWorkbook.from_filelike(BytesIO(content)).get_sheet_by_index(0).to_python()


MIXED = Worksheet(
    "Taça",
    ["Nome", "Saldo", "Jóia", "Dia", "Nota"],
    [{"Nome": 'Zé; "o" Ás', "Saldo": -3, "Jóia": Decimal("7.50"), "Dia": date(2026, 3, 6)}],
)


def test_csv_has_a_bom_semicolons_decimal_commas_and_plain_negative_numbers():
    expected = '\ufeffNome;Saldo;Jóia;Dia;Nota\r\n"Zé; ""o"" Ás";-3;7,50;2026-03-06;\r\n'
    assert as_csv(MIXED) == expected.encode()


def test_xlsx_has_real_numbers_and_dates():
    assert read_xlsx(as_xlsx([MIXED]))[1] == ['Zé; "o" Ás', -3, 7.5, date(2026, 3, 6), ""]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        *((text, f"'{text}") for text in ("=1+1", "+351 912", "-Ases-", "@Zé", "\uff1d1+1", "'=1")),
        *((text, f"'{text}") for text in ("4-2", "007", "1/2", "1e5", "25 de Abril", "Março 3", "FALSO")),
        *((text, text) for text in ("4 Ases", "Maio", "Ana & Rui", "'Tá bem", "4–2, 1–4", "Vila-Chã")),
        ("\t=1", "'=1"),
        ("\r\n @x", "'@x"),
        ("\x01=1", "'=1"),
        ("a\r=1", "a =1"),
        ("a,=1", "a,'=1"),
    ],
)
def test_csv_marks_only_the_text_that_excel_would_change(text, cell):
    assert escape_formula(text) == cell


def test_xlsx_keeps_formulas_errors_and_escapes_as_text():
    texts = ["=1+1", "+1", "-1", "@x", "#N/A", "4-2", "_x0041_"]
    content = as_xlsx([column(*texts, "\t=2", "a\x01\ufffeb")])
    assert [row[0] for row in read_xlsx(content)[1:]] == [*texts, "=2", "ab"]
    assert b"<f>" not in ZipFile(BytesIO(content)).read("xl/worksheets/sheet1.xml")
    assert load_workbook(BytesIO(content)).active["A2"].quotePrefix


def test_sheet_names_are_ones_that_excel_takes():
    titles = ["A/B: [1]?", "'a b 1'", "***", "History", "x" * 40, "X" * 35, "🂡" * 20]
    names = load_workbook(BytesIO(as_xlsx([Worksheet(title, ["a"], []) for title in titles]))).sheetnames
    assert names == ["A B 1", "a b 1 (2)", "(2)", "History (2)", "x" * 31, "X" * 26 + " (2)", "🂡" * 15]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.text() | st.text("=+-@'\",;\t\r\n 1a_x"), min_size=8, max_size=20))
def test_any_text_comes_back_from_both_files(texts):
    sheet = Worksheet("t", ["n", "text"], [{"n": 1, "text": text} for text in texts])
    cells = [row[1] for row in csv.reader(StringIO(as_csv(sheet).decode("utf-8-sig")), delimiter=";")][1:]
    assert not any(cell.startswith(tuple("=+-@\t\r")) for cell in cells)
    assert list(map(unescape_formula, cells)) == list(map(one_line, texts))
    assert [row[1] for row in read_xlsx(as_xlsx([sheet]))[1:]] == list(map(one_line, texts))
