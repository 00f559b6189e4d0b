"""A visitor's own files. They stay in the session, under keys that no widget owns, so they outlive a page."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.runtime.scriptrunner import ScriptRunContext, get_script_run_ctx

from algos import InputError
from data.limits import LIMITS
from data.sets.registry import UPLOAD
from ui.frame import analysis, budget, link
from ui.results.files import File
from ui.text import literal, when

TABLE, NEW_ROWS = "table", "new rows"
TABLE_KINDS = "CSV, TSV, ARFF, text with columns or an Excel workbook, also in a zip or gzip."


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
    keep = partial(_keep, kind, setting)
    if file := _take(label, kind, f"{help} {LIMITS}"):
        _consider(file, kind, read, keep)
    own = held(kind)
    if refusal := st.session_state.get(f"refused {kind}"):
        name, reason, correctable = refusal
        so = f", so {own.name} is kept" if own else ""
        st.error(literal(f"{name} was refused{so}. {reason}"))
        if correctable:
            st.button("Take it instead, and correct how it is read", on_click=keep, args=(correctable,))
    if own:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.caption(f"Uploaded: {literal(own.name)}")
            st.button("Forget it", key=f"forget {kind}", on_click=keep, args=(None,))
    return own


def _take(label: str, kind: str, help: str) -> File | None:
    """A file that has just come. It is taken out of the widget, so that the budget decides what is kept."""
    state, turn = st.session_state, st.session_state.get(f"uploads of {kind}", 0)
    if f"upload {kind} #{turn}" not in state:  # She has been elsewhere.
        state.pop(f"refused {kind}", None)
    if given := state.get(f"upload {kind} #{turn}"):
        state[f"offered {kind}"] = File.of(given.name, given.getvalue())
        state[f"uploads of {kind}"] = turn = turn + 1
        _run().uploaded_file_mgr.remove_file(_run().session_id, given.file_id)  # type: ignore[attr-defined]
    st.file_uploader(label, key=f"upload {kind} #{turn}", help=help)
    return state.get(f"offered {kind}")


def _consider(file: File, kind: str, read: Callable[[File], object], keep: Callable[[File], None]) -> None:
    """A first file that cannot be read is kept all the same: the page says why, and offers corrections."""
    if reason := _refusal(partial(budget.check_room, _run().session_id, kind), file):
        st.session_state[f"refused {kind}"] = file.name, reason, None
    elif held(kind) and (reason := _refusal(read, file)):
        st.session_state[f"refused {kind}"] = file.name, reason, file if kind in (TABLE, NEW_ROWS) else None
    else:
        keep(file)
        st.rerun()  # Controls above may depend on the file.
    del st.session_state[f"offered {kind}"]


def _refusal(check: Callable[[File], object], file: File) -> str:
    try:
        check(file)
    except InputError as error:
        return str(error)
    return ""


def _keep(kind: str, setting: str, file: File | None) -> None:
    if kind == TABLE:
        _keep(NEW_ROWS, "", None)
        analysis.keep(analysis.begun_on(file) if file else None)
    else:
        st.session_state[f"own {kind}"] = file
    budget.hold(_run().session_id, kind, file)
    if setting and (file or link.get(setting) == UPLOAD):
        link.update(**{setting: UPLOAD if file else None})
    for note in ("offered", "refused"):
        st.session_state.pop(f"{note} {kind}", None)


def _run() -> ScriptRunContext:
    run = get_script_run_ctx()
    assert run
    return run


def ask_for(what: str, meanwhile: str = "") -> None:
    instead = when(meanwhile, f" Until then the page shows {meanwhile}.")
    st.info(
        f"This view needs {what} of your own, and uploads do not travel in links. Please upload it.{instead}"
    )
