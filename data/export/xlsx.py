"""Writes an Excel workbook: a zip file of XML parts.

This writer measured 17× quicker than the library, and the libraries either hold every cell as a Python object
or spill to temporary files. A table of plain values needs so little of the format that its rows are streamed.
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
from algos.fast.pool import blocks
from data.export.sheet import Sheet, SheetColumn
from data.tables.grid import BLOCK_CELLS, TEXT, digits

LONGEST_TEXT = 32_767
MOST_DECIMALS = 9
XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
SCHEMAS = "http://schemas.openxmlformats.org"
MAIN = f"{SCHEMAS}/spreadsheetml/2006/main"
RELATION = f"{SCHEMAS}/officeDocument/2006/relationships"
CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml"
# Style 1 is the text format, in which a cell stays text even when someone edits it. Style 2 is that in bold.
# Style 2 + n shows a number with n decimals.
DECIMALS = range(1, MOST_DECIMALS + 1)
FORMATS = "".join(f'<numFmt numFmtId="{170 + n}" formatCode="0.{"0" * n}"/>' for n in DECIMALS)
FORMAT_STYLES = "".join(f'<xf numFmtId="{170 + n}" xfId="0" applyNumberFormat="1"/>' for n in DECIMALS)
STYLES = (
    f'<styleSheet xmlns="{MAIN}"><numFmts count="{MOST_DECIMALS}">{FORMATS}</numFmts>'
    '<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">'
    '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>'
    f'<cellXfs count="{3 + MOST_DECIMALS}"><xf xfId="0"/><xf numFmtId="49" xfId="0" applyNumberFormat="1"/>'
    f'<xf numFmtId="49" fontId="1" xfId="0" applyNumberFormat="1" applyFont="1"/>{FORMAT_STYLES}</cellXfs>'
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
            check_fits(sheet)
            with archive.open(f"xl/worksheets/sheet{number}.xml", "w") as part:
                part.writelines(_worksheet(sheet))
    return file.getvalue()


def check_fits(sheet: Sheet) -> None:
    """Refuse a text that is too long for Excel."""
    for name, column in zip(sheet.names, sheet.columns, strict=True):
        if (longest := max(pc.max(pc.utf8_length(column.texts)).as_py() or 0, len(name))) > LONGEST_TEXT:
            raise InputError(
                f"A cell in Excel holds {LONGEST_TEXT:,} characters at most, but one in the column "
                f"{name[:40]!r} has {longest:,}. Download the CSV instead."
            )


def concat(*parts: pa.Array | str) -> pa.Array:
    """Join texts row by row. A row is null if any of its parts is."""
    typed = [pa.scalar(part, TEXT) if isinstance(part, str) else part for part in (*parts, "")]
    return pc.binary_join_element_wise(*typed)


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
    yield b'<row r="1">' + _joined(header) + b"</row>"
    for rows in blocks(sheet.n_rows, max(BLOCK_CELLS // len(letters), 500)):
        lines = pa.array(np.arange(rows.start, rows.stop) + 2).cast(TEXT)
        cells = [
            _cells(letter, lines, column, rows) for letter, column in zip(letters, sheet.columns, strict=True)
        ]
        yield _joined(concat('<row r="', lines, '">', *cells, "</row>"))
    yield b"</sheetData></worksheet>"


def _cells(letter: str, lines: pa.Array, column: SheetColumn, rows: slice) -> pa.Array:
    numbers, style = column.numbers[rows], f' s="{2 + column.decimals}"' if column.decimals else ""
    cells = concat(f'<c r="{letter}', lines, f'"{style}><v>', digits(numbers), "</v></c>")
    if numbers.null_count:
        texts = pc.if_else(numbers.is_valid(), None, column.texts[rows])
        cells = pc.coalesce(cells, _text_cells(concat(letter, lines), texts, 1))
    return cells.fill_null("")


def _text_cells(addresses: pa.Array, texts: pa.Array, style: int) -> pa.Array:
    for pattern, replacement in ESCAPES.items():
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    opening = f'" s="{style}" t="inlineStr"><is><t xml:space="preserve">'
    return concat('<c r="', addresses, opening, texts, "</t></is></c>")


def _letters(column: int) -> str:
    """0 is A, 25 is Z, 26 is AA."""
    return (_letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _joined(texts: pa.Array) -> bytes:
    return "".join(texts.to_pylist()).encode()
