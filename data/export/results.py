"""Results as files: an Excel workbook for people, and CSV for programs."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

from algos.fast.arrays import Floats
from data.export.sheet import Sheet, SheetColumn, concat, joined
from data.export.xlsx import to_xlsx
from data.tables.grid import TEXT
from data.tables.read import Table, unique_names

__all__ = ["Sheet", "plain_sheet", "to_csv", "to_xlsx", "with_results"]

FORMULA_START = r"^\s*[-+=@＝＋－＠]|^[\t\r\n]"
SIGNED_NUMBER = r"^\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?\s*$"


def with_results(table: Table, rows: ArrayLike, results: Mapping[str, ArrayLike]) -> Sheet:
    """Every row and column of the table, and then the results, which have a value for each of `rows`."""
    places = np.full(len(table.raw), -1)
    places[np.asarray(rows, np.int64)] = np.arange(np.size(rows))
    spread = pa.array(places, mask=places < 0)
    numeric = set(table.numeric) - set(table.codes)
    columns = [
        _original(table.raw[name], table.frame[name].to_numpy() if name in numeric else None)
        for name in table.raw
    ]
    for values in results.values():
        numbers, texts = _column(values)
        columns.append(SheetColumn(numbers.take(spread), texts.take(spread)))
    return Sheet(tuple(unique_names([*table.raw, *results])), tuple(columns))


def plain_sheet(columns: Mapping[str, ArrayLike]) -> Sheet:
    """Columns of equal length, each of numbers or of text."""
    return Sheet(tuple(columns), tuple(map(_column, columns.values())))


def to_csv(sheet: Sheet) -> bytes:
    """UTF-8 with commas and decimal points."""
    parts = [",".join(_csv_texts(pa.array(sheet.names, TEXT)).to_pylist()).encode() + b"\r\n"]
    for _, columns in sheet.pieces():
        cells = [pc.coalesce(numbers, _csv_texts(texts)).fill_null("") for numbers, texts in columns]
        parts.append(joined(concat(concat(*cells, between=","), "\r\n")))
    return b"".join(parts)


def _original(raw: pd.Series, numbers: Floats | None) -> SheetColumn:
    """A cell that was read as a number goes out as one, and any other as it was written."""
    texts = pa.chunked_array(pa.array(raw, TEXT)).combine_chunks()
    parsed = pa.nulls(len(raw), pa.float64()) if numbers is None else pa.array(numbers, from_pandas=True)
    return SheetColumn(parsed, pc.if_else(pc.or_(parsed.is_valid(), pc.equal(texts, "")), None, texts))


def _column(values: ArrayLike) -> SheetColumn:
    array = np.asarray(values)
    if array.dtype.kind in "iuf":
        numbers = array.astype(np.float64)
        return SheetColumn(pa.array(numbers, mask=~np.isfinite(numbers)), pa.nulls(len(array), TEXT))
    texts = pa.array(list(map(str, array.tolist())), TEXT, mask=pd.isna(array))
    return SheetColumn(pa.nulls(len(array), pa.float64()), texts)


def _csv_texts(texts: pa.Array) -> pa.Array:
    """An apostrophe before what a spreadsheet would run as a formula, and quotes where they are needed."""
    if texts.null_count == len(texts):
        return texts
    is_formula = pc.and_not(
        pc.match_substring_regex(texts, FORMULA_START), pc.match_substring_regex(texts, SIGNED_NUMBER)
    )
    texts = pc.if_else(is_formula, concat("'", texts), texts)
    # Some spreadsheets also cut at semicolons and tabs, which would start a new cell inside the text.
    needs_quotes = pc.match_substring_regex(texts, r'[",;\t\r\n]')
    return pc.if_else(needs_quotes, concat('"', pc.replace_substring(texts, '"', '""'), '"'), texts)
