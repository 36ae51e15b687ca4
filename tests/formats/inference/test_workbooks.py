"""Formulas, errors and OpenDocument files."""

import io
import zipfile
from datetime import datetime

import pytest
import xlsxwriter

import wekabridge as wb
from tests.formats.inference.test_saved_forms import as_workbook

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
)


def cell(value, more=""):
    if isinstance(value, str):
        return (
            f'<table:table-cell office:value-type="string" {more}><text:p>{value}</text:p></table:table-cell>'
        )
    return f'<table:table-cell office:value-type="float" office:value="{value}" {more}/>'


def as_ods(*rows, repeated=1):
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeated}">{r}</table:table-row>' for r in rows
    )
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        table = f'<office:spreadsheet><table:table table:name="s">{body}</table:table></office:spreadsheet>'
        body = f"<office:body>{table}</office:body>"
        book.writestr("content.xml", f"<office:document-content {SPACES}>{body}</office:document-content>")
    return stream.getvalue()


def with_formulas(*results):
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream) as book:
        book.add_worksheet("cover").write_formula(0, 0, "=1+1")
        sheet = book.add_worksheet("data")
        sheet.write_row(0, 0, ["x", "twice", "y"])
        for row, result in enumerate(results, 1):
            sheet.write_row(row, 0, [row + 0.5, None, "p"])
            sheet.write_formula(row, 1, f"=A{row + 1}*2", None, *([] if result is None else [result]))
    return stream.getvalue()


def test_an_ods_file_is_read_with_its_merged_cells(from_text):
    day = '<table:table-cell office:value-type="date" office:date-value="2024-01-31"/>'
    content = as_ods(
        cell("group") + cell("x") + cell("day") + cell("y"),
        cell("p", 'table:number-rows-spanned="2"') + cell(1.5) + day + cell("a"),
        "<table:covered-table-cell/>" + cell(3, 'table:formula="of:=[.B2]*2"') + day + cell("b"),
    )
    when = datetime(2024, 1, 31)
    assert from_text(content, "a.ods").data.rows() == [["p", 1.5, when, "a"], ["p", 3, when, "b"]]


def test_a_name_may_be_merged_from_the_row_above(from_text):
    spanning = cell("id", 'table:number-rows-spanned="2"')
    content = as_ods(spanning + cell("size"), "<table:covered-table-cell/>" + cell("w"), cell(7) + cell(1.5))
    assert from_text(content, "a.ods", header_row=2).data.names == ["id", "w"]


def test_an_ods_file_of_too_many_cells_is_refused(from_text):
    with pytest.raises(wb.FormatError, match="over 50,000,000 cells"):
        from_text(as_ods(cell(1, 'table:number-columns-repeated="1000"'), repeated=10**6), "a.ods")


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (as_workbook(d=[["x", "twice", "y"], [1.5, "=A2*2", "p"]]), "a.xlsx"),
        (with_formulas(None), "a.xlsx"),
        (
            as_ods(
                cell("x") + cell("twice") + cell("y"),
                cell(1.5) + '<table:table-cell table:formula="of:=[.A2]*2"/>' + cell("p"),
            ),
            "a.ods",
        ),
    ],
    ids=["no result", "0 for every result", "ods"],
)
def test_a_formula_with_no_saved_result_is_an_error_unless_it_is_left_out(from_text, content, name):
    with pytest.raises(wb.FormatError, match=":2: the formula in B2 has no saved result"):
        from_text(content, name)
    assert from_text(content, name, drop="twice").data.rows() == [[1.5, "p"]]


def test_a_last_column_or_row_of_unsaved_formulas_is_not_passed_over(from_text):
    for rows in ([["x", "y"], [1.5, "p", "=A2"]], [["x", "y"], [1.5, "p"], ["=A2", "=B2"]]):
        with pytest.raises(wb.FormatError, match="no saved result"):
            from_text(as_workbook(d=rows), "a.xlsx")


def test_saved_results_are_read_and_errors_are_noted(from_text):
    data, notes = from_text(with_formulas(3, 0, "#DIV/0!"), "a.xlsx")
    assert [row[1] for row in data.rows()] == [3, 0, None]
    assert "#DIV/0! in twice is missing." in notes
