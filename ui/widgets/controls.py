"""Widgets whose value lives in the link, under the widget's key.

Streamlit can bind widgets to the link itself, but it writes labels there, not short names, and
drops a value that is out of range where these move it to the limit and say why.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ui.frame import binding, link


def bound(
    key: str, value: object, changes: Callable[[Any], dict[str, Any]] | None = None, wording: object = None
) -> dict[str, Any]:
    """The arguments of a widget that opens on `value`. `changes` turns a new value into settings."""
    return binding.bind(
        key, value, lambda new: link.update(**changes(new) if changes else {key: new}), wording
    )


def within(key: str, default: float, low: float, high: float) -> float:
    asked = link.number(key)
    return min(max(default if asked is None else asked, low), high)


def slider(label: str, key: str, default: int, low: int, high: int, *, help: str, limit: str = "") -> int:
    """A whole number. `limit` says why the data allows no more than `high`."""
    value = int(within(key, default, low, high))
    top = max(high, low + 1)  # Streamlit needs a range, even when there is no choice.
    st.slider(
        label, low, top, value, help=help, disabled=high <= low, **bound(key, value, wording=(low, top))
    )
    if limit:
        st.caption(limit)
    else:
        st.empty()  # Holds the place, or the browser would rebuild every control below.
    return value


def ladder(label: str, key: str, value: int, rungs: Sequence[int], *, help: str, **also: object) -> None:
    """A slider for sizes, whose steps widen as they grow. Moving it makes the changes in `also` too."""
    options = sorted({*rungs, value})
    arguments = bound(key, value, lambda new: also | {key: new})
    # Streamlit needs a range, even when there is no choice.
    st.select_slider(
        label,
        options * (2 if len(options) < 2 else 1),
        value,
        help=help,
        disabled=len(options) < 2,
        **arguments,
    )


def whole(label: str, key: str, default: int, low: int, high: int, *, step: int = 1, help: str) -> int:
    value = int(within(key, default, low, high))
    st.number_input(label, low, high, value, step, help=help, **bound(key, value))
    return value


def chosen(key: str, options: Mapping[str, str], default: str = "") -> str:
    """The link's choice among the options, or else the default, or else the first."""
    return next(name for name in (link.get(key), default, *options) if name in options)


def select(
    label: str,
    key: str,
    options: Mapping[str, str],
    default: str = "",
    *,
    help: str | None = None,
    **also: object,
) -> str:
    """One of many. `options` maps names in the link to the words on show. A choice changes `also` too."""
    value, names = chosen(key, options, default), list(options)
    arguments = bound(key, value, lambda new: also | {key: new}, dict(options))
    st.selectbox(label, names, names.index(value), options.__getitem__, help=help, **arguments)
    return value


def switch(
    label: str, key: str, options: Mapping[str, str], default: str = "", *, help: str | None = None
) -> str:
    """One of a few, all on show."""
    value = chosen(key, options, default)
    st.segmented_control(
        label,
        list(options),
        default=value,
        required=True,
        format_func=options.__getitem__,
        help=help,
        width="stretch",
        **bound(key, value, wording=dict(options)),
    )
    return value


def toggle(label: str, key: str, *, help: str) -> bool:
    value = link.get(key) == "1"
    st.toggle(label, value, help=help, **bound(key, value, lambda on: {key: 1 if on else None}))
    return value


def tabs(options: Mapping[str, str], key: str = "tab") -> tuple[str, DeltaGenerator]:
    """The open tab's name and its container. The others are never computed."""
    names = {title: name for name, title in options.items()}
    name = chosen(key, options)
    # A late reply would switch the browser's tabs back, so each tab that is opened gets new ones.
    arguments = bound(key, options[name], lambda title: {key: names.get(title)}, (name, names))
    containers = st.tabs(list(names), default=options[name], **arguments)
    return name, containers[list(options).index(name)]


def row() -> DeltaGenerator:
    """Controls side by side. It takes fewer blocks than columns do, and each block slows every redraw."""
    return st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall")
