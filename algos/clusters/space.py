"""From a real table's columns to points that are fit to cluster."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from algos.clusters.tails import OUTER_SHARE, Tails, fit_tails, quantile_sample
from algos.fast.arrays import Array, Floats
from algos.neighbors.encoding import Encoder, fit_encoder

LOG = "log"  # The scaling that bends long tails, and then takes z-scores.


@dataclass(frozen=True, eq=False)
class Space(Encoder):
    """An encoder that tames tails first."""

    tails: Tails

    def apply(self, values: ArrayLike) -> Floats:
        return super().apply(self.tails.apply(np.asarray(values, float)))

    def invert(self, points: ArrayLike) -> Floats:
        return self.tails.invert(super().invert(points))

    def lined_up(self, points: Floats) -> Floats:
        """(n, d): the points with each column's categories on one axis, the commonest first.

        On axes of their own, categories always have gaps between them. Lined up, they make valleys
        only where they go together with other columns.
        """
        source = self.source
        lined = points[:, np.searchsorted(source, range(len(self.fills)))]
        for column in self.kinds:
            _, kinds, counts = np.unique(
                points[:, source == column].argmax(axis=1), return_inverse=True, return_counts=True
            )
            ranks = np.argsort(np.argsort(-counts, kind="stable"))
            lined[:, column] = ranks[kinds] / max(ranks.max(), 1) * self.height * np.sqrt(2)
        return lined


def fit_space(values: Floats, categorical: Array, scaling: str, *, tame: bool, p: float = 2) -> Space:
    """`fit_encoder`, with the scaling LOG too. With `tame`, no rare value and no category rules the rest."""
    log = scaling == LOG
    tails = fit_tails(values, ~categorical & (tame or log), log=log)
    values = tails.apply(values)
    encoder = fit_encoder(values, categorical, "zscore" if log else scaling, p=p)
    if tame and scaling != "none":
        encoder = _balanced(encoder, values, categorical)
    return Space(**vars(encoder), tails=tails)


def _balanced(encoder: Encoder, values: Floats, categorical: Array) -> Encoder:
    """Let a change of category count as one deviation of a number, or less where categories abound.

    A yes or no is a category too, and so is a number that hardly ever varies: as a z-score, its rare
    value would be huge.
    """
    sample = encoder.fill(quantile_sample(values))
    low, high = np.quantile(sample, [OUTER_SHARE, 1 - OUTER_SHARE], axis=0)
    two_valued = ~((sample.min(axis=0) < sample) & (sample < sample.max(axis=0))).any(axis=0)
    flags = (two_valued | (low == high)) & ~categorical & ~encoder.scaler.constant
    numbers = ~(flags | categorical | encoder.scaler.constant)
    if not (others := np.count_nonzero(flags | categorical)):
        return encoder
    change = 1.0
    if numbers.any():
        variance = encoder.scaler.apply(sample)[:, numbers].var(axis=0).mean()
        # A column of categories has a variance of up to half the square of a change.
        change = np.sqrt(variance * min(1, 2 * numbers.sum() / others))
    spread = np.where(
        flags, (np.fmax.reduce(values) - np.fmin.reduce(values)) / change, encoder.scaler.spread
    )
    return replace(encoder, scaler=replace(encoder.scaler, spread=spread), height=encoder.height * change)
