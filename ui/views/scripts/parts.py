"""Functions that the scripts print in full. They break ties as the pages do, and scikit-learn does not."""

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:  # The scripts import it for themselves.
    from sklearn import preprocessing


def filled(rows: np.ndarray, known: np.ndarray, categories: list[int]) -> np.ndarray:
    """A missing number takes the median of the known rows, and a missing category is one more kind."""
    fills = np.ma.median(np.ma.masked_invalid(known), axis=0).filled(0)
    fills[categories] = -1
    return np.where(np.isnan(rows), fills, rows)


def spread_out(codes: np.ndarray, known: np.ndarray) -> np.ndarray:
    """A coordinate for each of the 50 commonest known categories, and one for all others."""
    kinds, counts = np.unique(known, return_counts=True)
    matches = codes[:, None] == np.sort(kinds[np.argsort(-counts, kind="stable")[:50]])
    return np.column_stack([matches, ~matches.any(axis=1)])


def minkowski(gaps: np.ndarray, p: float) -> np.ndarray:
    """As shares of the largest gap, the powers cannot overflow."""
    return np.abs(gaps).max(axis=1) * np.linalg.norm(preprocessing.normalize(gaps, "max"), p, axis=1)


def cosine(points: np.ndarray, query: np.ndarray) -> np.ndarray:
    """1 − cos θ, from the line between two directions. A point of zeros is at right angles to all."""
    rays = preprocessing.normalize(np.vstack([points, query]), "max").round(13)
    rays = preprocessing.normalize(np.column_stack([rays, ~rays.any(axis=1)]))
    return np.sum((rays[:-1] - rays[-1]) ** 2, axis=1) / 2


def nearest(distances: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The k nearest rows and their distances. Those that agree to 10 digits tie, and the earlier row wins."""
    rows = np.flatnonzero(distances <= np.partition(distances, k - 1)[k - 1] * (1 + 1e-9))
    rows = rows[np.argsort(distances[rows])]
    near = distances[rows]
    for place in range(1, len(near)):
        if near[place] <= near[place - 1] * (1 + 1e-10):
            near[place] = near[place - 1]
    order = np.lexsort([rows, near])[:k]
    return rows[order], near[order]


def weigh(distances: np.ndarray, power: int) -> np.ndarray:
    """1 / distance to this power. Exact matches take all the weight."""
    return (distances == 0) * 1.0 if distances[0] == 0 else (distances[0] / distances) ** power


def vote(labels: np.ndarray, weights: np.ndarray) -> int:
    """The class with the most weight. Of tied classes, the one with the nearest member wins."""
    totals = np.bincount(labels, weights)
    return labels[np.argmax(totals[labels] >= totals.max() * (1 - 1e-10))]


def hit_and_brier(labels: np.ndarray, weights: np.ndarray, truth: int) -> tuple[bool, float]:
    """Whether the vote is right, and the squared distance of its shares from a sure, right vote."""
    misses = np.bincount(labels, weights / weights.sum(), minlength=truth + 1)
    misses[truth] -= 1
    return vote(labels, weights) == truth, float(misses @ misses)


def squared_error(values: np.ndarray, weights: np.ndarray, truth: float) -> tuple[float, float]:
    """Twice: it is both the score and the smooth score."""
    error = (np.average(values, weights=weights) - truth) ** 2
    return error, error


def lloyd(points: np.ndarray, centers: np.ndarray, p: float) -> tuple[np.ndarray, np.ndarray]:
    """K-means. Of equally near centres the earlier wins, and an empty cluster moves to the farthest point."""
    labels = np.full(len(points), -1)
    for iteration in range(301):
        costs = np.column_stack([np.sum(np.abs(points - center) ** p, axis=1) for center in centers])
        previous, labels = labels, np.argmax(costs <= costs.min(axis=1, keepdims=True) * (1 + 1e-10), axis=1)
        if iteration == 300 or np.array_equal(labels, previous):
            break
        for cluster in np.unique(labels):
            centers[cluster] = points[labels == cluster].mean(axis=0)
        errors = np.sum((points - centers[labels]) ** 2, axis=1)
        for cluster in np.setdiff1d(range(len(centers)), labels):
            centers[cluster] = points[np.argmax(errors >= errors.max() * (1 - 1e-10))]
            errors = np.minimum(errors, np.sum((points - centers[cluster]) ** 2, axis=1))
    return centers, labels
