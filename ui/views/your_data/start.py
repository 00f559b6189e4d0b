"""The ways into Your data, and the ways on from it."""

import streamlit as st

from data.limits import LIMITS
from data.sets import customers
from data.sets.registry import UPLOAD
from ui.frame import analysis, link
from ui.frame.pages import PAGES, TABLE_PAGES
from ui.text import literal
from ui.widgets import uploads


def invite() -> None:
    if link.get("data") == UPLOAD:
        st.info("Uploads do not travel in links, so please upload the table again. Its settings will apply.")
    st.markdown(
        f"Upload {uploads.TABLE_KINDS} Give each case a row. Text, dates and gaps are welcome. "
        "Then **predict a column**, with the reasons for every prediction, or **find groups** among the rows."
    )
    st.button(
        "Try it on a synthetic table of customers", type="primary", on_click=_open, args=(customers.NAME,)
    )
    st.markdown(
        "Photos go to **Compression**, and digit archives to **Digits**.\n\n"
        "Your file stays in the server's memory, is never written to disk, and is shown to nobody else."
    )
    st.caption(LIMITS)


def name_sample() -> None:
    """Say so if the table on show is not her upload."""
    if (shown := analysis.current()) and link.get("data") != UPLOAD:
        st.caption(f"On show: {literal(shown.file.name)}")
        if analysis.own():
            st.button("Go back to your table", on_click=_open, args=(UPLOAD,))


def link_to_lessons() -> None:
    with st.container(key="onward", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown("Open it in", width="content")
        for path in TABLE_PAGES:
            st.page_link(path, label=PAGES[path], query_params=link.carried())


def _open(name: str) -> None:
    """Settings that were chosen for another data set stay behind."""
    link.update(**dict.fromkeys(analysis.CHOICES) | analysis.switch_to(name))
