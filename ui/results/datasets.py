"""Bundled, typed and uploaded tables, as data sets."""

from pathlib import Path
from typing import NamedTuple

from algos import InputError
from data import read_table
from data.sets.dataset import Dataset, Task
from data.sets.registry import SOURCES
from data.tables.read import Table
from data.tables.selection import to_dataset
from ui.results.cache import File, shared


class Reading(NamedTuple):
    """How a file is to be read. None leaves it to the reader."""

    file: File
    sheet: str | None = None
    header: int | None = None
    decimal: str | None = None


@shared(entries=128)
def bundled(name: str, seed: int = 1, n: int | None = None) -> Dataset:
    return SOURCES[name].load(seed, n)


@shared("Reading the table", entries=3)
def table(reading: Reading) -> Table:
    file, sheet, header, decimal = reading
    return read_table(file.content, file.name, sheet=sheet, header=header, decimal=decimal)


@shared(entries=64)
def sample(path: Path, changed: int, task: Task | None) -> Dataset | str:
    """An instructor's table, or why it cannot be read. The time it `changed` renews the entry."""
    try:
        read = read_table(path.read_bytes(), path.name)
        return to_dataset(read, read.features, read.label, task)
    except (InputError, OSError) as error:
        return error.strerror or "" if isinstance(error, OSError) else str(error)
