"""A form for one new row. What is typed may come from her file, so it stays out of the link."""

from functools import partial

import numpy as np
import streamlit as st

from algos.counting import largest
from algos.fast.arrays import Floats
from data.sets import typed
from data.sets.dataset import Dataset
from ui.frame import binding
from ui.results import knn
from ui.text import literal, when

MOST_FIELDS = 30
FIELD_WIDTH = 160


def type_row(setup: knn.Model, importances: Floats) -> Floats:
    """The row's values, which start as typical ones."""
    data, values = setup.data, setup.data.middle.copy()
    offered = np.take(setup.columns, largest(importances, MOST_FIELDS)).tolist()
    with st.container(horizontal=True, gap="xsmall"):
        texts = [_field(data, column) for column in offered]
    others = f" These are the {MOST_FIELDS} columns that count most; the others keep a typical value."
    st.caption(f"An empty field is a gap.{when(len(importances) > MOST_FIELDS, others)}")
    for column, text in zip(offered, texts, strict=True):
        values[column] = typed.to_value(text, data, column) if text else np.nan
    return values.take(setup.columns)


def _field(data: Dataset, column: int) -> str:
    name, levels = data.features[column], data.levels[column]
    texts = st.session_state.setdefault("typed rows", {}).setdefault(data.digest, {})
    text = texts.get(name, data.describe(data.middle[column], column))
    arguments = binding.bind(f"typed {column}", text, partial(texts.__setitem__, name), data.digest)
    if levels:
        options = ["", *levels]
        st.selectbox(literal(name), options, options.index(text), width=FIELD_WIDTH, **arguments)
    else:
        st.text_input(literal(name), text, width=FIELD_WIDTH, **arguments)
    return text if levels else text.strip()
