"""A visitor's own files. They stay in the session, under keys that no widget owns, so they outlive a page."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from algos import InputError
from data.limits import LIMITS
from data.sets.registry import UPLOAD
from ui.frame import analysis, link
from ui.results.cache import File
from ui.text import literal, when

TABLE, NEW_ROWS = "table", "new rows"
TABLE_KINDS = "CSV, TSV, text with columns, or an Excel workbook."


def held(kind: str) -> File | None:
    if kind == TABLE:
        return own.file if (own := analysis.own()) else None
    return st.session_state.get(f"own {kind}")


def table_uploader() -> File | None:
    return uploader("Your table", TABLE, TABLE_KINDS, lambda file: analysis.begun_on(file).table)


def uploader(
    label: str, kind: str, help: str, read: Callable[[File], object], *, setting: str = ""
) -> File | None:
    """The visitor's file of this kind. One that `read` refuses does not take the place of another.

    The link's `setting` comes and goes with the file.
    """
    key, keep = f"upload {kind}", partial(_keep, kind, setting)

    def on_change() -> None:
        given, refused = st.session_state[key], st.session_state.pop(f"offered {kind}", None)
        if given:
            st.session_state[f"offered {kind}"] = File.of(given.name, given.getvalue())
        elif not refused:
            keep(None)

    in_widget = st.file_uploader(label, key=key, on_change=on_change, help=f"{help} {LIMITS}")
    own, offered = held(kind), st.session_state.get(f"offered {kind}") if in_widget else None
    if offered and own and (reason := _refusal(read, offered)):
        st.error(literal(f"{offered.name} was refused, so {own.name} is kept. {reason}"))
        if kind in (TABLE, NEW_ROWS):
            st.button("Take it instead, and correct how it is read", on_click=keep, args=(offered,))
    elif offered:
        keep(offered)
        st.rerun()  # Controls above may depend on the file.
    elif own and not in_widget:
        st.caption(f"Uploaded: {literal(own.name)}")
        st.button("Forget it", key=f"forget {kind}", on_click=keep, args=(None,))
    return own


def _refusal(read: Callable[[File], object], file: File) -> str:
    try:
        read(file)
    except InputError as error:
        return str(error)
    return ""


def _keep(kind: str, setting: str, file: File | None) -> None:
    st.session_state.pop(f"offered {kind}", None)
    if kind == TABLE:
        analysis.keep(analysis.begun_on(file) if file else None)
        st.session_state.pop(f"own {NEW_ROWS}", None)
    else:
        st.session_state[f"own {kind}"] = file
    if setting and (file or link.get(setting) == UPLOAD):
        link.update(**{setting: UPLOAD if file else None})


def ask_for(what: str, meanwhile: str = "") -> None:
    instead = when(meanwhile, f" Until then the page shows {meanwhile}.")
    st.info(
        f"This view needs {what} of your own, and uploads do not travel in links. Please upload it.{instead}"
    )
