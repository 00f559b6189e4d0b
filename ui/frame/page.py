"""What every page has around it: navigation, title, link and reset, and the one place for errors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import cache

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from algos import InputError
from algos.fast.progress import watched_by
from data.sets.registry import UPLOAD
from ui.frame import ASSETS, analysis, binding, lesson, link, modes, startup, teaching
from ui.frame.pages import PAGES
from ui.frame.progress import Bar
from ui.frame.turns import Turns
from ui.text import literal

ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")  # A Material icon would be fetched from the web.
TURNS = Turns(longest=0.1)  # An ordinary run takes a quarter of that.


class NothingToShow(Exception):
    """Ends a page early. Unlike `st.stop`, it lets the frame finish."""


@dataclass
class Frame:
    actions: DeltaGenerator
    front: DeltaGenerator | None = None  # While the page asks first: what stays in sight,
    veil: DeltaGenerator | None = None  # and what does not.
    stage: DeltaGenerator | None = None  # Where the main result goes, or else the error.

    def split(self) -> tuple[DeltaGenerator, DeltaGenerator, DeltaGenerator]:
        """Room for the main control, the other controls and the stage. style.css lays them out."""
        bench = (self.front or st).container(key="bench", gap=None)
        top, panel, self.stage = (bench.container(key=key, gap="xsmall") for key in ("top", "panel", "stage"))
        return top, panel, self.veil or self.stage

    def offer_script(self, show: Callable[[], None]) -> None:
        popover = self.actions.popover(
            "Script", icon=":material/code:", key="script", on_change="rerun", disabled=bool(self.veil)
        )
        if popover.open and not self.veil:
            with popover:
                show()
                _focus_on_copy()


@contextmanager
def page(
    title: str, idea: str, *, actions: bool = True, on_reset: Callable[[], None] = lambda: None
) -> Iterator[Frame]:
    with TURNS.take():
        st.set_page_config(title if title == "Nearmeans" else f"{title} · Nearmeans", ICON, "wide")
        link.read()
        binding.catch_up()
        analysis.follow_link()
        st.html(ASSETS / "style.css")
        navigation, carried = st.container(key="navigation", horizontal=True, gap=None), link.carried()
        places = _link_to_pages([navigation] * len(PAGES))
        heading = st.container(key="heading", horizontal=True, vertical_alignment="center", gap="xsmall")
        heading.markdown(f"# {title}\n{idea}", width="stretch")
        if actions:
            with heading:
                _copy_link()
                st.button("Reset", icon=":material/restart_alt:", on_click=_reset, args=(on_reset,))
        frame, bar = Frame(heading), Bar(navigation)
        with (
            startup.starting(),
            watched_by(bar.show),
            _for_a_class(frame, title) if actions else nullcontext(),
        ):
            try:
                yield frame
            except InputError as error:
                refuse(str(error), frame.stage or frame.front)
            except NothingToShow:
                pass
        bar.hide()
        if link.carried() != carried:
            _link_to_pages(places)
        link.publish()


@contextmanager
def _for_a_class(frame: Frame, title: str) -> Iterator[None]:
    teaching.begin(frame.actions)
    if modes.asking():
        frame.front = st.container()
        with teaching.veil() as frame.veil:
            yield
        with frame.stage or frame.front:
            teaching.ask()
    else:
        yield
    teaching.end(frame.actions, title)


def refuse(reason: str, where: DeltaGenerator | None = None) -> None:
    (where or st).error(literal(reason))


@contextmanager
def contained() -> Iterator[None]:
    """Show an InputError on the spot, and let the rest of the page carry on."""
    try:
        yield
    except InputError as error:
        refuse(str(error))


def _reset(also: Callable[[], None]) -> None:
    opening = lesson.opening_settings()
    link.reset()
    link.add(**opening)
    also()


def _link_to_pages(places: list[DeltaGenerator]) -> list[DeltaGenerator]:
    """The links are drawn first, and drawn again in their places if the page changes what they carry."""
    settings = link.carried()
    return [
        place.page_link(_page_at(path), label=label, query_params=settings)
        for place, (path, label) in zip(places, PAGES.items(), strict=True)
    ]


@cache
def _page_at(path: str) -> st.Page:
    """Given a path, each link would look it up on the disk, on every run."""
    return st.Page(path, default=path == "app.py")


def _copy_link() -> None:
    popover = st.popover("Copy link", icon=":material/link:", key="share", on_change="rerun")
    if popover.open:
        popover.code(link.address(), language=None, wrap_lines=True)
        uploaded = UPLOAD in map(link.get, ("data", "photo", "digits", "from"))
        popover.caption(
            "Uploads do not travel in links: whoever opens this one is asked for the file."
            if uploaded
            else "Press the icon to copy it. It opens exactly this view."
        )
        with popover:
            _focus_on_copy()


def _focus_on_copy() -> None:
    script = (ASSETS / "focus.js").read_text(encoding="utf-8")
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
