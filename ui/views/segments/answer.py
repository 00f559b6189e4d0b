"""The one answer to "how many groups?", the controls that start on it, and the valleys that show why."""

import streamlit as st

from algos.clusters.choosing import CLEAR, SHALLOW
from algos.clusters.space import LOG
from algos.clusters.valleys import FEWEST_POINTS, Valley
from algos.fast.arrays import Floats
from algos.words import count, listing
from data.sets.dataset import Dataset
from ui.charts.segments import valley_strips
from ui.charts.spec import Spec
from ui.frame import analysis, link, modes
from ui.results import clusters, segments
from ui.results.clusters import MOST_CLUSTERS, Grouping
from ui.results.segments import Answer
from ui.text import when
from ui.views.segments.names import names_of
from ui.widgets import controls, settings, show

FEW_ROWS = 30
MOST_STRIPS = 5
VALLEYS_TITLE = "The valleys between neighbouring clusters"
METHOD = (
    "Each cluster is compared with its two nearest: their rows are counted along the way from one centre to "
    "the other. The number of groups is the largest K at which every such count dips midway by more than "
    f"chance allows: {CLEAR:g} standard errors, or as few as {SHALLOW:.1f} where the inertia has a sharp "
    "elbow."
)
LOG_HELP = "Log-like takes z-scores too, but first shortens long tails, as in spending."


def choose_scaling(data: Dataset, columns: tuple[int, ...]) -> str:
    """That of a file, which starts log-like if any column has a long tail."""
    default = LOG if segments.has_long_tail(data, columns) else "zscore"
    options, hint = settings.SCALINGS | {LOG: "Log-like"}, f"{settings.SCALING_HELP} {LOG_HELP}"
    file = analysis.current()  # To scale for groups is not to set up a KNN, so the model stays.
    return controls.select("Scaling", "scale", options, default, help=hint, model=file and file.model)


def choose_k(grouping: Grouping, largest: int) -> int:
    """A file starts on the answer, unless that is hidden. Links to bundled sets count on a K of 4."""
    default = min(segments.answer(grouping).k, MOST_CLUSTERS) if grouping.tame and not modes.asking() else 4
    return settings.clusters(clusters.overview(grouping).distinct, largest, default)


def verdict(answer: Answer) -> tuple[str, str]:
    """The answer in a few words, and the rest of it."""
    choice = answer.choice
    basis = when(answer.sampled, f" Judged on {choice.rows:,} of the rows.")
    if answer.wrong_tool:
        reason = "There are separate groups, but of shapes or sizes that its straight borders cut across."
        return "K-means is the wrong tool here.", reason + basis
    offer = when(answer.k > 1, f"; K = {answer.k} is the most stable when the rows are resampled")
    if choice.k == 1 and choice.rows < FEW_ROWS:
        return (
            "Too few rows to tell.",
            f"Only a very wide gap would show in {count(choice.rows, 'row')}{offer}.",
        )
    if choice.k == 1:
        return "No natural groups.", f"Any K is only a convenient cut{offer}.{basis}"
    also = when(choice.others, f" They also merge into {_either(choice.others)} larger groups.")
    limit = when(choice.k > MOST_CLUSTERS, f" The page shows {MOST_CLUSTERS} clusters at most.")
    return f"{choice.k} groups.", f"A valley parts each from its neighbours.{also}{basis}{limit}"


def show_answer(grouping: Grouping, k: int) -> None:
    if modes.asking():
        return
    answer = segments.answer(grouping)
    lead, rest = verdict(answer)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="answer"):
        st.markdown(f"**{lead}** {rest}", width="content")
        if k != answer.k and 1 < answer.k <= MOST_CLUSTERS and not answer.wrong_tool:
            st.button(
                f"Show K = {answer.k}", on_click=link.update, kwargs={"clusters": answer.k}, type="tertiary"
            )


def show_valleys(grouping: Grouping, k: int, start: Floats | None) -> None:
    found = segments.evidence(grouping, k, start)
    names = names_of(grouping.data, clusters.sample_fit(grouping, k, start))
    st.markdown(f"**Valleys at K = {k}.** {valley_words(found)}", help=METHOD)
    if found:
        show.legend(names)
        with st.container(width=720):
            show.chart(valley_chart(found, names), VALLEYS_TITLE)


def valley_words(found: list[Valley]) -> str:
    if not found:
        return f"A valley needs two clusters of at least {FEWEST_POINTS} rows."
    grades = [_grade(valley) for valley in found]
    tally = [f"{grades.count(grade)} with {grade}" for grade in reversed(dict.fromkeys(grades))]
    return (
        f"Between separate groups the rows thin out. {count(len(found), 'pair')} of neighbours: "
        f"{listing(tally)}." + when(len(found) > MOST_STRIPS, f" The {MOST_STRIPS} shallowest are drawn.")
    )


def valley_chart(found: list[Valley], names: list[show.Tagged]) -> Spec:
    shown = found[:MOST_STRIPS]
    captions = [f"{' to '.join(names[c] for c in valley.pair)}: {_grade(valley)}" for valley in shown]
    return valley_strips(shown, captions)


def _grade(valley: Valley) -> str:
    if valley.depth > CLEAR:
        return "a clear valley"
    return "a shallow valley" if valley.depth > SHALLOW else "no valley"


def _either(ks: tuple[int, ...]) -> str:
    """The largest few."""
    return listing(ks[-3:]).replace(" and ", " or ")
