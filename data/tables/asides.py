"""Rows that stand among the data without being data: remarks, totals and repeats of the header."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algos.checks import InputError
from algos.fast.arrays import Array, Floats, Ints
from data.tables.grid import Grid, as_mask, matches, trim
from data.tables.kinds import Cells

SUM = (
    r"(?:sub|grand)?[- ]?(?:totals?|totale|totaal)|sum|(?:zwischen|gesamt)?summe|gesamt|ergebnis|result"
    r"|итого|всего|[合总小][计計]"
)
TOTAL = rf"(?i)^(?:{SUM})(?:$|[ :(])| (?:{SUM}):?$"
SUMMARY = re.compile(rf"(?i)(?:{SUM}|mean|average|avg|median|count|std|sd|mittelwert|moyenne|平均值?):?")
REMARK = re.compile(r"[#*(©-].*|.*:.*|\S+( \S+){3,}")
SAMPLE_ROWS = 100


def is_remark(grid: Grid, cells: Cells, row: int, others: Ints) -> bool:
    """Whether a row at either end is a remark or a summary. In doubt it is data."""
    column = int(cells.is_filled[row].argmax())
    text, sample = grid.row(row)[column], others[:SAMPLE_ROWS]
    # What starts like a number is more likely a row with the wrong separator.
    if not cells.is_word[row, column] or re.match(r"[-+.]?\d", text):
        return False
    if SUMMARY.fullmatch(text):
        is_aside = row > others[-1] and len(others) > 1 and cells.is_word[row].sum() == 1
    else:
        is_sparse = 2 * cells.is_filled[row].sum() <= np.median(cells.is_filled[sample].sum(axis=1))
        is_misplaced = cells.is_word[sample, column].mean() < 0.5
        is_detached = np.abs(others - row).min() > 1
        signs = [is_sparse, is_misplaced, is_detached, REMARK.fullmatch(text)]
        is_aside = not cells.is_number[row].any() and sum(map(bool, signs)) >= 2
    # A text that the column also has well before its end is a class.
    earlier = others[:-3] if row > others[-1] and len(others) > 6 else others
    return bool(is_aside) and not pc.any(pc.equal(trim(grid.column(column, earlier)), text)).as_py()


def find_totals(grid: Grid, cells: Cells, rows: Ints, numeric: Array) -> Array:
    """Which rows are totals. As Total is also a firm, they must add up or else lack a text."""
    is_named, texts = np.zeros(len(rows), bool), np.flatnonzero(~numeric)
    for column in sorted({0, *texts[:3]}):
        has_word = cells.is_word[rows, column]
        is_named[has_word] |= _matches_total(grid.column(column, rows[has_word]))
    # A last row that adds up needs no name.
    is_suspect = is_named.copy()
    is_suspect[-1] |= (
        len(rows) > 5 and cells.is_number[rows[-1]].sum() > 1 and not cells.is_word[rows[-1]].any()
    )
    if not is_suspect.any() or is_suspect.all() or not numeric.any():
        return np.zeros(len(rows), bool)
    share = _share_adding_up(cells, rows, np.flatnonzero(numeric)[:20], is_suspect)
    always_filled = texts[cells.is_filled[np.ix_(rows[~is_suspect], texts)].all(axis=0)]
    lacks_text = ~cells.is_filled[np.ix_(rows[is_suspect], always_filled)].all(axis=1)
    adds_up = (share >= 0.5) & (np.median(share) >= 0.25)  # One in many does so by chance.
    is_suspect[is_suspect] = np.where(is_named[is_suspect], adds_up | lacks_text, share == 1)
    return is_suspect


def _matches_total(texts: pa.Array) -> Array:
    encoded = texts.dictionary_encode()
    return matches(trim(encoded.dictionary), TOTAL)[encoded.indices.to_numpy()]


def _share_adding_up(cells: Cells, rows: Ints, columns: Ints, is_suspect: Array) -> Floats:
    """For each suspect, the share of its numbers that sum up the group above it, that below, or all."""
    claimed = cells.values[np.ix_(rows[is_suspect], columns)]
    groups = np.cumsum(is_suspect)[~is_suspect]
    adds_up = np.zeros(claimed.shape, bool)
    for n, column in enumerate(columns):
        sums = np.bincount(groups, np.nan_to_num(cells.values[rows[~is_suspect], column]), len(claimed) + 1)
        for total in (sums[:-1], sums[1:], sums.sum()):
            adds_up[:, n] |= np.isclose(claimed[:, n], total, rtol=1e-3, atol=0) & (total != 0)
    return adds_up.sum(axis=1) / np.maximum(np.isfinite(claimed).sum(axis=1), 1)


def find_repeats(grid: Grid, rows: Ints, lead: Ints, header_row: int) -> Array:
    """Which rows repeat one of the rows above the data, as they do where two exports were joined."""
    originals = [grid.row(row) for row in lead]
    suspects = rows
    for column in range(grid.width):
        texts = pa.array({row[column] for row in originals} | set(grid.row(header_row)))
        suspects = suspects[as_mask(pc.is_in(trim(grid.column(column, suspects)), texts))]
        if not len(suspects):
            break
    repeats = [row for row in suspects[:5000] if _is_repeat(grid, row, originals, header_row)]
    return np.isin(rows, repeats)


def _is_repeat(grid: Grid, row: int, originals: list[list[str]], header_row: int) -> bool:
    texts = grid.row(row)
    if texts not in originals and len(set(texts)) > 2 and sorted(texts) == sorted(grid.row(header_row)):
        raise InputError(
            f"Row {row + 1:,} repeats the header with its columns in another order. "
            "Put the columns of both parts in one order, or save them as two files."
        )
    return texts in originals
