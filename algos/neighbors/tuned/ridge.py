"""Ridge regression, for the two linear fits that help the neighbours along."""

import numpy as np

from algos.fast.arrays import Floats

PENALTIES = (0.003, 0.03, 0.3, 3.0)  # For each row, as a share of an axis's mean square.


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
