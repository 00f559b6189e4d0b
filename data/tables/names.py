"""The names in a header, each over the column that it names."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from algos.fast.arrays import Ints
from data.tables.grid import Grid
from data.tables.kinds import Cells


def column_names(grid: Grid, cells: Cells, header_row: int, rows: Ints) -> list[str]:
    names = grid.row(header_row)
    if grid.lengths is not None:
        length = grid.lengths[header_row]
        if (grid.lengths[rows] == length + 1).all() and cells.is_filled[rows, length].mean() > 0.5:
            # R leaves out the name over its row names.
            return ["", *names[:-1]] if len(grid.column(0, rows).unique()) == len(rows) else names
    # NumPy sets "# " before the names.
    if names[0].startswith("#") and names[0] != "#":
        return [names[0].removeprefix("# "), *names[1:]]
    if names[0] == "#" and names[-1] and not cells.is_filled[rows, -1].any():
        return [*names[1:], ""]
    is_stacked = header_row > 0 and cells.is_filled[header_row - 1].sum() > 1
    return _with_groups(names, grid.row(header_row - 1)) if is_stacked else names


def _with_groups(names: list[str], above: list[str]) -> list[str]:
    """A missing name is taken from the row above, and a repeated one gets the name of its group."""
    groups: Iterator[str] = accumulate(above, lambda left, text: text or left)
    counts = Counter(names)
    return [
        (f"{group} {name}".strip() if counts[name] > 1 else name) if name else text
        for name, text, group in zip(names, above, groups, strict=True)
    ]
