"""Workbooks of Excel 97 to 2003. Calamine would fill all their sheets before they can be measured."""

import datetime
import io
from collections import Counter
from typing import TYPE_CHECKING

import numpy as np

from data.tables.sheets import Contents, Outline, is_percentage

if TYPE_CHECKING:
    from xlrd.sheet import Cell

TEXT, NUMBER, DATE, BOOLEAN, ERROR = range(1, 6)  # xlrd's types of filled cells


class OldBook:
    def __init__(self, content: bytes) -> None:
        import xlrd

        self.book = xlrd.open_workbook(
            file_contents=content,
            on_demand=True,
            ragged_rows=True,
            formatting_info=True,
            logfile=io.StringIO(),
        )
        self.names: list[str] = self.book.sheet_names()
        formats = {key: is_percentage(found.format_str or "") for key, found in self.book.format_map.items()}
        self.is_percent = np.array([formats.get(style.format_key, False) for style in self.book.xf_list])

    def outline(self, number: int) -> Outline:
        sheet = self.book.sheet_by_index(number)
        self.book.unload_sheet(number)
        filled = [
            (row, column, cell_type, sheet.cell_xf_index(row, column))
            for row in range(sheet.nrows)
            for column, cell_type in enumerate(sheet.row_types(row))
            if TEXT <= cell_type <= ERROR
        ]
        cells = np.array(filled, np.int64).reshape(-1, 4)
        height, width = cells[:, :2].max(axis=0, initial=0) + 1
        numbers = cells[cells[:, 2] == NUMBER]
        n_numbers = max(Counter(numbers[:, 1]).values(), default=0)
        percentages = numbers[self.is_percent[numbers[:, 3]], :2]
        return Outline(bool(sheet.visibility), int(height), int(width), len(cells), n_numbers, percentages)

    def load(self, number: int) -> Contents:
        sheet = self.book.sheet_by_index(number)
        merged = [
            (top, bottom - 1, left) for top, bottom, left, right in sheet.merged_cells if right == left + 1
        ]
        return Contents(([self._value(cell) for cell in row] for row in sheet.get_rows()), merged)

    def _value(self, cell: "Cell") -> object:
        if cell.ctype == DATE:
            return self._date(cell.value)
        if cell.ctype == ERROR:
            from xlrd import error_text_from_code

            return error_text_from_code.get(cell.value, "#N/A")
        return bool(cell.value) if cell.ctype == BOOLEAN else cell.value

    def _date(self, days: float) -> object:
        """A number that no calendar has stays a number, and so a stray among the dates."""
        from xlrd import xldate_as_datetime

        try:
            moment: datetime.datetime = xldate_as_datetime(days, self.book.datemode)
        except (OverflowError, ValueError):
            return days
        return days if days < 0 else moment.time() if days < 1 else moment
