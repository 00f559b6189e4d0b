"""Weka's format: a list of attributes, and then rows much as in CSV."""

import re
from dataclasses import replace

from algos.checks import InputError
from data.tables.delimited import read_delimited
from data.tables.grid import Grid
from data.tables.options import ColumnType, Options

ARFF = re.compile(rb"(?:\s|%.*)*+@relation\b", re.IGNORECASE)
DATA = re.compile(r"^[ \t]*@data\b.*", re.IGNORECASE | re.MULTILINE)
QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
ATTRIBUTE = re.compile(
    rf"^[ \t]*@attribute[ \t]+({QUOTED}|[^\s{{]+)[ \t]*(\{{?)", re.IGNORECASE | re.MULTILINE
)
# A quoted value, or what is no value: a comment, or the weight at the end of a row.
SPECIAL = re.compile(rf"(?<![^\s,])({QUOTED})|(?<![^\s])%.*|, ?\{{[\d.]+\}}$", re.MULTILINE)


def read_arff(text: bytes, options: Options) -> Grid:
    head, *rest = DATA.split(text.decode(), maxsplit=1)
    attributes = ATTRIBUTE.findall(head)
    if not rest or not attributes:
        raise InputError(
            "The ARFF file lacks its @attribute lines or its @data line. Save it again, or as CSV."
        )
    rows = SPECIAL.sub(lambda found: _for_csv(found[1]) if found[1] else "", rest[0])
    if rows.lstrip().startswith("{"):
        raise InputError("The ARFF file is of the sparse kind, which lists no zeros. Save it as CSV.")
    separator = "," if "," in rows or len(attributes) == 1 else " "
    # The names take the place of the @data line, so that rows keep their numbers.
    header = "\n" * head.count("\n") + separator.join(_for_csv(name) for name, _ in attributes)
    declared: dict[int, ColumnType] = {
        column: "category" for column, (_, brace) in enumerate(attributes) if brace
    }
    types = tuple((declared | dict(options.types)).items())
    options = replace(options, separator=separator, header=1, decimal=options.decimal or ".", types=types)
    grid = read_delimited((header + rows).encode(), options)
    return replace(grid, notes=("ARFF", *grid.notes))


def _for_csv(value: str) -> str:
    if value.startswith(("'", '"')):
        value = re.sub(r"\\(.)", r"\1", value[1:-1])
    return '"' + value.replace('"', '""') + '"'
