"""The categories in a column, and which spellings stand for the same one."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from algos.fast.arrays import Ints
from data.tables.column import fold
from data.tables.table import Table

STRAY_SHARE = 0.2  # A spelling this much rarer than the usual one is a slip of the hand.
MOST_NOTED = 3


class Categories(NamedTuple):
    codes: Ints  # (n,): each row's place in `names`, or −1 for a gap
    names: tuple[str, ...]  # in natural order
    notes: tuple[str, ...]  # on spellings that are alike


def read_categories(table: Table, column: str) -> Categories:
    texts = spellings(table, column)
    counts = texts.value_counts(sort=False).to_dict()
    groups = _alike(counts)
    usual = {text: group[0] for group in groups if _has_only_strays(group, counts) for text in group}
    if len(groups) == 1:  # Then the spelling is all that the column has to say.
        usual = {}
    values = table.frame[column].groupby(texts).first().dropna() if _holds_numbers(table, column) else {}
    names = sorted({usual.get(text, text) for text in counts})
    names.sort(key=lambda name: (values.get(name, np.inf), _natural(name)))
    places = {name: place for place, name in enumerate(names)}
    which, distinct = texts.factorize()
    codes = np.array([*(places[usual.get(text, text)] for text in distinct), -1])[which]
    return Categories(codes, tuple(names), tuple(_notes(column, groups, usual)))


def spellings(table: Table, column: str) -> pd.Series:
    """Each cell without the differences that cannot be seen, or NaN for a gap.

    Among numbers, 5 and 5.0 are one spelling, and a word such as 6+ is a spelling too.
    """
    values, written = table.frame[column], table.written[column].astype("str").str.strip()
    texts = written.where(values.notna())
    if _holds_numbers(table, column):
        texts = texts.groupby(values).transform("first").str.replace(r"(\d)[.,]00?$", r"\1", regex=True)
    words = {stray.text for stray in table.strays if stray.column == column}
    texts = texts.mask(written.isin(words), written)
    which, distinct = texts.factorize()
    return pd.Series(pd.array([*map(_tidy, distinct), None], dtype="str")[which], texts.index)


def loosely(text: str) -> str:
    """The same for spellings that differ only in letter case or a final full stop."""
    return fold(text).rstrip(".")


def _holds_numbers(table: Table, column: str) -> bool:
    return table.types[column] == "number"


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
