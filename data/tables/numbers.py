"""The one parser of numbers, in the many ways that people spell them."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algos.checks import LARGEST_VALUE, InputError
from algos.fast.arrays import Array, Floats
from data.tables.grid import matches, trim
from data.tables.kinds import Kind, first_match


def _spelling(decimal: str, grouped: str) -> str:
    """Numbers with this decimal mark, whose thousands are `grouped` or set off by spaces or apostrophes."""
    plain = rf"(?:\d+[{decimal}]?\d*|[{decimal}]\d+)(?:[eE][-+−]?\d+)?"
    amount = rf"(?:{plain}|(?:{grouped}|[1-9]\d?\d?(?:['’\pZ]\d{{3}})+)(?:[{decimal}]\d*)?)"
    return rf"^(?:[-+−–]?{amount}|\({amount}\)|{amount}-)$"


WITH_POINT = _spelling(".", r"[1-9]\d?\d?(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}")  # Indian too: 12,34,567
WITH_COMMA = _spelling(",", r"[1-9]\d?\d?(?:\.\d{3})+")
CODE = r"^(?:0\d+|\d{16,}|\+\d{9,}|\d\d+[eE]\d+)$"
PLAIN = r"^-?(?:0|[1-9]\d{0,14})(?:[.,]\d+)?$"


def read_plain(texts: pa.Array) -> tuple[Array, Floats]:
    """The kinds and values of texts that match PLAIN. Most cells do, and they need no further pattern."""
    point, comma = (pc.find_substring(texts, mark).to_numpy() for mark in ".,")
    has_comma, mark = comma >= 0, np.maximum(point, comma)
    values = (
        (pc.replace_substring(texts, ",", ".") if has_comma.any() else texts).cast(pa.float64()).to_numpy()
    )
    has_three_decimals = (mark >= 0) & (pc.binary_length(texts).to_numpy() - mark == 4)
    is_open = has_three_decimals & (np.abs(values) >= 1) & (np.abs(values) < 1000)
    kinds = np.select(
        [is_open & has_comma, is_open, has_comma, mark >= 0],
        [Kind.OPEN_COMMA, Kind.OPEN_POINT, Kind.COMMA, Kind.POINT],
        Kind.NUMBER,
    )
    return kinds, np.where(is_open & has_comma, np.rint(values * 1000), values)


def read_numbers(texts: pa.Array) -> tuple[Array, Floats]:
    """The kinds and values of trimmed texts. What is no number is a WORD, and NaN."""
    if not pc.all(pc.string_is_ascii(texts)).as_py():
        # East Asian keyboards type digits of their own. Other cells stay, or 5² would become 52.
        texts = pc.if_else(matches(texts, "[０-９]"), pc.utf8_normalize(texts, "NFKC"), texts)
    with_point, with_comma = matches(texts, WITH_POINT), matches(texts, WITH_COMMA)
    values = np.full(len(texts), np.nan)
    for chosen, decimal, thousands in ((with_point, ".", ","), (with_comma & ~with_point, ",", ".")):
        if chosen.any():
            values[chosen] = _to_floats(texts.filter(chosen), decimal, thousands)
    values[np.abs(values) > LARGEST_VALUE] = np.nan
    kinds, either = np.where(with_point, Kind.POINT, Kind.COMMA), with_point & with_comma
    kinds[either] = first_match(
        texts.filter(either), {r"\.": Kind.OPEN_POINT, ",": Kind.OPEN_COMMA, CODE: Kind.CODE}, Kind.NUMBER
    )
    return np.where(np.isnan(values), Kind.WORD, kinds), values


def _to_floats(texts: pa.Array, decimal: str, thousands: str) -> Floats:
    for old, new in ((thousands, ""), (decimal, "."), ("−", "-")):
        texts = pc.replace_substring(texts, old, new)
    try:
        return texts.cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:  # Only now pay for taking off spaces, and signs such as (5) and 5-.
        sizes = pc.replace_substring_regex(texts, r"([eE]-)|[^\d.eE]", r"\1").cast(pa.float64()).to_numpy()
        return np.where(matches(texts, r"^[-–(]|-$"), -sizes, sizes)


def with_mark(kinds: Array, values: Floats, decimal: str) -> Floats:
    """The values under this decimal mark. A number spelt for the other mark becomes a gap."""
    if decimal == ".":
        is_other = kinds == Kind.COMMA.value
        return np.where(is_other, np.nan, values) if is_other.any() else values
    return np.select(
        [kinds == Kind.POINT.value, kinds == Kind.OPEN_POINT.value, kinds == Kind.OPEN_COMMA.value],
        [np.nan, np.rint(values * 1000), values / 1000],
        values,
    )


@lru_cache(maxsize=4096)
def read_number(text: str, decimal: str | None = None) -> float | None:
    """One typed number, or None if it is none. Without a `decimal` mark, either will do."""
    texts = trim(pa.array([text.encode(errors="replace")]).cast(pa.string()))
    kinds, values = read_plain(texts) if matches(texts, PLAIN)[0] else read_numbers(texts)
    if decimal:
        values = with_mark(kinds, values, decimal)
    elif kinds[0] == Kind.OPEN_COMMA:
        raise InputError(
            f"{text} could be {text.replace(',', '')} or {text.replace(',', '.')}. Type one of those."
        )
    return None if np.isnan(values[0]) else float(values[0])
