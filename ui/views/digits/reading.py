"""Digits beside the training images that voted on them."""

import numpy as np
import streamlit as st

from algos.fast.arrays import Floats, Ints
from algos.neighbors.scores import Marks
from algos.words import count, listing
from data.pictures.encoding import indexed_png
from ui.charts.base import png_url
from ui.frame import link
from ui.results import digits
from ui.results.cache import cached
from ui.results.digits import Corpus
from ui.text import number, percent, when
from ui.widgets import controls, show, uploads
from ui.widgets.pad import pad

WAYS = {"pixels": "Raw pixels", "shape": "Shape"}
WAYS_HELP = (
    "Raw pixels compares the pictures as they are, as textbooks do. Shape first crops and straightens "
    "each digit, and then compares the directions of its strokes."
)
ALWAYS_ANSWERS = "Every picture has nearest neighbours, so even one that is no digit gets an answer."
INPUTS = {"pad": "Draw", "test": "Test digit", "upload": "File"}
DIGITS = [str(digit) for digit in range(10)]
MOST_PICTURES = 64
GLIMPSED = 5
_GREYS = np.linspace(255, 0, 17).astype(np.uint8).repeat(3).reshape(-1, 3)


def ask(corpus: Corpus, way: str) -> Floats | None:
    """The picture to read, from 0 for paper to 1 for ink."""
    if way == "pad":
        return pad()
    if way == "upload":
        file = uploads.uploader(
            "A photo of one digit, or a 32×32 text bitmap",
            "digit",
            "One digit on a plain ground.",
            digits.ink_of,
        )
        if not file:
            st.caption("Uploads do not travel in links.")
        return digits.ink_of(file) if file else None
    test, (images, labels, full_ink, _) = digits.split(corpus).test, digits.pictures(corpus.archive)
    row = test[
        controls.whole("Test digit", "row", 1, 1, len(test), help="Its place among the test digits.") - 1
    ]
    show.pictures([[(_url(images[row] / full_ink), f"a true {labels[row]}")]])
    return images[row] / full_ink


def show_answer(corpus: Corpus, by: str, k: int, ink: Floats) -> None:
    seen, work = digits.read_one(corpus, by, k, ink)
    votes = listing(
        f"{int(total)} for {digit}" for digit, total in zip(work.classes, work.totals, strict=True)
    )
    tie = when(len(work.tied_classes), " The vote is tied, so the class with the nearest member wins.")
    st.markdown(f"It reads **{work.prediction}**. Votes: {votes}.{tie}", help=ALWAYS_ANSWERS)
    show.pictures([[(_url(seen), "what it sees"), *_voters(corpus, work.indices, work.distances)]])


def finding(marks: Marks, counts: Ints, by: str) -> str:
    sentence = (
        f"By {WAYS[by].lower()}, **{len(marks.wrong):,} of {len(marks.truth):,}** test digits are misread, "
        f"an error rate of **{percent(marks.error_rate)}**."
    )
    slips = counts * (1 - np.eye(len(counts), dtype=int))
    if slips.max() < 2:
        return sentence
    worst = listing((f"{true} read as {read}" for true, read in np.argwhere(slips == slips.max())), 3)
    return f"{sentence} The commonest slip, {slips.max()} times: {worst}."


def chosen_cell() -> tuple[int, int] | None:
    true, _, read = link.get("cell").partition("_")
    return (int(true), int(read)) if true in DIGITS and read in DIGITS else None


def choose_cell(true: int, read: int) -> None:
    link.update(cell=f"{true}_{read}", tab=None)


def show_glimpse(corpus: Corpus, marks: Marks) -> None:
    """The first digits of the chosen cell, in sight of the click."""
    if cell := chosen_cell():
        places, (images, _, full_ink, _) = _in_cell(marks, cell), digits.pictures(corpus.archive)
        rows = digits.split(corpus).test[places[:GLIMPSED]]
        st.caption(f"{cell[0]} read as {cell[1]}: {count(len(places), 'test digit')}.")
        show.pictures([[(_url(images[row] / full_ink), "") for row in rows]])


def _in_cell(marks: Marks, cell: tuple[int, int]) -> Ints:
    return np.flatnonzero((marks.truth == cell[0]) & (marks.predicted == cell[1]))


def show_cell(corpus: Corpus, by: str, k: int, marks: Marks) -> None:
    """The digits in the chosen cell of the confusion matrix, or else all that were misread."""
    cell = chosen_cell()
    options = {f"{true}_{read}": f"{true} read as {read}" for true in DIGITS for read in DIGITS}
    with st.container(width=260):
        hint = "Choose here, or click a cell of the confusion matrix."
        controls.select("Show", "cell", {"wrong": "Every misread digit"} | options, help=hint)
    places = _in_cell(marks, cell) if cell else marks.wrong
    shown = places[: MOST_PICTURES // (k + 1)]
    rest = listing(places[len(shown) :] + 1, 40)
    first = f" These are the first {len(shown)}. Under My digit, Test digit shows the others: {rest}."
    st.caption(
        f"{count(len(places), 'test digit')}, each framed, beside the neighbours that voted and their "
        "distances." + when(len(shown) < len(places), first)
        if len(places)
        else "No test digit is here."
    )
    show.pictures(_with_voters(corpus, by, k, shown))


@cached()
def _with_voters(corpus: Corpus, by: str, k: int, places: Ints) -> list[list[tuple[str, str]]]:
    """For each of some test digits, its picture and then those of its neighbours."""
    found, test = digits.test_neighbors(corpus, by).first(k), digits.split(corpus).test
    (images, _, full_ink, _), marks = digits.pictures(corpus.archive), digits.marks(corpus, by, k)
    return [
        [
            (_url(images[test[place]] / full_ink), f"{marks.truth[place]} read as {marks.predicted[place]}"),
            *_voters(corpus, found.indices[place], found.distances[place]),
        ]
        for place in places
    ]


def show_both_ways(corpus: Corpus, k: int) -> None:
    results = [digits.marks(corpus, by, k) for by in WAYS]
    show.table(
        {
            "Compared by": WAYS.values(),
            "Numbers a digit": [f"{digits.vectors(corpus.archive, by).shape[1]:,}" for by in WAYS],
            f"Misread at k = {k}": [f"{len(marks.wrong):,} of {len(marks.truth):,}" for marks in results],
            "Error rate": [percent(marks.error_rate) for marks in results],
        }
    )
    st.markdown(
        "Raw pixels do well only when a digit is centred and sized as the training digits were. A "
        "drawing seldom is: draw a small digit in a corner, and read it both ways."
    )


def _voters(corpus: Corpus, positions: Ints, distances: Floats) -> list[tuple[str, str]]:
    images, labels, full_ink, _ = digits.pictures(corpus.archive)
    rows = digits.split(corpus).train[positions]
    return [
        (_url(images[row] / full_ink), f"{labels[row]} at {number(distance, 2 if distance < 10 else 1)}")
        for row, distance in zip(rows, distances, strict=True)
    ]


def _url(ink: Floats) -> str:
    return png_url(indexed_png(_GREYS, np.rint(ink * (len(_GREYS) - 1)).astype(np.uint8)))
