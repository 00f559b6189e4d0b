"""The choice of a file's label and features, which is the same for an upload and for a sample."""

import streamlit as st

from ui.frame.analysis import NO_LABEL, TASKS, Analysis
from ui.widgets import controls

MOST_SHOWN = 100  # More names would bury the other controls.


def choose_label(analysis: Analysis) -> None:
    table, label = analysis.table, analysis.label
    options = {NO_LABEL: "(none)"} | {str(place): name for place, name in enumerate(table.types)}
    default = NO_LABEL if label is None else str(list(table.types).index(label))
    controls.select(
        "Label", "label", options, default, help="The column that KNN predicts. K-means needs none."
    )
    if label and table.types[label] == "number" and analysis.features:
        hint = "Vote on classes, or average numbers."
        controls.switch("Labels are", "task", TASKS, analysis.data.task, help=hint)


def choose_features(analysis: Analysis) -> None:
    """Among all the columns that can serve, proposed or not."""
    table, chosen = analysis.table, set(analysis.features)
    usable = set(table.usable) - {analysis.label}
    names = {place: name for place, name in enumerate(table.types) if name in usable}
    picked = [place for place, name in names.items() if name in chosen]
    is_implied = len(picked) > MOST_SHOWN and analysis.features == analysis.proposed
    feature_list(names, [] if is_implied else picked, "Those proposed")


def feature_list(names: dict[int, str], picked: list[int], if_empty: str) -> None:
    """`names` are the features on offer, by their place in the table."""
    st.multiselect(
        "Features",
        list(names),
        picked,
        names.__getitem__,
        placeholder=if_empty,
        select_all=False,
        help=f"Distances use these columns. Left empty: {if_empty.lower()}.",
        **controls.bound(
            "cols",
            picked,
            lambda new: {"cols": "_".join(map(str, sorted(new))) or "all"},
            names,
        ),
    )
