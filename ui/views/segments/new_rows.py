"""A second file, whose rows join the clusters of the first."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from algos.words import count, listing
from data.export.results import with_results
from data.tables.table import unique_names
from ui.frame.analysis import Analysis
from ui.results import datasets, segments
from ui.results.segments import Assigned
from ui.text import literal, when
from ui.views.segments.description import Description
from ui.views.segments.workbook import remarks
from ui.views.your_data.corrections import second_table
from ui.views.your_data.own_table import ROWS_PREVIEWED, preview
from ui.widgets import downloads, show, uploads

HINT = (
    "Its columns are matched by name, in any order. Each row joins the nearest centre, and no centre moves."
)


def show_new_rows(own: Analysis, found: Description) -> None:
    if not (reading := second_table(own, uploads.NEW_ROWS, "A second file, of new rows", HINT)):
        return
    table = datasets.table(reading)
    assigned = segments.assign(found.grouping, found.summary.fit.centers, reading)
    labels = assigned.labels
    results = {"cluster": labels + 1} | remarks(found, labels, assigned.outliers.rows)
    st.markdown(
        f"**{count(len(labels), 'row')}** of {literal(table.name)} assigned. {literal(_caveats(assigned))}"
    )
    show.table({"Cluster": found.names, "New rows": [f"{size:,}" for size in assigned.sizes]})
    downloads.offer("new", {"clusters": partial(with_results, table, np.arange(len(labels)), results)})
    first = table.written.head(ROWS_PREVIEWED).reset_index(drop=True)
    shown = pd.concat([pd.DataFrame(results).head(ROWS_PREVIEWED), first], axis=1)
    preview(shown.set_axis(unique_names([*results, *first]), axis=1), len(labels))


def _caveats(assigned: Assigned) -> str:
    unseen = "; ".join(f"{listing(names)} in {feature}" for feature, names in assigned.unseen.items())
    far = len(assigned.outliers.rows)
    return (
        when(assigned.gaps, f"With a gap, filled as in the first table: {count(assigned.gaps, 'row')}. ")
        + when(far, f"Marked as far outliers: {count(far, 'row')}. ")
        + when(unseen, f"Categories that the first table lacks: {unseen}.")
    )
