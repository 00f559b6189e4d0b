"""One column of a table's data, with the facts that its type and its role are judged by."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from algos.fast.arrays import Array, Floats, Ints
from data.tables.grid import TEXT, as_mask, trim
from data.tables.kinds import Kind

MAX_NUMBERED_CLASSES = 20
SAMPLE_LEVELS = 1000
NA, NO_TEXT = pa.scalar("NA", TEXT), pa.scalar(None, TEXT)
PLUSES, DASHES = pa.array(["+", "++", "+++"], TEXT), pa.array(["-", "–", "—"], TEXT)


def fold(text: str) -> str:
    """The same for texts that differ only in letter case, spacing or how an accent is stored."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def holds_classes(numbers: Floats) -> bool:
    """Whether a target of numbers, without gaps, is a few whole ones."""
    return bool((numbers == np.rint(numbers)).all()) and len(pd.unique(numbers)) <= MAX_NUMBERED_CLASSES


@dataclass(frozen=True, eq=False)
class Column:
    heading: str  # as written, and empty if there is none
    raw: pa.Array  # (n,)
    kinds: Array  # (n,)
    values: Floats  # (n,), as in `Cells`
    unit: str

    @cached_property
    def words(self) -> str:
        """`CustomerID` and `customer_id` both give `customer id`."""
        return fold(re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]", " ", self.heading[:200]))

    @cached_property
    def counts(self) -> Ints:
        """How many cells there are of each kind."""
        return np.bincount(self.kinds, minlength=len(Kind))

    @property
    def n_numbers(self) -> int:
        return int(self.counts[Kind.NUMBER :].sum())

    @property
    def n_words(self) -> int:
        return int(self.counts[Kind.DATE : Kind.NUMBER].sum())

    @property
    def mark(self) -> str | None:
        """The decimal mark that its own cells show, if they show one."""
        points, commas = self.counts[Kind.POINT], self.counts[Kind.COMMA]
        return "," if commas > points else "." if points else None

    @cached_property
    def numbers(self) -> Floats:
        return self.values if self.n_numbers == len(self.values) else self.values[~np.isnan(self.values)]

    @cached_property
    def n_distinct(self) -> int:
        """Of its numbers."""
        return len(np.unique(self.numbers))

    @property
    def holds_classes(self) -> bool:
        return self.is_whole and self.n_distinct <= MAX_NUMBERED_CLASSES

    @cached_property
    def is_whole(self) -> bool:
        return bool((self.numbers == np.rint(self.numbers)).all())

    @cached_property
    def strays(self) -> pa.Array:
        """The words, for a column that is mostly numbers."""
        return trim(self.raw.filter((self.kinds >= Kind.DATE) & (self.kinds < Kind.NUMBER)))

    @cached_property
    def texts_with_na(self) -> pa.Array:
        """Trimmed, with null for gaps."""
        texts = trim(self.raw)
        is_gap = self.kinds <= Kind.GAP.value
        if self.counts[Kind.DOUBT] and not pc.any(pc.is_in(texts, PLUSES)).as_py():
            is_gap |= as_mask(pc.is_in(texts, DASHES))  # Beside a plus, a dash is the opposite class.
        return pc.if_else(is_gap, NO_TEXT, texts) if is_gap.any() else texts

    @cached_property
    def has_na(self) -> bool:
        return bool(self.counts[Kind.DOUBT]) and pc.any(pc.equal(self.texts_with_na, NA)).as_py()

    @cached_property
    def texts(self) -> pa.Array:
        """As `texts_with_na`, but NA is a gap too."""
        texts = self.texts_with_na
        return pc.if_else(pc.equal(texts, NA), NO_TEXT, texts) if self.has_na else texts

    @property
    def n_texts(self) -> int:
        return len(self.texts) - self.texts.null_count

    @property
    def n_levels(self) -> int:
        return len(self._tally)

    @cached_property
    def levels(self) -> dict[str, int]:
        """The first distinct texts, and how often each occurs."""
        texts, counts = self._tally[:SAMPLE_LEVELS].flatten()
        return dict(zip(texts.to_pylist(), counts.to_pylist(), strict=True))

    @cached_property
    def _tally(self) -> pa.StructArray:
        return self.texts.drop_null().value_counts()
