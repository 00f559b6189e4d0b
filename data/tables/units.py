"""Numbers that carry a unit, as in `12.5 kg` and `$5`, or a statistician's flag, as in `12.5 p`."""

import math
import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from algos.fast.arrays import Array, Floats, Ints
from data.tables.grid import TEXT, Grid, trim
from data.tables.kinds import Kind
from data.tables.numbers import read_numbers

SIGNS = "$€£¥￥₹₩₽₺₪₫₱₴฿¢"
CURRENCY = rf"[A-Z]{{0,2}}[{SIGNS}]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|Rs\.?|kr\.?"
# A letter, or any sign beyond ASCII that is no part of a number.
LETTER = r"[^\x00-\x40\[-`{-\x7f\pZ²³０-９–−]"
# It has no digit but for a power, which keeps out codes such as 12A3, and ranges.
UNIT = (
    rf"(?:{LETTER}|[%$])(?:{LETTER}|[/.%$²³]| {LETTER}){{0,11}}|(?:{LETTER}|/){{0,5}}m[23]"
    r"|\*+|[(\[][a-z]{1,2}[)\]]"
)
# One letter beyond ASCII may lead, as in Ø12, or in £12 under a mistaken encoding.
MEASURE = (
    rf"^(?P<sign>[-+−(]?)(?P<before>{CURRENCY}|[Ø-ӿ])?\pZ*(?P<amount>[-−(]?[.,]?\d(?:[\d.,'’\pZ]*\d)?\)?)"
    rf"\pZ*(?P<after>{UNIT})?(?P<end>[-)]?)$"
)
ALWAYS_ASIDE = re.compile(r"\*+|[†‡]|[(\[][a-z]+[)\]]")  # footnote marks
FLAG = re.compile(r"[bcdefnprsu]{1,3}|E")  # break, differs, estimated, provisional, revised…
SIGN = re.compile(rf"{CURRENCY}|[%％]")
NO_UNIT = re.compile(r"st|nd|rd|th|[ap]m|(or|and) .*|more|plus|")
MULTIPLE = re.compile(r".?([kKMB]|bn|mn|万)")
USUAL_SHARE = 0.8


def read_units(grid: Grid, kinds: Array, values: Floats) -> dict[int, str]:
    """Turn the measures that their column accepts into numbers, in place, and say what was left off."""
    places = np.flatnonzero(kinds == Kind.MEASURE.value)
    if not len(places):
        return {}
    amount_kinds, amounts, codes, units = _split(grid.texts.take(places))
    is_amount = ~np.isnan(amounts)
    kinds[places[~is_amount]] = Kind.WORD
    n_bare = (kinds >= Kind.NUMBER.value).reshape(grid.width, -1).sum(axis=1)
    found = {}
    for column, members in _by_column(np.flatnonzero(is_amount), places // grid.height).items():
        own = [units[code] for code in codes[members].tolist()]
        if accepted := _accept(Counter(own), n_bare[column]):
            chosen = members[[unit in accepted for unit in own]]
            kinds[places[chosen]], values[places[chosen]] = amount_kinds[chosen], amounts[chosen]
            found[column] = ", ".join(sorted(accepted))
    return found


def _split(texts: pa.Array) -> tuple[Array, Floats, Ints, list[str]]:
    """For each measure, its number's kind and value, and its unit as a place in the list of units."""
    encoded = texts.dictionary_encode()
    sign, before, amount, after, end = pc.extract_regex(trim(encoded.dictionary), MEASURE).flatten()
    nothing = pa.scalar("", TEXT)
    kinds, values = read_numbers(pc.binary_join_element_wise(sign, amount, end, nothing))
    units = pc.binary_join_element_wise(before, after, nothing).dictionary_encode()
    places = encoded.indices.to_numpy()
    return kinds[places], values[places], units.indices.to_numpy()[places], units.dictionary.to_pylist()


def _by_column(members: Ints, columns: Ints) -> dict[int, Ints]:
    distinct, starts = np.unique(columns[members], return_index=True)
    return dict(zip(distinct.tolist(), np.split(members, starts)[1:], strict=True))


def _accept(counts: Counter[str], n_bare: int) -> set[str]:
    """The flags, and the spellings of at most one unit. Cells in any other unit stay words."""
    # With no bare number beside them, the other letters are more likely units, such as s and d.
    is_flagged = all(map(FLAG.fullmatch, counts)) and (n_bare > 0 or set("".join(counts)) <= set("bepr"))
    flags = {unit for unit in counts if is_flagged or ALWAYS_ASIDE.fullmatch(unit)}
    units = [unit for unit, _ in counts.most_common() if unit not in flags]
    if not units or NO_UNIT.fullmatch(units[0]):
        return flags
    spellings = {unit for unit in units if _same(unit) == _same(units[0])}
    n_usual = sum(counts[unit] for unit in spellings)
    # People leave off a currency sign, and now and then a unit. But beside 12k, a bare 800 is in another.
    most_bare = math.inf if SIGN.fullmatch(units[0]) else 0 if MULTIPLE.fullmatch(units[0]) else n_usual
    is_usual = n_usual >= USUAL_SHARE * sum(counts[unit] for unit in units)
    return flags | spellings if is_usual and n_bare <= most_bare else flags


def units_differ(first: str, second: str) -> bool:
    """Whether two columns, given what was left off their numbers, are known to be in different units."""
    one, other = _units_in(first), _units_in(second)
    return bool(one and other) and one.isdisjoint(other)


def _units_in(text: str) -> set[str]:
    units = filter(None, text.split(", "))
    return {_same(unit) for unit in units if not (FLAG.fullmatch(unit) or ALWAYS_ASIDE.fullmatch(unit))}


def _same(unit: str) -> str:
    """The same for kg and Kg, and for year and years, but not for mW and MW."""
    unit = unit.rstrip(".")
    unit = unit.removesuffix("s") if len(unit) > 2 else unit
    return unit if unit[:1] in "mM" and len(unit) < 4 else unit.lower()
