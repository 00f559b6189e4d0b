"""Keeping a widget and its setting in step, however late messages arrive.

With every action the browser sends the values of all its widgets. If the server set a widget's value, it
could not tell the visitor's next change from a message sent before the new value arrived, and a late reply
would undo her later changes. So the server never sets one. Only the visitor changes a widget, and when a
setting changes in any other way, a new widget takes the old one's place.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import streamlit as st

from ui.frame import link


@dataclass
class Control:
    """The widgets that have shown one setting, the latest last."""

    act: Callable[[Any], None]
    wording: object = None
    key: str = ""
    heard: dict[str, object] = field(default_factory=dict)  # Each widget's value, by its key.

    def hear(self, key: str) -> None:
        """Act on a widget's value if it is new. One that was replaced counts too, until the browser knows."""
        if key in st.session_state and _plain(new := st.session_state[key]) != self.heard[key]:
            self.act(new)
            self.heard[key] = _plain(new)


def bind(name: str, value: object, act: Callable[[Any], None], wording: object = None) -> dict[str, Any]:
    """The `key` and `on_change` of a widget that opens on `value`. The visitor's changes go to `act`.

    `wording` is whatever else calls for a new widget when it changes, such as the words of its options.
    """
    control = _controls().setdefault(name, Control(act))
    if not control.key or (control.heard[control.key], control.wording) != (_plain(value), wording):
        control.key = f"{name} #{len(control.heard)}" if control.heard else name
        control.heard[control.key], control.wording = _plain(value), wording
    control.act = act
    return {"key": control.key, "on_change": partial(control.hear, control.key)}


def listen(key: str, act: Callable[[Any], None]) -> Callable[[], None]:
    """The callback of a widget that is never replaced, since it has no value to show."""
    control = _controls().setdefault(key, Control(act, key=key, heard={key: None}))
    control.act = act
    return partial(control.hear, key)


def catch_up() -> None:
    """Act on changes whose callbacks were cut short by the visitor's next action."""
    for control in list(_controls().values()):
        control.hear(control.key)


def _controls() -> dict[str, Control]:
    return st.session_state.setdefault("controls", {})


def _plain(value: object) -> object:
    """The value as a link would keep it: without the order of a list, or a number's last digits."""
    return sorted(map(link.as_text, value)) if isinstance(value, list) else link.as_text(value)
