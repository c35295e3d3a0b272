import io
import zipfile

import pandas as pd
import pytest

from core.errors import InputError
from core.tables import Corrections, NeedsCorrection, read_table

SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f'xmlns="{SCHEMAS}/spreadsheetml/2006/main"'
LINKS = f"{SCHEMAS}/officeDocument/2006/relationships"
TABLE = [["x", "y"], [1, 1.234], [2, 5.678], [3, 9.125]]


def cell(place, value):
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
    if isinstance(value, pd.Timestamp):
        return f'<c r="{place}" t="d"><v>{value.isoformat()}</v></c>'
    return "" if value is None else f'<c r="{place}"><v>{value}</v></c>'


def workbook(extra="", **sheets):
    def links(*targets):
        items = (
            f'<Relationship Id="r{n}" Type="{LINKS}/{kind}" Target="{target}"/>'
            for n, (kind, target) in enumerate(targets)
        )
        space = f'xmlns="{SCHEMAS}/package/2006/relationships"'
        return f"<Relationships {space}>{''.join(items)}</Relationships>"

    names = (
        f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets)
    )
    parts = {
        "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
        "xl/_rels/workbook.xml.rels": links(*(("worksheet", f"{name}.xml") for name in sheets)),
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{LINKS}"><sheets>{"".join(names)}</sheets>'
        "</workbook>",
    }
    for name, rows in sheets.items():
        body = ""
        for r, row in enumerate(rows, 1):
            cells = "".join(cell(f"{chr(65 + c)}{r}", value) for c, value in enumerate(row))
            body += f'<row r="{r}">{cells}</row>'
        parts[f"xl/{name}.xml"] = (
            f"<worksheet {MAIN}><sheetData>{body}{extra}</sheetData></worksheet>"
        )
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, xml in parts.items():
            archive.writestr(path, xml)
    return data.getvalue()


def test_a_workbooks_own_numbers_are_never_ambiguous():
    table = read_table(workbook(Data=[*TABLE, [4, "n/a"]]), "misnamed.csv")
    assert table.frame["y"].dropna().tolist() == [1.234, 5.678, 9.125]
    assert table.notes == ()


def test_the_first_sheet_with_numbers_is_read_and_another_can_be_chosen():
    data = workbook(About=[["Read me"]], Data=TABLE, More=[["z"], [7], [8]], Blank=[])
    table = read_table(data, "f")
    assert (table.sheet, table.sheets) == ("Data", ("About", "Data", "More", "Blank"))
    assert read_table(data, "f", Corrections(sheet="More")).frame["z"].tolist() == [7, 8]
    for sheet in ("About", "Blank", "Absent"):
        with pytest.raises(NeedsCorrection) as refusal:
            read_table(data, "f", Corrections(sheet=sheet))
        assert refusal.value.sheets == table.sheets


def test_the_header_row_is_counted_as_the_spreadsheet_shows_it():
    rows = [[], [None, "Report"], [], *([None, *row] for row in TABLE), [], [None, "Source: us"]]
    table = read_table(workbook(Data=rows), "f")
    assert (table.header_row, table.frame.shape) == (4, (3, 2))


def test_dates_and_numbers_stored_as_text_are_read():
    day = pd.Timestamp("2024-02-01")
    frame = read_table(workbook(Data=[["day", "y"], [day, "2,5"], [day, 3]]), "f").frame
    assert frame.to_dict("list") == {"day": [day, day], "y": [2.5, 3]}


@pytest.mark.parametrize(
    "far",
    [
        '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>',
        '<row r="400000"><c s="0" r="KA400000"><v>1</v></c></row>',
        '<row r="900000"><c><v>1</v></c></row>',
    ],
)
def test_a_far_flung_cell_is_refused_before_the_sheet_is_loaded(far):
    with pytest.raises(InputError, match="stray cells"):
        read_table(workbook(far, Data=TABLE), "f")


def test_far_flung_formatting_is_harmless():
    data = workbook('<row r="1048576"><c r="XFD1048576" s="0"/></row>', Data=TABLE)
    assert len(read_table(data, "f").frame) == 3


def test_a_workbook_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr("core.tables.workbook.MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(InputError, match="unpacks"):
        read_table(workbook(" " * 10_000, Data=TABLE), "f")


def test_a_workbook_cut_short_is_refused_as_damaged():
    with pytest.raises(InputError, match="damaged"):
        read_table(workbook(Data=TABLE)[:300], "f")
