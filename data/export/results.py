"""Results as files: an Excel workbook for people, and CSV for programs."""

import io
import re
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike
from pyarrow import csv

from data.export.sheet import Sheet, SheetColumn
from data.export.xlsx import MOST_DECIMALS, concat
from data.tables.grid import TEXT, as_mask, matches
from data.tables.numbers import CODE
from data.tables.table import Table, unique_names

CODE_NAME = re.compile("code|version|release|section|chapter|item|sku", re.IGNORECASE)
FORMULA_START = r"^\s*[-+=@＝＋－＠]|^[\t\r\n]"
# Signs alone, or one signed number with its unit: nothing that could call, refer to or compute anything.
HARMLESS = r"^ *[-+](?:[-+/ ]*|\p{Sc}?[.,]?\d[\d.,'\pZ]*(?:[eE][-+]?\d+)?[\pL\p{Sc}%° ]*)$"


def with_results(table: Table, rows: ArrayLike, results: Mapping[str, ArrayLike]) -> Sheet:
    """Every row and column of the table, and then the results, which have a value for each of `rows`."""
    places = np.full(len(table.written), -1)
    places[np.asarray(rows, np.int64)] = np.arange(np.size(rows))
    spread = pa.array(places, mask=places < 0)
    columns = [_original(table, name) for name in table.written]
    for column in map(_column, results.values()):
        columns.append(SheetColumn(column.numbers.take(spread), column.texts.take(spread)))
    return Sheet(tuple(unique_names([*table.written, *results])), tuple(columns))


def plain_sheet(columns: Mapping[str, ArrayLike] | Iterable[tuple[str, ArrayLike]]) -> Sheet:
    """Columns of equal length, each of numbers or of text. Given as pairs, two can have one name."""
    names, values = zip(*(columns.items() if isinstance(columns, Mapping) else columns), strict=True)
    return Sheet(tuple(unique_names(names)), tuple(map(_column, values)))


def to_csv(sheet: Sheet) -> bytes:
    """UTF-8 with commas. All text is in quotes, as some spreadsheets also cut at semicolons and tabs."""
    names = _disarmed(pa.array(sheet.names, TEXT)).to_pylist()
    columns = [
        numbers if texts.null_count == len(texts) else _disarmed(texts) for numbers, texts, _ in sheet.columns
    ]
    csv.write_csv(pa.table(columns, names), file := io.BytesIO())
    return file.getvalue()


def _original(table: Table, name: str) -> SheetColumn:
    """Her cells as written. A workbook gets numbers instead where no unit, flag or digit is lost by that."""
    texts = pa.chunked_array(pa.array(table.written[name], TEXT)).combine_chunks()
    texts = pc.if_else(pc.equal(texts, ""), None, texts)
    if table.types[name] == "number" and name not in table.units and not _holds_codes(name, texts):
        numbers = pa.array(table.frame[name].to_numpy(), from_pandas=True)
        return SheetColumn(numbers, texts, _decimals(texts.filter(numbers.is_valid()), table.options.decimal))
    is_whole = matches(texts, r"^(?:0|[1-9]\d{0,10})$")
    wholes = texts if np.array_equal(is_whole, as_mask(texts.is_valid())) else pa.nulls(len(texts))
    return SheetColumn(wholes.cast(pa.float64()), texts)


def _holds_codes(name: str, texts: pa.Array) -> bool:
    """Whether numbers have spellings that matter: 007, 12E3, or 1.10 as a version or beside 1.9."""
    if matches(texts, CODE).any():
        return True
    is_padded = matches(texts, r"^\d+\.\d+0$").any()
    return bool(is_padded and (CODE_NAME.search(name) or matches(texts, r"^\d+\.\d$").any()))


def _decimals(texts: pa.Array, mark: str | None) -> int:
    """How many decimals the numbers are written with, if they all have as many."""
    places = pc.find_substring(texts, mark or ".").to_numpy()
    decimals = pc.binary_length(texts).to_numpy() - places - 1
    if not len(texts) or (places < 0).any() or np.ptp(decimals) or not matches(texts, r"[.,]\d+$").all():
        return 0
    return int(decimals[0]) if decimals[0] <= MOST_DECIMALS else 0


def _column(values: ArrayLike) -> SheetColumn:
    array = np.asarray(values)
    if array.dtype.kind in "iuf":
        numbers = array.astype(np.float64)
        return SheetColumn(pa.array(numbers, mask=~np.isfinite(numbers)), pa.nulls(len(array), TEXT))
    texts = pa.array(list(map(str, array.tolist())), TEXT, mask=pd.isna(array))
    return SheetColumn(pa.nulls(len(array), pa.float64()), texts)


def _disarmed(texts: pa.Array) -> pa.Array:
    """An apostrophe before what a spreadsheet would run as a formula."""
    is_formula = matches(texts, FORMULA_START)
    is_formula[is_formula] = ~matches(texts.filter(is_formula), HARMLESS)
    return pc.if_else(is_formula, concat("'", texts), texts) if is_formula.any() else texts
