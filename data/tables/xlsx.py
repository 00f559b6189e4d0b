"""Workbooks of today's Excel. Calamine reads the cells, once a survey has shown what that will cost."""

import io
import posixpath
import zipfile
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from algos.checks import InputError
from algos.fast.arrays import Ints
from data.limits import MB, open_archive
from data.tables.sheets import Contents, Outline, is_percentage
from data.tables.survey import string_sizes, survey

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

BUILT_IN_PERCENTAGES = {"9": True, "10": True}
LARGEST_INDEX_MB = 20  # for the parts that list sheets and styles, which are parsed whole


class Book:
    def __init__(self, content: bytes) -> None:
        self.content = content
        with open_archive(content) as archive:
            self.parts = {path.lower(): path for path in archive.namelist()}
            self.sheets = self._list_sheets(archive)
            self.percent_styles = self._percent_styles(archive)
        self.names = [name for name, _, _ in self.sheets]

    def outline(self, number: int) -> Outline:
        _, path, is_hidden = self.sheets[number]
        with open_archive(self.content) as archive, archive.open(path) as file:
            return survey(file, self._string_sizes, self.percent_styles, is_hidden=is_hidden)

    def load(self, number: int) -> Contents:
        from python_calamine import CalamineWorkbook

        book = CalamineWorkbook.from_filelike(io.BytesIO(self.content))
        sheet = book.get_sheet_by_name(self.names[number], load_merged_cells=True)
        merged = [
            (top, bottom, left) for (top, left), (bottom, right) in sheet.merged_cell_ranges if left == right
        ]
        return Contents(_rows(sheet), merged)

    @cached_property
    def _string_sizes(self) -> Ints:
        path = self.parts.get("xl/sharedstrings.xml")
        with open_archive(self.content) as archive, archive.open(path) if path else io.BytesIO() as file:
            return string_sizes(file)

    def _parse(self, archive: zipfile.ZipFile, path: str) -> ElementTree.Element:
        if archive.getinfo(self.parts[path]).file_size > LARGEST_INDEX_MB * MB:
            raise InputError("The workbook has too many sheets or styles. Copy the table to a new workbook.")
        return ElementTree.fromstring(archive.read(self.parts[path]))

    def _list_sheets(self, archive: zipfile.ZipFile) -> list[tuple[str, str, bool]]:
        """The name of each sheet of cells, its path in the archive, and whether it is hidden."""
        paths = {
            link.attrib["Id"]: self.parts.get(posixpath.join("/xl", link.attrib["Target"])[1:].lower(), "")
            for link in self._parse(archive, "xl/_rels/workbook.xml.rels")
            if "chartsheet" not in link.attrib["Target"]
        }
        return [
            (sheet.attrib["name"], paths[link], sheet.get("state", "visible") != "visible")
            for sheet in self._parse(archive, "xl/workbook.xml").iterfind(".//{*}sheet")
            for key, link in sheet.items()
            if key.endswith("}id") and link in paths
        ]

    def _percent_styles(self, archive: zipfile.ZipFile) -> list[int]:
        if "xl/styles.xml" not in self.parts:
            return []
        styles = self._parse(archive, "xl/styles.xml")
        formats = BUILT_IN_PERCENTAGES | {
            found.get("numFmtId"): is_percentage(found.get("formatCode", ""))
            for found in styles.iterfind("{*}numFmts/*")
        }
        return [
            n for n, style in enumerate(styles.iterfind("{*}cellXfs/*")) if formats.get(style.get("numFmtId"))
        ]


def _rows(sheet: "CalamineSheet") -> Iterator[list[object]]:
    if not sheet.start:
        return
    margin: list[object] = [""] * sheet.start[1]
    try:
        for row in sheet.iter_rows(preserve_errors=True):
            yield [*margin, *row]
    except BaseException as error:
        if type(error).__name__ != "PanicException":  # Rust's error is no Exception, and has no import.
            raise
        raise InputError(
            "A cell is formatted as a date or a time, but holds a number that no calendar reaches. "
            "Correct it or format it as a number; a spreadsheet shows it as ####."
        ) from None
