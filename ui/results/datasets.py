"""Bundled sets, and the tables in files, as data sets."""

from pathlib import Path
from typing import NamedTuple

from algos import InputError
from data.sets.dataset import Dataset, Task
from data.sets.registry import SOURCES
from data.tables import Options, Table, read_table
from data.tables.selection import to_dataset
from ui.results.cache import shared
from ui.results.files import File, kept


class Reading(NamedTuple):
    """A file, and how it is to be read."""

    file: File
    options: Options = Options()
    like: "Reading | None" = None  # the first table, if this is a second


@shared(entries=128)
def bundled(name: str, seed: int = 1, n: int | None = None) -> Dataset:
    return SOURCES[name].load(seed, n)


@shared(entries=64)
def sample(path: Path, changed: int) -> File:
    """An instructor's file. The time at which it `changed` renews the entry."""
    try:
        return File.of(path.name, path.read_bytes())
    except OSError as error:
        raise InputError(f"{path.name} cannot be opened: {error.strerror}.") from error


def table(reading: Reading) -> Table:
    if isinstance(result := _table_or_reason(reading), str):
        raise InputError(result)
    return result


@kept("Reading the table")
def _table_or_reason(reading: Reading) -> Table | str:
    """A refusal is kept too, or every click would read the file again."""
    try:
        like = table(reading.like) if reading.like else None
        return read_table(reading.file.content, reading.file.name, reading.options, like=like)
    except InputError as error:
        return str(error)


@kept()
def of_table(reading: Reading, features: tuple[str, ...], label: str | None, task: Task | None) -> Dataset:
    return to_dataset(table(reading), features, label, task)
