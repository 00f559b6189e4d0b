"""What a page does for a class: it asks first, fills the screen, and hands out its figures."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from ui.charts.unanswered import is_recolored, poses_question, unanswered
from ui.frame import ASSETS, figures, lesson, link, modes
from ui.widgets import show

INNER_TABS = ("view", "groups")  # Settings that name a tab within a tab.


def begin(heading: DeltaGenerator) -> None:
    figures.take()  # A run that was cut short leaves some.
    if modes.presenting():
        st.html(ASSETS / "present.css")
        heading.button(
            "Leave", icon=":material/close:", key="leave", on_click=modes.switch, args=("present", False)
        )
    if link.get("question"):
        st.html(ASSETS / "lesson.css")
        lesson.show_question()


@contextmanager
def veil() -> Iterator[DeltaGenerator]:
    """All that is drawn inside is out of sight, and is gone from the page by the end of the run."""
    place = st.empty()
    with (hidden := place.container(key="veil")):
        yield hidden
    place.empty()


def ask() -> None:
    """In the result's place: the button that reveals it, and the points that the question is about."""
    with st.container(key="unanswered", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Reveal", type="primary", on_click=modes.switch, args=("ask", False))
            st.markdown("What do you expect? The result and the working are hidden.")
        if (shown := figures.take()) and poses_question(shown[0].spec):
            spec, _, legend, notes = shown[0]
            show.entries_legend([] if is_recolored(spec) else legend, notes)
            st.vega_lite_chart(spec=modes.sized(unanswered(spec)), alt="The points, without the result")


def end(heading: DeltaGenerator, title: str) -> None:
    _menu(heading, figures.take())
    _scroll_on_arrival(title)


def _menu(heading: DeltaGenerator, shown: Sequence[figures.Figure]) -> None:
    popover = heading.popover("Present", icon=":material/co_present:", key="present menu", on_change="rerun")
    if not popover.open:
        return
    with popover, st.container(key="present-menu", gap="xsmall"):
        with st.container(horizontal=True, gap="xsmall"):
            st.button("Fill the screen", on_click=_start, args=("present",))
            st.button("Ask first", on_click=_start, args=("ask",), disabled=modes.asking())
        st.caption("Ask first hides the result until a click. The link keeps either choice.")
        figures.offer(shown)


def _scroll_on_arrival(title: str) -> None:
    """To the tab that a link names, or up to a new question's chart. Later runs scroll nothing."""
    view = title, link.get("lesson"), link.get("question"), modes.asking()
    wanted = link.get("question") or (link.get("tab") and not modes.presenting())
    if wanted and st.session_state.get("arrived at") != view:
        script = (ASSETS / "arrive.js").read_text(encoding="utf-8")
        target = "[role=tablist]" if link.get("tab") and not modes.asking() else ".st-key-navigation"
        place = -1 if any(map(link.get, INNER_TABS)) else 0
        # The browser runs a script again only if its text is new.
        st.html(
            f"<script>({script})('{target}', {place}) // {hash(view)}</script>", unsafe_allow_javascript=True
        )
    st.session_state["arrived at"] = view


def _start(mode: str) -> None:
    modes.switch(mode, True)
    st.session_state["present menu"] = False
