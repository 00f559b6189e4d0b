"""The point to ask about. Its boxes take text, since a browser's number box reads 1,5 as 15."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import streamlit as st

from algos import InputError
from algos.fast.arrays import Floats
from data.sets import lines, typed
from data.sets.dataset import Dataset
from data.sets.registry import TYPED
from ui.frame import link
from ui.text import literal
from ui.widgets import controls, editor

FARTHEST = 1e30
HELP = "The point to ask about. Type it here, or click or drag in the chart."


def query_boxes(data: Dataset, columns: Sequence[int], default: Sequence[float] | None = None) -> Floats:
    """The query in the data's own units. Where nothing is typed, it is `default` or else the mean."""
    usual = data.middle.take(columns) if default is None else np.array(default)
    if len(columns) != 2:
        return _one_line(data, columns, usual)
    with controls.row():
        x = _field("Query across", "qx", link.get("qx"), data, columns[0], usual[0], help=HELP)
        y = _field("Query up", "qy", link.get("qy"), data, columns[1], usual[1])
    return _explained([x, y])


def move_query(x: float, y: float) -> None:
    link.update(qx=x, qy=y)


def query_form(key: str, data: Dataset, columns: Sequence[int]) -> Floats:
    """A box for each feature. They share one setting, whose parts are joined by underscores."""
    asked = (link.get(key).split("_") + [""] * len(columns))[: len(columns)]

    def changes(place: int, text: str) -> editor.Changes:
        parts = (link.get(key).split("_") + [""] * len(columns))[: len(columns)]
        return {key: "_".join([*parts[:place], text.replace("_", " "), *parts[place + 1 :]])}

    with st.container(horizontal=True, key="form"):
        fields = [
            _field(
                literal(data.features[column]),
                f"{key} {place}",
                asked[place],
                data,
                column,
                data.middle[column],
                partial(changes, place),
            )
            for place, column in enumerate(columns)
        ]
    return _explained(fields)


def _field(
    label: str,
    key: str,
    asked: str,
    data: Dataset,
    column: int,
    usual: float,
    changes: Callable[[str], editor.Changes] | None = None,
    help: str | None = None,
) -> tuple[float, str]:
    """One value, and why it is not the one that was typed, if it is not."""
    if levels := data.levels[column]:
        codes = [str(code) for code in range(len(levels))]
        code = round(
            min(max(usual if (place := link.as_number(asked)) is None else place, 0), len(levels) - 1)
        )
        arguments = controls.bound(key, codes[code], changes, levels)
        st.selectbox(label, codes, code, lambda code: levels[int(code)], help=help, **arguments)
        return code, ""
    if column in data.dates and (days := link.as_number(asked)) is not None and abs(days) < 1e6:
        asked = data.describe(days, column)  # A click gives a number of days.
    shown = data.describe(usual, column)
    # Typed points move their mean. So its box is left empty, and whatever is typed there stays.
    text = asked or ("" if link.get("data") == TYPED else shown)
    st.text_input(label, text, placeholder=shown, help=help, **controls.bound(key, text, changes))
    try:
        return typed.to_value(asked.strip(), data, column) if asked.strip() else usual, ""
    except InputError as error:
        return usual, f"{error} Until then, {shown} is used."


def _explained(fields: list[tuple[float, str]]) -> Floats:
    values, faults = zip(*fields, strict=True)
    if any(faults):
        st.warning(literal(" ".join(faults)))
    return np.clip(np.array(values, float), -FARTHEST, FARTHEST)


def _one_line(data: Dataset, columns: Sequence[int], usual: Floats) -> Floats:
    """Many features, typed as a point of the table is."""
    rows = lines.decode(link.get("q"))
    shown = ", ".join(map(data.describe, usual, columns))
    text, arguments = editor.bound_text("q", rows)
    hint = "The point to ask about: a value for each feature, or the name of a point."
    st.text_input("Query", text, placeholder=shown, help=hint, **arguments)
    point = typed.to_point(rows[0], data, columns) if rows else usual
    if np.isnan(point).any():
        missing = data.features[columns[int(np.isnan(point).argmax())]]
        raise InputError(f"The query has no value for {missing}. Give one for each feature, as in {shown}.")
    return point
