"""The two straight-line fits that help the neighbours along. Both are ridge regressions."""

import numpy as np

from algos.fast.arrays import Floats

PENALTIES = (0.003, 0.03, 0.3, 3.0)  # For each row, as a share of an axis's mean square.
MOST_TRENDS = 12
TREND_SPREAD = 0.8  # Beside that of all the other axes together, at the start.


def ridge(points: Floats, answers: Floats) -> Floats:
    """(m, c): slopes through the origin, with the penalty that best predicts each row from the others."""
    strengths, directions = np.linalg.eigh(points.T @ points)
    turned = points @ directions
    squares, products = turned**2, turned.T @ answers
    slopes, errors = [], []
    for penalty in PENALTIES:
        shrinking = 1 / (strengths + penalty * (strengths.mean() or 1))
        slopes.append(shrinking[:, np.newaxis] * products)
        leverages = squares @ shrinking
        errors.append(((answers - turned @ slopes[-1]) ** 2).sum(axis=1) @ (1 - leverages) ** -2)
    return directions @ slopes[np.argmin(errors)]


def learn_trends(points: Floats, answers: Floats) -> Floats:
    """(m, n_trends): the directions along which the answers change most.

    Many columns that each say a little can say much together, which no stretching of one would find.
    """
    centred = points - points.mean(axis=0)
    slopes = ridge(centred, answers)
    fitted = centred @ slopes
    variances, directions = np.linalg.eigh(fitted.T @ fitted / len(points))
    largest = np.flatnonzero(variances > 1e-9)[-MOST_TRENDS:]
    scale = TREND_SPREAD * np.sqrt(points.var(axis=0).sum() / (variances.sum() if len(largest) else 1))
    return scale * slopes @ directions[:, largest]
