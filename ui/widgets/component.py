"""Controls that the browser runs by itself, so that quick actions add up without waiting for the server."""

from functools import cache

import streamlit as st

from ui.frame import binding, link
from ui.frame.page import ASSETS


def component(name: str, setting: str, value: object, *, place: str = "", **data: object) -> None:
    """The control made of `name`.html and `name`.js in assets, which shows and changes one setting.

    Each action comes with a name, which goes back as `heard`. See `follow` in component.js.
    A second one on a page needs a `place` of its own.
    """
    key = f"{name} {place}".strip()

    def act(state: dict[str, dict[str, object]]) -> None:
        if action := state.get("action"):
            link.update(**{setting: link.as_text(action.get("value")) or None})
            st.session_state[f"{key} heard"] = action.get("name")

    on_change = binding.listen(key, act)
    # Components are registered with one server, and tests start many in a process.
    mount = st.components.v2.component(
        name,
        html=_read(f"{name}.html"),
        css=_read("component.css"),
        js=_read("component.js") + _read(f"{name}.js"),
    )
    data |= {"value": value, "heard": st.session_state.get(f"{key} heard")}
    mount(key=key, data=data, on_action_change=on_change)


@cache
def _read(file: str) -> str:
    return (ASSETS / file).read_text(encoding="utf-8")
