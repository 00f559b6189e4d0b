"""What the elbow and silhouette curves say about K, and how well clusters match known classes."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from algos.checks import InputError, as_numbers
from algos.clusters.choosing import choose_clusters
from algos.clusters.sweep import as_ks
from algos.counting import cross_table
from algos.fast.arrays import Floats, Ints
from algos.fast.ties import TIE
from algos.record import Record
from algos.targets import as_labels


@dataclass(frozen=True, eq=False)
class Advice(Record):
    """Which K each curve suggests."""

    knee: int | None
    peak: int | None  # the K of the highest mean silhouette
    other_peaks: tuple[int, ...]  # the K of further local maxima, highest first
    clear: bool  # `choose_clusters` finds groups


@dataclass(frozen=True, eq=False)
class Agreement(Record):
    """How well clusters match known classes."""

    table: Ints  # (n_classes, k) rows of each class in each cluster
    ari: float  # the adjusted Rand index: 1 for the same groups, about 0 by chance
    matched: float  # the share of rows that are right under the best one-to-one matching


def knee(ks: Iterable[int], inertia: ArrayLike) -> int | None:
    """The K farthest below the chord of the inertia curve, or None if no point lies below it."""
    counts = _as_rising(ks)
    curve = _as_curve(as_numbers(inertia, "inertia"), "inertia", counts)
    # Scaling the axes to 0…1 stretches every distance from the chord alike, so heights will do.
    depths = np.interp(counts, counts[[0, -1]], curve[[0, -1]]) - curve
    rounding = TIE * np.abs(curve).max()
    return int(counts[np.argmax(depths >= depths.max() - rounding)]) if depths.max() > rounding else None


def peaks(ks: Iterable[int], silhouette: ArrayLike) -> list[int]:
    """The K of each local maximum, highest first. A curve that ends rising may not have peaked."""
    counts = _as_rising(ks)
    scores = _as_curve(silhouette, "silhouette", counts)
    counts, scores = counts[~np.isnan(scores)], scores[~np.isnan(scores)]
    tops = np.diff(scores, prepend=-np.inf) > 0
    tops &= (np.diff(scores, append=np.inf) <= 0) | (scores == scores.max(initial=-np.inf))
    return [int(counts[top]) for top in np.argsort(-scores, kind="stable") if tops[top]]


def advise(
    points: ArrayLike, ks: Iterable[int], inertia: ArrayLike, silhouette: ArrayLike, *, seed: int = 0
) -> Advice:
    """Read the two curves of a sweep over `ks`, which rise from 1."""
    counts = _as_rising(ks)
    peak, *others = peaks(counts, silhouette) or [0]
    return Advice(
        knee(counts, inertia), peak or None, tuple(others), choose_clusters(points, seed=seed).k > 1
    )


def agreement(true_codes: ArrayLike, labels: ArrayLike) -> Agreement:
    """Compare (n,) classes with (n,) clusters, both numbered from 0."""
    from scipy.optimize import linear_sum_assignment
    from sklearn.metrics import adjusted_rand_score

    classes = _as_numbered(true_codes, None, "true_codes")
    clusters = _as_numbered(labels, len(classes), "labels")
    table = cross_table(classes, clusters, (classes.max() + 1, clusters.max() + 1))
    matched = table[linear_sum_assignment(table, maximize=True)].sum() / len(classes)
    return Agreement(table, float(adjusted_rand_score(classes, clusters)), float(matched))


def _as_rising(ks: Iterable[int]) -> Ints:
    counts = np.array(as_ks(ks))
    if np.any(np.diff(counts) <= 0):
        raise InputError(f"ks must rise, but are {counts.tolist()}. Sort them, and give each once.")
    return counts


def _as_curve(values: ArrayLike, name: str, ks: Ints) -> Floats:
    curve = np.asarray(values)
    if curve.shape != ks.shape or curve.dtype.kind not in "iuf":
        raise InputError(
            f"{name} must hold one number for each of the {len(ks)} values of K, but is {values!r}."
        )
    return curve.astype(float)


def _as_numbered(values: ArrayLike, n: int | None, name: str) -> Ints:
    codes = as_labels(values, n, name)
    if codes.dtype.kind not in "iu" or codes.min() < 0:
        raise InputError(f"{name} must be whole numbers from 0, but the lowest is {np.sort(codes)[0]}.")
    return codes.astype(np.int64)
