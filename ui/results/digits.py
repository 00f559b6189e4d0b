"""Handwritten digits, bundled or uploaded, and how well their neighbours read them."""

from typing import NamedTuple

import numpy as np

import algos
from algos.fast.arrays import Floats, Ints, Pixels
from algos.neighbors.knn import Neighbors, vote
from algos.neighbors.scores import Marks, mark
from algos.pictures.handwriting import shrink_digits, tidy_digits
from algos.splits import Split, split_rows
from algos.working import Working, show_working
from data import read_digits
from data.pictures.digit_files import read_digit
from ui.results.cache import cached, shared
from ui.results.files import File

MOST_NEIGHBORS = 15
CREDIT = "Digits: E. Alpaydin and C. Kaynak (UCI), as shipped with scikit-learn."


class Corpus(NamedTuple):
    """The digits of an archive, or the bundled ones with a split."""

    archive: File | None
    test_share: float = 0.3
    seed: int = 0


class Pictures(NamedTuple):
    images: Pixels  # (n, side, side)
    labels: Ints
    full_ink: int  # the value of a black pixel
    n_train: int = 0  # of an archive, whose training digits come first


@shared("Reading the digits", entries=4)
def pictures(archive: File | None) -> Pictures:
    if archive is None:
        from sklearn.datasets import load_digits

        bundled = load_digits()
        return Pictures(bundled.images.astype(np.uint8), bundled.target, 16)
    read = read_digits(archive.content)
    images = np.concatenate([read.train_images, read.test_images])
    return Pictures(images, np.concatenate([read.train_labels, read.test_labels]), 1, len(read.train_labels))


@cached()
def split(corpus: Corpus) -> Split:
    _, labels, _, n_train = pictures(corpus.archive)
    if corpus.archive:
        return Split(np.arange(n_train), np.arange(n_train, len(labels)), False)
    return split_rows(len(labels), corpus.test_share, corpus.seed, labels)


@shared("Describing the digits", entries=4)
def vectors(archive: File | None, by: str) -> Floats:
    images = pictures(archive).images
    return algos.digit_features(images) if by == "shape" else images.reshape(len(images), -1).astype(float)


@cached("Finding neighbours")
def test_neighbors(corpus: Corpus, by: str) -> Neighbors:
    parts, points = split(corpus), vectors(corpus.archive, by)
    return algos.nearest(points[parts.train], points[parts.test], min(MOST_NEIGHBORS, len(parts.train)))


@cached()
def marks(corpus: Corpus, by: str, k: int) -> Marks:
    parts, labels = split(corpus), pictures(corpus.archive).labels
    predicted = vote(test_neighbors(corpus, by).first(k), labels[parts.train]).labels
    return mark(labels[parts.test], predicted, regression=False)


@cached("Looking for ink")
def ink_of(file: File) -> Floats:
    return read_digit(file.content, file.name)


@cached()
def read_one(corpus: Corpus, by: str, k: int, ink: Floats) -> tuple[Floats, Working]:
    """What the classifier sees of one picture, from 0 to 1, and the working of its answer."""
    images, labels, full_ink, _ = pictures(corpus.archive)
    if by == "shape":
        seen, query = tidy_digits([ink])[0], algos.digit_features([ink])[0]
    else:
        # A stored digit is taken as it is, so that it gets the answer that it got in the test.
        seen = ink if ink.shape == images.shape[1:] else shrink_digits([ink], images.shape[1])[0]
        query = seen.ravel() * full_ink
    train = split(corpus).train
    return seen, show_working(vectors(corpus.archive, by)[train], labels[train], query, k)
