"""Learning how much each axis counts, by neighbourhood components analysis.

Each axis is cut into pieces, and each piece is stretched or shrunk until rows that lie near each
other have like answers. The error is that of a soft vote, in which every other row weighs
exp(−distance). That error is smooth, so gradient descent can lower it.
"""

from collections.abc import Iterator

import numpy as np

from algos.fast.arrays import Floats, Ints, Singles
from algos.fast.manhattan import distance_gradient, distances_from
from algos.fast.progress import with_progress
from algos.neighbors.tuned.ruler import Ruler, quantiles

PIECES = 6
ROWS_A_STEP = 64
FEWEST_STEPS = 40
FIRST_STEP = 0.24  # The size of a step, in the logarithm of a stretch. It falls to 0.
FIRST_SPREAD = 3.0  # The points' standard deviation, over all axes, at the start.
# It takes about this many rows' evidence to stretch one axis more than others, or one piece of it.
AXIS_DOUBT, PIECE_DOUBT = 6.0, 10.0
FAINTEST = -40  # Smaller exponents give numbers so tiny that the processor slows down.


def learn_ruler(points: Floats, answers: Floats, rng: np.random.Generator) -> Ruler:
    """The ruler under which points (n, m) best predict each other's answers (n, c)."""
    marks, scale = quantiles(points, PIECES + 1), FIRST_SPREAD / (np.sqrt(points.var(axis=0).sum()) or 1)
    starts, ends = marks[:, :-1, np.newaxis], marks[:, 1:, np.newaxis]
    # (m, PIECES, n): how much of each piece lies below each point. Their sum is its place on the axis.
    pieces = scale * (np.clip(points.T[:, np.newaxis], starts, ends) - starts)
    stretches = _descend(pieces.astype(np.float32, order="C"), answers.astype(np.float32), rng)
    lengths = scale * stretches * np.diff(marks)
    return Ruler(marks, np.pad(lengths.cumsum(axis=1), [(0, 0), (1, 0)]))


def _descend(pieces: Singles, answers: Singles, rng: np.random.Generator) -> Singles:
    """(m, PIECES): the stretch of each piece, by Adam's rule for gradient descent."""
    logs = np.zeros((len(pieces), 1 + PIECES), np.float32)  # For each axis as a whole, then for its pieces.
    mean, square = np.zeros_like(logs), np.zeros_like(logs)
    n_steps = max(FEWEST_STEPS, len(answers) // ROWS_A_STEP)
    for step, rows in zip(with_progress(range(n_steps), "Tuning"), _batches(len(answers), rng), strict=False):
        by_piece = _error_gradient(pieces, _stretches(logs), answers, rows)
        gradient = np.column_stack([by_piece.sum(axis=1), by_piece]) + _doubt(logs) / len(answers)
        mean, square = 0.8 * mean + 0.2 * gradient, 0.95 * square + 0.05 * gradient**2
        size = np.sqrt(square / (1 - 0.95 ** (step + 1))) + 1e-7
        logs -= FIRST_STEP * (1 - step / n_steps) * mean / (1 - 0.8 ** (step + 1)) / size
    return _stretches(logs)


def _stretches(logs: Singles) -> Singles:
    return np.exp(logs[:, :1] + logs[:, 1:])


def _doubt(logs: Singles) -> Singles:
    """The pull back to even stretches, without which a small table would be learnt by heart."""
    return np.column_stack([AXIS_DOUBT * (logs[:, 0] - logs[:, 0].mean()), PIECE_DOUBT * logs[:, 1:]])


def _batches(n: int, rng: np.random.Generator) -> Iterator[Ints]:
    while True:
        yield from np.array_split(rng.permutation(n), max(1, round(n / ROWS_A_STEP)))


def _error_gradient(pieces: Singles, stretches: Singles, answers: Singles, rows: Ints) -> Singles:
    """How the mean squared error at `rows` changes with the logarithm of each stretch: the chain rule."""
    axes = np.einsum("ap,apn->an", stretches, pieces)
    shares = _soft_vote(distances_from(axes, rows), rows)
    guesses = shares @ answers
    by_guess = 2 * (guesses - answers[rows]) / len(rows)
    by_distance = shares * ((by_guess * guesses).sum(axis=1, keepdims=True) - np.dot(by_guess, answers.T))
    by_place = distance_gradient(axes, rows, by_distance)
    return stretches * np.einsum("an,apn->ap", by_place, pieces)


def _soft_vote(distances: Singles, rows: Ints) -> Singles:
    """Every point's share of the vote on each of `rows`. A row has no say about itself."""
    distances[np.arange(len(rows)), rows] = np.inf
    weights = np.exp(np.maximum(distances.min(axis=1, keepdims=True) - distances, FAINTEST))
    return weights / weights.sum(axis=1, keepdims=True)
