"""What each cluster is like, in the table's own units."""

from dataclasses import dataclass

import numpy as np

from algos.clusters.tails import Tails
from algos.counting import cross_table, largest
from algos.fast.arrays import Array, Floats, Ints, writeable
from algos.fast.cloud import Cloud
from algos.fast.columns import each_column
from algos.record import Record

NOTABLE = 0.5  # A contrast that sets a cluster apart.


@dataclass(frozen=True, eq=False)
class Profiles(Record):
    """A row for each cluster, and a last one for the whole table. Gaps are left out of every figure."""

    usual: Floats  # (k + 1, d): a mean or median, or the category that stands out most; NaN without values
    shares: Floats  # (k + 1, d): of the rows in that category; NaN for numbers
    contrasts: Floats  # (k + 1, d): how far from the whole table, in its standard deviations
    medians: Array  # (d,): the columns with a long tail or far outliers, whose means would mislead

    def traits(self, cluster: int, most: int = 3) -> list[int]:
        """The columns that set a cluster apart, the most telling first."""
        sizes = np.abs(self.contrasts[cluster])
        order = np.argsort(-sizes, kind="stable")[:most]
        return order[sizes[order] >= NOTABLE].tolist()

    def most_telling(self, most: int) -> list[int]:
        """The columns in which some cluster differs most from the whole table, in the table's order."""
        return largest(np.abs(self.contrasts).max(axis=0), most).tolist()


def profile(values: Floats, categorical: Array, tails: Tails, labels: Ints, k: int) -> Profiles:
    """`values` (n, d) hold NaN for a gap and a code for a category."""
    medians = (tails.bends > 0) | tails.far(values).any(axis=0)

    def describe(column: int, cells: Floats) -> tuple[Floats, Floats, Floats]:
        known, nothing = ~np.isnan(cells), np.full(k + 1, np.nan)
        cells, whose = (cells, labels) if known.all() else (cells[known], labels[known])
        if not len(cells):
            return nothing, nothing, np.zeros(k + 1)
        if categorical[column]:
            return _kinds(cells, whose, k)
        usual = (_medians if medians[column] else cluster_means)(cells, whose, k)
        return usual, nothing, _contrasts(tails.of(column).apply(cells[:, np.newaxis])[:, 0], whose, k)

    usual, shares, contrasts = np.transpose(each_column(describe, values), (1, 2, 0))
    return Profiles(usual, shares, np.nan_to_num(contrasts), medians)


def typical_rows(points: Floats, centers: Floats, labels: Ints, flawed: Array, most: int = 3) -> list[Ints]:
    """Each cluster's rows nearest its centre. `flawed` ones, with a gap or a far value, only seem near."""
    order = np.lexsort((Cloud(points).squared_errors(writeable(centers), labels.astype(np.int32)), flawed))
    in_order = labels[order]
    return [order[in_order == cluster][:most] for cluster in range(len(centers))]


def cluster_means(cells: Floats, labels: Ints, k: int) -> Floats:
    """(k + 1,): that of each cluster, and that of all."""
    sizes = np.bincount(labels, minlength=k)
    return np.append(np.bincount(labels, cells, k) / np.where(sizes, sizes, np.nan), cells.mean())


def _medians(cells: Floats, labels: Ints, k: int) -> Floats:
    parts = [*(cells[labels == cluster] for cluster in range(k)), cells]
    return np.array([np.median(part) if len(part) else np.nan for part in parts])


def _contrasts(cells: Floats, labels: Ints, k: int) -> Floats:
    if not (span := np.ptp(cells)):
        return np.zeros(k + 1)
    cells = (cells - cells.mean()) / span
    return np.asarray(cluster_means(cells, labels, k) / cells.std())


def _kinds(cells: Floats, labels: Ints, k: int) -> tuple[Floats, Floats, Floats]:
    """The category whose share most exceeds its share of the whole table, or else the commonest."""
    codes = cells.astype(np.int64)
    counts = cross_table(labels, codes, (k, codes.max() + 1))
    counts = np.vstack([counts, counts.sum(axis=0)])
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    gains = shares - shares[-1]
    kinds = np.where(gains.max(axis=1) > 0, gains.argmax(axis=1), shares.argmax(axis=1))
    picked = np.arange(k + 1), kinds
    # Belonging to a category has a standard deviation of a half at most.
    return np.where(counts.any(axis=1), kinds, np.nan), shares[picked], 2 * gains[picked].clip(min=0)
