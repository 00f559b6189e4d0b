"""The link holds the view. Controls read their values from it, and write their changes back."""

import math
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import ScriptRunContext, get_script_run_ctx

from data.tables import Options

# Settings that mean nothing without the data set that they were chosen for.
OF_THE_FILE = ("file", "label", "model", "aim", *Options.LINK_KEYS)
OF_THE_DATA = ("x", "y", "cols", "scale", "task", "qx", "qy", "q", *OF_THE_FILE)
# What a change to each setting makes meaningless.
OUTDATES = {
    "seed": ("run",),
    "data": (*OF_THE_DATA, "centres", "members", "run", "point", "n", "row", "case"),
    "x": ("qx", "qy"),
    "y": ("qx", "qy"),
    "cols": ("centres", "case", "q"),
    "label": ("task", "aim", "qx", "qy", "q", "centres", "row", "case"),
    "why": ("row",),
    # To set up a KNN by hand is to choose it, whichever model was chosen before.
    **dict.fromkeys(("k", "p", "metric", "weights", "scale"), ("model",)),
    "digits": ("cell", "row"),
    "photo": ("zx", "zy", "look"),
}
CARRIED = (
    "data",
    "pts",
    "has",
    "gen",
    "k",
    "p",
    "metric",
    "weights",
    "test",
    "seed",
    "clusters",
    "start",
    "centres",
    "given",
    "members",
    "assign",
    "colours",
    "photo",
    "digits",
)


def read() -> None:
    """Take the view from the address bar, unless that has merely not caught up with the session.

    "addresses" holds the last one that the browser sent, and all that have been published since.
    """
    state, address, run = st.session_state, st.query_params.to_dict(), get_script_run_ctx()
    assert run
    request, page = state.get("link read", (None, None))
    if request is run.script_requests:  # st.rerun() brings no news.
        return
    known = state.get("addresses", [])
    if address not in known or page != run.page_script_hash or (address != state["link"] and _navigated(run)):
        state["link"], known = address, [address]
    state["addresses"] = known[known.index(address) :]
    state["link read"] = run.script_requests, run.page_script_hash


def _navigated(run: ScriptRunContext) -> bool:
    """By Back or Forward, or by a link: with that alone, the browser sends no widget's value."""
    return run.is_history_navigation or not run.session_state.get_widget_states()


def publish() -> None:
    """Put changes in the address bar. That redraws the page, so it waits for the redraw that ends a run."""
    settings, known = st.session_state["link"], st.session_state["addresses"]
    if known != [settings]:
        if settings != known[-1]:
            known.append(settings)
        st.query_params.from_dict(settings)


def get(key: str, default: str = "") -> str:
    return st.session_state["link"].get(key, default)


def number(key: str) -> float | None:
    return as_number(get(key))


def as_number(text: str) -> float | None:
    """None if the text is empty or nonsense."""
    try:
        value = float(text)
    except ValueError:
        return None
    return None if math.isnan(value) else value


def update(**changes: object) -> None:
    """Change settings; None removes one.

    It starts from the session's copy, since the browser's is behind when two changes come quickly.
    """
    outdated = {stale for key in changes for stale in OUTDATES.get(key, ())}
    if changes.keys() - {"tab", "zoom", "point"}:
        outdated.add("step")  # A step belongs to the run of the algorithm that it was chosen in.
    kept = {key: value for key, value in st.session_state["link"].items() if key not in outdated}
    _write({key: as_text(value) for key, value in (kept | changes).items() if value is not None})


def add(**settings: str) -> None:
    """Spell out what the view shows already, and so outdate nothing."""
    _write(st.session_state["link"] | settings)


def reset() -> None:
    _write({})


def carried() -> dict[str, str]:
    """The settings that follow a visitor to another page."""
    keys = CARRIED + OF_THE_DATA if get("data") else CARRIED
    given = st.session_state["link"]
    # Only the KNN page can do without test rows.
    return {key: given[key] for key in keys if given.get(key) and (key, given[key]) != ("test", "0")}


def address() -> str:
    query = urlencode(st.session_state["link"])
    return f"{st.context.url or ''}{'?' if query else ''}{query}"


def _write(settings: dict[str, str]) -> None:
    st.session_state["link"] = settings


def as_text(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)
