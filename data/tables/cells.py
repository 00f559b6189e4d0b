"""What each cell holds: a number, a gap, a date or a word."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from algos.fast.arrays import Array, Floats
from algos.fast.pool import blocks, run_all
from data.tables.dates import DATE
from data.tables.grid import BLOCK_CELLS, Grid, matches, trim
from data.tables.kinds import Cells, Kind, first_match
from data.tables.numbers import PLAIN, read_numbers, read_plain
from data.tables.units import MEASURE, read_units

DOUBT = r"^(?:NA|Na|[-–—]|(?i:none|nil|unknown|n\.?d\.?|k\.a\.|not available|no data))$"
GAP = (
    r"(?i)^(?:n/?a|n\.a\.?|<na>|nan|nat|null|missing|\?+|\.+|…|[-–—]+|\\n|#[a-z/0]+[!?]|#n/?[av]|err:\d{3}"
    r"|\((?:null|blank|empty)\)|:(?: [a-z]{1,3})?)$"
)
WORDS = {"^$": Kind.BLANK, DOUBT: Kind.DOUBT, GAP: Kind.GAP, DATE: Kind.DATE, MEASURE: Kind.MEASURE}
SAMPLE_STEP = 97  # One cell in so many shows whether a block repeats itself.


def read_cells(grid: Grid) -> Cells:
    kinds, values = np.empty(len(grid.texts), np.uint8), np.empty(len(grid.texts))

    def read(block: slice) -> None:
        kinds[block], values[block] = _read_block(grid.texts[block])

    run_all(read, blocks(len(kinds), BLOCK_CELLS), cost=100 * len(kinds))
    units = read_units(grid, kinds, values)
    if grid.stored_numbers is not None:
        kinds[grid.stored_numbers & (kinds >= Kind.NUMBER)] = Kind.NUMBER
    return Cells(kinds.reshape(grid.width, -1).T, values.reshape(grid.width, -1).T, units)


def _read_block(texts: pa.Array) -> tuple[Array, Floats]:
    sample = texts[::SAMPLE_STEP]
    return _once_each(_read_all, texts) if 4 * len(sample.unique()) < len(sample) else _read_all(texts)


def _once_each(read: Callable[[pa.Array], tuple[Array, Floats]], texts: pa.Array) -> tuple[Array, Floats]:
    """For cells that repeat, as words and small counts do."""
    encoded = texts.dictionary_encode()
    (kinds, values), places = read(encoded.dictionary), encoded.indices.to_numpy()
    return kinds[places], values[places]


def _read_all(texts: pa.Array) -> tuple[Array, Floats]:
    kinds, values = np.empty(len(texts), np.uint8), np.empty(len(texts))
    is_plain = matches(texts, PLAIN)
    kinds[is_plain], values[is_plain] = read_plain(texts.filter(is_plain))
    if not is_plain.all():
        kinds[~is_plain], values[~is_plain] = _once_each(_read_others, texts.filter(~is_plain))
    return kinds, values


def _read_others(texts: pa.Array) -> tuple[Array, Floats]:
    trimmed = trim(texts)
    kinds, values = read_numbers(trimmed)
    is_word = np.isnan(values)
    kinds[is_word] = first_match(trimmed.filter(is_word), WORDS, Kind.WORD)
    return kinds, values
