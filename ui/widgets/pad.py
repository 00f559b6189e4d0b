"""A pad to draw a digit on, by mouse or touch. The drawing travels in the link."""

import streamlit as st

from algos.fast.arrays import Floats
from data.pictures import strokes
from ui.frame import link
from ui.frame.page import ASSETS

_HTML = '<canvas width="512" height="512" role="img" aria-label="Drawing pad"></canvas>'
_CSS = """
canvas { width: 100%; max-width: 232px; display: block; touch-action: none; cursor: crosshair;
  color: var(--st-text-color); background: var(--st-secondary-background-color);
  border: 1px solid var(--st-border-color); border-radius: 0.5rem; box-sizing: border-box; }
"""
_JS = (ASSETS / "pad.js").read_text(encoding="utf-8")


def pad() -> Floats | None:
    """The ink on the pad, or None while it is empty."""
    ink = strokes.clean(link.get("ink"))

    def keep() -> None:
        if drawn := st.session_state["drawing"].get("drawn"):
            link.update(ink=strokes.clean(str(drawn)))

    # Components are registered with one server, and tests start many in a process.
    component = st.components.v2.component("pad", html=_HTML, css=_CSS, js=_JS)
    component(
        key="drawing",
        data={"ink": ink, "pen": strokes.PEN, "most": strokes.MOST_CHARACTERS},
        on_drawn_change=keep,
    )
    st.button("Clear", icon=":material/ink_eraser:", on_click=lambda: link.update(ink=None), disabled=not ink)
    return strokes.draw(ink)
