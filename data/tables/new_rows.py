"""A second file, of new rows, in the terms of the first."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from algos.checks import InputError
from algos.fast.arrays import Floats
from algos.words import count, listing
from data.sets.dataset import Dataset
from data.tables.categories import loosely, spellings
from data.tables.column import fold
from data.tables.selection import amounts
from data.tables.table import Table

MOST_LISTED = 10


class NewRows(NamedTuple):
    values: Floats  # (n, d): every row, as in `Dataset.points`. An unseen category has a code past the known.
    unseen: dict[str, list[str]]  # for each feature that has any, the categories that the first table lacks
    sources: list[str]  # the column of the new file that each feature was taken from


def match_rows(new: Table, first: Table, data: Dataset, columns: Sequence[int]) -> NewRows:
    """Some `columns` of `data`, which was made from the table `first`, as found in the table `new`."""
    features = data.names(columns)
    if new.header and first.header:
        sources = _by_name(new, features)
    else:
        sources = _by_position(new, first, features, data.target_name)
    values, unseen = np.empty((len(new.frame), len(columns))), {}
    for place, (column, feature, source) in enumerate(zip(columns, features, sources, strict=True)):
        if data.levels[column]:
            values[:, place], unseen[feature] = _codes(new, source, data.levels[column])
        else:
            values[:, place] = _amounts(new, source, first.types[feature])
    return NewRows(values, {feature: names for feature, names in unseen.items() if names}, sources)


def _by_name(new: Table, features: list[str]) -> list[str]:
    by_key = {fold(name): name for name in reversed(new.types)}
    found = [name if name in new.types else by_key.get(fold(name), "") for name in features]
    if missing := [name for name, match in zip(features, found, strict=True) if not match]:
        raise InputError(
            f"{new.name} has no column named {listing(map(repr, missing), MOST_LISTED)}; "
            f"it has {listing(map(repr, new.types), MOST_LISTED)}. "
            "Give it a header row with the same names as the first table."
        )
    return found


def _by_position(new: Table, first: Table, features: list[str], label: str) -> list[str]:
    """Without names, the columns must be those of the first table, less its label or the unused ones."""
    layouts = [
        list(first.types),
        [name for name in first.types if name != label],
        [name for name in first.types if name == label or name in features],
        [name for name in first.types if name in features],
    ]
    fitting = [layout for layout in layouts if _fits(new, first, layout)]
    readings = {tuple(layout.index(name) for name in features) for layout in fitting}
    if len(readings) != 1:
        doubt = "could stand for different ones" if readings else "do not line up with those"
        raise InputError(
            f"{first.name if new.header else new.name} has no header, and the "
            f"{count(len(new.types), 'column')} of {new.name} {doubt} of {first.name}. Give both a header "
            f"row, or give the new rows all {count(len(first.types), 'column')} in the same order."
        )
    names = list(new.types)
    return [names[place] for place in readings.pop()]


def _fits(new: Table, first: Table, layout: list[str]) -> bool:
    """Whether the new columns are as many as the layout's, and hold numbers where it does."""
    if len(layout) != len(new.types):
        return False
    for own, name in zip(new.types, layout, strict=True):
        types = [new.types[own], first.types[name]]
        if types.count("number") == 1 and "id" not in types and new.frame[own].notna().any():
            return False
    return True


def _codes(new: Table, source: str, levels: Sequence[str]) -> tuple[Floats, list[str]]:
    """Another spelling counts as a known category if it is like that one alone."""
    cells = spellings(new, source)
    codes, alike = {name: code for code, name in enumerate(levels)}, defaultdict(list)
    for name, code in codes.items():
        alike[loosely(name)].append(code)
    unseen: list[str] = []
    for text in sorted({text for text in cells.texts if text is not None} - set(levels)):
        if len(alike[loosely(text)]) == 1:
            codes[text] = alike[loosely(text)][0]
        else:
            codes[text] = len(levels) + len(unseen)
            unseen.append(text)
    return cells.coded(codes, np.nan).astype(float), unseen


def _amounts(new: Table, source: str, wanted: str) -> Floats:
    known = new.frame[source].dropna()
    if known.empty:
        return np.full(len(new.frame), np.nan)
    if new.types[source] != wanted:
        raise InputError(
            f"The column {source!r} of {new.name} should hold {wanted}s, but was not read as such: it holds "
            f"{known.iloc[0]!r}. Correct its type, or check the order of the columns."
        )
    return amounts(new, source)
