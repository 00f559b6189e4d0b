import streamlit as st

from algos.neighbors.knn import classify, vote
from algos.pictures.handwriting import digit_features, tidy_digits
from ui.charts.matrix import matrix
from ui.frame.page import contained, page
from ui.results import digits
from ui.results.knn import confusion
from ui.text import percent
from ui.views.digits import reading as views
from ui.widgets import code, controls, settings, show, uploads

SETS = {"bundled": "Bundled, 8×8", "upload": "My archive"}
ARCHIVE_HELP = "A zip file with the folders trainingDigits and testDigits, of 32×32 text bitmaps."
TABS = {"misread": "Digits and their neighbours", "ways": "Pixels or shape", "code": "Code"}

with page(
    "Handwritten digits", "A picture is a point with one coordinate a pixel, so its neighbours can read it."
) as frame:
    top, panel, stage = frame.split()
    with panel:
        own_by = controls.switch("Read my digit by", "read", views.WAYS, "shape", help=views.WAYS_HELP)
        by = controls.switch("Read the test digits by", "by", views.WAYS, help=views.WAYS_HELP)
        source = controls.switch("Digits", "digits", SETS, help="The digits to train and to test on.")
        own = source == "upload"
        archive = uploads.uploader("Digit archive", "digits", ARCHIVE_HELP, digits.pictures) if own else None
        if own and not archive:
            with stage:
                uploads.ask_for("a digit archive", "the bundled digits")
        with st.expander("More"):
            corpus = digits.Corpus(archive) if archive else digits.Corpus(None, *settings.split())
            st.caption("An archive brings its own split." if archive else digits.CREDIT)
    with top:
        k = settings.neighbors(
            3, len(digits.split(corpus).train), "training digit", most=digits.MOST_NEIGHBORS
        )

    with stage:
        marks = digits.marks(corpus, by, k)
        counts = confusion(marks.truth, marks.predicted, 10).counts
        left, right = st.columns([6, 5], gap="medium")
        with left.container(gap="xsmall"), contained():
            way = controls.switch("My digit", "from", views.INPUTS)
            both = st.container(key="reading", horizontal=True)
            with both.container(width=232, gap="xsmall"):
                ink = views.ask(corpus, way)
            with both.container(gap="xsmall"):
                if ink is not None:
                    views.show_answer(corpus, own_by, k, ink)
                elif way == "pad":
                    st.caption("Draw one digit, at any size. The pad is empty, so there is no answer yet.")
        with right.container(gap=None):
            st.metric(f"Test error rate at k = {k}", percent(marks.error_rate))
            titles = ("true digit", "read as")
            spec = matrix(
                counts, views.DIGITS, views.DIGITS, titles, chosen=views.chosen_cell() or (-1, -1), pick=True
            )
            show.cells(spec, "Confusion matrix", views.choose_cell)
            views.show_glimpse(corpus, marks)
        show.finding(views.finding(marks, counts, by))

    tab, container = controls.tabs(TABS)
    with container:
        if tab == "misread":
            views.show_cell(corpus, by, k, marks)
        elif tab == "ways":
            views.show_both_ways(corpus, k)
        else:
            code.show_source(classify, vote, digit_features, tidy_digits)
