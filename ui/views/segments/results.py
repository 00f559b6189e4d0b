"""The clusters that were found: their profiles, their match with the label, and their downloads."""

from functools import partial

import streamlit as st

from algos.fast.arrays import Floats
from algos.words import count
from ui.charts.segments import HEAT_LEGEND
from ui.results import clusters
from ui.results.clusters import Grouping
from ui.text import literal
from ui.views.segments import description, method, workbook
from ui.views.segments.crossing import cross, cross_table
from ui.views.segments.description import Description
from ui.views.segments.names import edit_names
from ui.views.segments.report import write_report
from ui.widgets import downloads, show


def show_clusters(name: str, grouping: Grouping, k: int, start: Floats | None = None) -> None:
    """`name` is that of the data set in a link."""
    found = Description.of(grouping, k, start)
    show.table(description.profile_table(found), prose=True)
    st.caption(method.STABILITY)
    edit_names(grouping.data, clusters.sample_fit(grouping, k, start))
    _offer_downloads(name, found)
    st.markdown(f"**{description.HEAT_TITLE}.** {method.heat_words(found)}")
    show.entries_legend(HEAT_LEGEND, [])
    show.chart(description.heat_chart(found), description.HEAT_TITLE)
    if crossing := cross(found):
        st.markdown(f"**Against the label.** {literal(crossing.words)}")
        show.table(cross_table(found, crossing))
    with st.expander("Centres, in the data's own units"):
        show.table(description.center_table(found))
        if len(grouping.columns) > description.MOST_FEATURES:
            st.caption(f"The first {description.MOST_FEATURES} features. The downloads have them all.")
    with st.expander("The most typical rows"):
        show.table(description.typical_table(found))
    if words := method.outlier_words(found, listed=True):
        with st.expander(count(len(found.outliers.rows), "far outlier")):
            st.markdown(words)
            show.table(description.outlier_table(found), prose=True)


def _offer_downloads(name: str, found: Description) -> None:
    with downloads.offer("clusters", workbook.sheets(name, found), csv=("rows", "centres")):
        downloads.button("Report (.html)", "clusters_report.html", "text/html", partial(write_report, found))
    st.caption("The workbook holds every row with its cluster, and the centres, the profiles and the method.")
