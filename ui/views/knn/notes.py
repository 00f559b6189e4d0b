"""What a page must say about how its textbook model treats the table."""

from itertools import compress

import streamlit as st

from algos.words import count, listing
from ui.frame import analysis, link
from ui.results.knn import Model
from ui.text import literal, when
from ui.widgets import settings


def show_notes(model: Model) -> None:
    settings.name_constant(model.features, model.encoder.scaler)
    if notes := _gaps(model) + _categories(model):
        st.caption(literal(notes))
    if analysis.current():
        st.caption("This page shows the textbook model. A tuned one usually predicts better.")
        tuned = link.carried() | {"model": "tuned", "tab": "predict"}
        st.page_link(
            "pages/your_data.py",
            label="Open the tuned model",
            icon=":material/arrow_forward:",
            query_params=tuned,
        )


def _gaps(model: Model) -> str:
    gaps = model.data.gaps.take(model.columns)
    if not gaps.any():
        return ""
    names = listing(compress(model.features, gaps))
    return (
        f"No row is lost to the {count(int(gaps.sum()), 'gap')} in {names}. "
        + when(gaps[~model.categorical].any(), "A missing number takes the median of the training rows. ")
        + when(gaps[model.categorical].any(), "A missing category counts as one more kind. ")
    )


def _categories(model: Model) -> str:
    names = listing(compress(model.features, model.categorical))
    return when(
        names and model.metric.name == "minkowski", f"In {names}, two different categories are 1 apart."
    )
