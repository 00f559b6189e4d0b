"""Writes an Excel workbook: a zip file of XML parts.

The usual libraries either hold every cell as a Python object or spill to temporary files. A table of plain
values needs so little of the format that its rows are streamed into the archive here, a piece at a time.
No formula or link can arise, since nothing here writes one.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from xml.sax.saxutils import quoteattr

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algos.checks import InputError
from data.export.sheet import Sheet, concat, joined
from data.tables.grid import TEXT

LONGEST_TEXT = 32_767
XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f"{SCHEMAS}/spreadsheetml/2006/main"
RELATION = f"{SCHEMAS}/officeDocument/2006/relationships"
CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml"
# Style 1 is the text format, in which a cell stays text even when someone edits it. Style 2 is that in bold.
STYLES = (
    f'<styleSheet xmlns="{MAIN}"><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">'
    '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="3">'
    '<xf xfId="0"/><xf numFmtId="49" xfId="0" applyNumberFormat="1"/>'
    '<xf numFmtId="49" fontId="1" xfId="0" applyNumberFormat="1" applyFont="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)
ESCAPES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    "\r": "&#13;",
    r"_(x[[:xdigit:]]{4}_)": r"_x005F_\1",  # Excel would read it as a character's code.
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]": "\ufffd",  # XML cannot hold these.
}


def to_xlsx(sheets: Mapping[str, Sheet]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive:
        for path, xml in _package(list(sheets)).items():
            archive.writestr(path, XML + xml)
        for number, sheet in enumerate(sheets.values(), 1):
            with archive.open(f"xl/worksheets/sheet{number}.xml", "w") as part:
                part.writelines(_worksheet(sheet))
    return file.getvalue()


def _package(titles: list[str]) -> dict[str, str]:
    """The parts that list the sheets, by their paths."""
    parts = [(f"worksheets/sheet{n}.xml", "worksheet") for n in range(1, len(titles) + 1)]
    parts.append(("styles.xml", "styles"))
    types = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{CONTENT}.{kind}+xml"/>'
        for path, kind in [("workbook.xml", "sheet.main"), *parts]
    )
    allowed = [re.sub(r"[\[\]:*?/\\]", " ", title)[:31] for title in titles]
    sheets = "".join(
        f'<sheet name={quoteattr(title)} sheetId="{n}" r:id="rId{n}"/>' for n, title in enumerate(allowed, 1)
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{SCHEMAS}/package/2006/content-types">'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": _relations([("xl/workbook.xml", "officeDocument")]),
        "xl/_rels/workbook.xml.rels": _relations(parts),
        "xl/workbook.xml": f'<workbook xmlns="{MAIN}" xmlns:r="{RELATION}">'
        f"<sheets>{sheets}</sheets></workbook>",
        "xl/styles.xml": STYLES,
    }


def _relations(parts: list[tuple[str, str]]) -> str:
    items = "".join(
        f'<Relationship Id="rId{n}" Type="{RELATION}/{kind}" Target="{path}"/>'
        for n, (path, kind) in enumerate(parts, 1)
    )
    return f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{items}</Relationships>'


def _worksheet(sheet: Sheet) -> Iterator[bytes]:
    letters = [_letters(column) for column in range(len(sheet.names))]
    header = _text_cells(pa.array([f"{letter}1" for letter in letters], TEXT), pa.array(sheet.names, TEXT), 2)
    yield (
        f'{XML}<worksheet xmlns="{MAIN}"><dimension ref="A1:{letters[-1]}{sheet.n_rows + 1}"/>'
        '<sheetFormatPr defaultColWidth="14" defaultRowHeight="15"/><sheetData>'
    ).encode()
    yield b'<row r="1">' + joined(header) + b"</row>"
    for rows, columns in sheet.pieces():
        lines = pa.array(np.arange(rows.start, rows.stop) + 2).cast(TEXT)
        cells = []
        for letter, (numbers, texts) in zip(letters, columns, strict=True):
            cell = concat(f'<c r="{letter}', lines, '"><v>', numbers, "</v></c>")
            if texts.null_count < len(texts):
                cell = pc.coalesce(cell, _text_cells(concat(letter, lines), texts, 1))
            cells.append(cell.fill_null(""))
        yield joined(concat('<row r="', lines, '">', *cells, "</row>"))
    yield b"</sheetData></worksheet>"


def _text_cells(addresses: pa.Array, texts: pa.Array, style: int) -> pa.Array:
    if (longest := pc.max(pc.utf8_length(texts)).as_py()) > LONGEST_TEXT:
        raise InputError(
            f"A cell in Excel holds {LONGEST_TEXT:,} characters at most, but one here has {longest:,}. "
            "Download the CSV instead."
        )
    for pattern, replacement in ESCAPES.items():
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    opening = f'" s="{style}" t="inlineStr"><is><t xml:space="preserve">'
    return concat('<c r="', addresses, opening, texts, "</t></is></c>")


def _letters(column: int) -> str:
    """0 is A, 25 is Z, 26 is AA."""
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)
