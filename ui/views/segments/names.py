"""What the visitor calls her clusters. Names stay in her session, and never go into the link."""

import hashlib
from functools import partial

import streamlit as st

from algos.clusters.kmeans import Clustering
from data.sets.dataset import Dataset
from data.tables.table import unique_names
from ui.frame import binding
from ui.widgets import show

LONGEST_NAME = 40


def names_of(data: Dataset, fit: Clustering) -> list[show.Tagged]:
    """`fit` is that of the sample, which every view of these clusters has."""
    given = [_given().get(key, "").strip() or f"cluster {n}" for n, key in enumerate(_keys(data, fit), 1)]
    return show.tagged(unique_names(given))


def edit_names(data: Dataset, fit: Clustering) -> None:
    given = _given()
    with st.container(horizontal=True, gap="xsmall"):
        for n, key in enumerate(_keys(data, fit), 1):
            name = given.get(key, "")
            arguments = binding.bind(f"cluster name {n}", name, partial(given.__setitem__, key), key)
            st.text_input(f"Name of cluster {n}", name, LONGEST_NAME, width=200, **arguments)


def _keys(data: Dataset, fit: Clustering) -> list[str]:
    """A name belongs to a set of rows. It follows them to another number, and goes when they are parted."""
    members = (fit.labels == cluster for cluster in range(len(fit.centers)))
    return [hashlib.sha256(data.name.encode() + rows.tobytes()).hexdigest() for rows in members]


def _given() -> dict[str, str]:
    return st.session_state.setdefault("cluster names", {})
