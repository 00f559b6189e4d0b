"""Dates and times of day, as days since 1970."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from algos.fast.arrays import Floats
from data.tables.grid import as_mask

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{4}|\d\d)|(?:19|20)\d\d[-/](?:0[1-9]|1[0-2])"
    rf"|(?:[a-z]{{3,9}},? )?(?:\d\d?(?:st|nd|rd|th)?[- ]?{MONTH},?[- ]?(?:\d{{4}}|\d\d)"
    rf"|{MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}})|{MONTH}[- ]\d{{4}}"
)
TIME = (
    r"(?P<hours>\d{1,4}):(?P<minutes>[0-5]\d)(?::(?P<seconds>\d\d(?:\.\d+)?))?\pZ?(?P<half>[ap]m)?"
    r" ?(?:z|utc|gmt)?(?:[-+]\d\d?:?(?:\d\d)?)?"
)
DATE = rf"(?i)^(?P<day>{DAY}|\d{{8}})?(?:(?:^|t|,? +){TIME})?$"
# Only in these can day and month change places.
EITHER_ORDER = r"^(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)[-/.]\d\d"


def day_orders(texts: pa.Array) -> set[bool] | None:
    """The values of `day_first` that the dates allow: both if nothing tells, and none if they disagree.

    None if the question does not arise.
    """
    parts = pc.extract_regex(texts.unique(), EITHER_ORDER).drop_null()
    first, second = (parts.field(name).cast(pa.int64()).to_numpy() for name in ("first", "second"))
    if (first == second).all():
        return None
    is_possible = np.minimum(first, second) <= 12
    months = {True: second[is_possible], False: first[is_possible]}
    orders = {day_first for day_first in months if (months[day_first] <= 12).all()}
    has_dots = pc.any(pc.equal(parts.field("mark"), ".")).as_py()  # Nobody writes the month first with dots.
    return {True} if len(orders) == 2 and has_dots else orders


def to_days(texts: pa.Array, day_first: bool) -> Floats:
    """NaN for what is no date. In a column of times, each is a part of a day. Time zones are ignored."""
    parts = pc.extract_regex(pc.utf8_lower(texts), DATE)
    day, hours, minutes, seconds, half = (part.fill_null("") for part in parts.flatten())
    time = _hours(hours, half) + _float(minutes) / 60 + _float(seconds) / 3600
    days = _whole_days(day, day_first) + time / 24
    has_day = as_mask(pc.not_equal(day, ""))
    return np.where(has_day if has_day.any() else as_mask(parts.is_valid()), days, np.nan)


def _whole_days(days: pa.Array, day_first: bool) -> Floats:
    encoded = days.dictionary_encode()
    swap = r"\2/\1/\3" if day_first else r"\1/\2/\3"
    month_first = pc.replace_substring_regex(encoded.dictionary, r"^(\d\d?)[-/.](\d\d?)[-/.](\d+)$", swap)
    # Left alone, pandas would read a thirteenth month as a day.
    possible = pc.replace_substring_regex(month_first, r"^(?:1[3-9]|[2-9]\d)/.*|^0000.*", "never")
    written = pc.replace_substring_regex(possible, "^$", "1970-01-01").to_pylist()
    dates = pd.to_datetime(written, format="mixed", errors="coerce").to_numpy().astype("datetime64[D]")
    return np.where(np.isnat(dates), np.nan, dates.astype(np.int64))[encoded.indices.to_numpy()]


def _hours(hours: pa.Array, half: pa.Array) -> Floats:
    is_am, is_pm = (as_mask(pc.equal(half, word)) for word in ("am", "pm"))
    return np.where(is_am | is_pm, _float(hours) % 12 + 12 * is_pm, _float(hours))


def _float(texts: pa.Array) -> Floats:
    return pc.utf8_lpad(texts, 1, "0").cast(pa.float64()).to_numpy()
