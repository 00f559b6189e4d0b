"""What each cell holds: a number, a gap, a date or a word."""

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
    kinds, values = np.empty(len(texts), np.uint8), np.empty(len(texts))
    is_plain = matches(texts, PLAIN)
    kinds[is_plain], values[is_plain] = read_plain(texts.filter(is_plain))
    if not is_plain.all():
        kinds[~is_plain], values[~is_plain] = _read_others(texts.filter(~is_plain))
    return kinds, values


def _read_others(texts: pa.Array) -> tuple[Array, Floats]:
    """Words repeat, so each is read once."""
    encoded = texts.dictionary_encode()
    distinct, places = trim(encoded.dictionary), encoded.indices.to_numpy()
    kinds, values = read_numbers(distinct)
    is_word = np.isnan(values)
    kinds[is_word] = first_match(distinct.filter(is_word), WORDS, Kind.WORD)
    return kinds[places], values[places]
