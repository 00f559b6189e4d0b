"""The categories in a column, and which spellings stand for the same one."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import isnan
from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Array, Ints
from data.tables.column import fold
from data.tables.table import Table

STRAY_SHARE = 0.2  # A spelling this much rarer than the usual one is a slip of the hand.
MOST_NOTED = 3


class Categories(NamedTuple):
    codes: Ints  # (n,): each row's place in `names`, or −1 for a gap
    names: tuple[str, ...]  # in natural order
    notes: tuple[str, ...]  # on spellings that are alike


class Spellings(NamedTuple):
    """Cells repeat, so each that is written differently is looked at once."""

    which: Ints  # (n,): each row's place in the lists below
    texts: list[str | None]  # without the differences that cannot be seen; None for a gap
    numbers: list[float]  # NaN for a cell that holds none

    def coded(self, codes: dict[str, int], gap: float) -> Array:
        """(n,): the code of each row's text."""
        return np.array([gap if text is None else codes[text] for text in self.texts])[self.which]


def read_categories(table: Table, column: str) -> Categories:
    cells, counts = spellings(table, column), Counter[str]()
    for text, n in zip(cells.texts, np.bincount(cells.which).tolist(), strict=True):
        if text is not None:
            counts[text] += n
    groups = _alike(counts)
    usual = {text: group[0] for group in groups if _has_only_strays(group, counts) for text in group}
    if len(groups) == 1:  # Then the spelling is all that the column has to say.
        usual = {}
    values = {text: value for text, value in zip(cells.texts, cells.numbers, strict=True) if not isnan(value)}
    names = sorted({usual.get(text, text) for text in counts})
    names.sort(key=lambda name: (values.get(name, np.inf), _natural(name)))
    places = {name: place for place, name in enumerate(names)}
    codes = cells.coded({text: places[usual.get(text, text)] for text in counts}, -1)
    return Categories(codes, tuple(names), tuple(_notes(column, groups, usual)))


def spellings(table: Table, column: str) -> Spellings:
    """5 and 5.0 are one spelling, even on a scale with a word such as 6+, which is a spelling too."""
    which, distinct = table.written[column].array.factorize()
    rows = np.empty(len(distinct), int)
    rows[which] = np.arange(len(which))
    values = table.frame[column].array.take(rows)
    numbers = values.tolist() if table.types[column] == "number" else [np.nan] * len(rows)
    words = {stray.text for stray in table.strays if stray.column == column}
    cells, first = [text.strip() for text in distinct.tolist()], dict[float, str]()
    whole = {text for text in cells if text.lstrip("-").isdecimal()}
    zeros = {(table.options.decimal or ".") + tail for tail in ("0", "00")} | {".0", ".00"}
    longer = {text + tail: text for text in whole for tail in zeros}

    def spell(text: str, number: float, is_gap: bool) -> str | None:
        if not isnan(number):
            text = first.setdefault(number, re.sub(r"(\d)[.,]00?$", r"\1", text))
        return None if is_gap and text not in words else _tidy(longer.get(text, text))

    return Spellings(which, list(map(spell, cells, numbers, values.isna().tolist())), numbers)


def loosely(text: str) -> str:
    """The same for spellings that differ only in letter case, a final full stop, or as 5 and 5.0 do."""
    return re.sub(r"^(-?\d+)[.,]00?$", r"\1", fold(text).rstrip("."))


def _alike(counts: dict[str, int]) -> list[list[str]]:
    """Groups of spellings that are loosely the same, each with its commonest first."""
    groups = defaultdict(list)
    for text in sorted(counts, key=counts.__getitem__, reverse=True):
        groups[loosely(text)].append(text)
    return list(groups.values())


def _has_only_strays(group: list[str], counts: dict[str, int]) -> bool:
    return all(counts[text] <= STRAY_SHARE * counts[group[0]] for text in group[1:])


def _notes(column: str, groups: list[list[str]], usual: dict[str, str]) -> Iterator[str]:
    varied = [group for group in groups if len(group) > 1]
    for first, *others in varied[:MOST_NOTED]:
        rest = ", ".join(f"“{text}”" for text in others)
        if first in usual:
            yield f"In {column}, the rare spelling {rest} counts as “{first}”."
        else:
            yield f"In {column}, “{first}” is kept apart from {rest}. If they are one, spell them alike."
    if len(varied) > MOST_NOTED:
        yield f"The same rule holds for {len(varied) - MOST_NOTED:,} more in {column}."


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _natural(text: str) -> list[tuple[int, str]]:
    """A key by which `type 2` comes before `type 10`."""
    parts = re.split(r"([0-9]+)", fold(text))
    return [(len(part.lstrip("0")), part.lstrip("0")) if n % 2 else (0, part) for n, part in enumerate(parts)]
