"""How the clusters were made and how to read their profiles, in sentences of plain text."""

from itertools import compress

from algos.clusters.space import LOG
from algos.clusters.stability import MOST_ROWS, RESAMPLES
from algos.clusters.tails import OUTER_SHARE
from algos.words import count, listing
from ui.results import clusters, segments
from ui.results.clusters import Grouping
from ui.text import number, when
from ui.views.segments import answer
from ui.views.segments.description import MOST_HEAT_ROWS, MOST_OUTLIERS, Description

MOST_NAMED = 100
SCALES = {
    "none": "Numbers are not scaled.",
    "minmax": "Numbers are scaled to run from 0 to 1.",
    "zscore": "Numbers are z-scores: standard deviations from their mean.",
}
STABILITY = (
    f"A cluster's stability is how much of it K-means finds again, from 0 to 1 (the Jaccard index), on "
    f"{RESAMPLES} resamples of up to {MOST_ROWS:,} rows."
)


def method(found: Description) -> dict[str, str]:
    """By topic. What does not apply is left out."""
    grouping = found.grouping
    scale = SCALES["zscore" if grouping.scaling == LOG else grouping.scaling]
    topics = {
        "Data": f"{found.data.name}: {count(len(found.data.points), 'row')}, each of which has a cluster.",
        "Features": listing(grouping.features, MOST_NAMED) + ".",
        "Scaling": f"{_log_words(grouping, MOST_NAMED)} {scale}".strip(),
        "Categories": category_words(grouping),
        "Gaps": _gap_words(grouping),
        "Far outliers": outlier_words(found),
        "Number of groups": " ".join([*answer.verdict(segments.answer(grouping)), answer.METHOD]),
        "K-means": _run_words(found),
        "Stability": STABILITY,
    }
    return {topic: words for topic, words in topics.items() if words}


def tail_words(grouping: Grouping) -> str:
    """What became of long tails and far outliers, in short."""
    far = len(segments.outliers(grouping.space).rows)
    pulled_in = when(far, f"Pulled in, and listed with the clusters: {count(far, 'far outlier')}.")
    return f"{_log_words(grouping)} {pulled_in}".strip()


def _log_words(grouping: Grouping, most: int = 6) -> str:
    bent = list(compress(grouping.features, clusters.overview(grouping).encoder.tails.bends > 0))
    return when(bent, f"Long-tailed, so on a log-like scale: {listing(bent, most)}.")


def _gap_words(grouping: Grouping) -> str:
    columns = list(grouping.columns)
    gaps, categorical = grouping.data.gaps[columns], grouping.data.categorical[columns]
    in_numbers, in_categories = int(gaps[~categorical].sum()), int(gaps[categorical].sum())
    parts = [
        when(in_numbers, f"{in_numbers:,} among numbers, taken as the column's median"),
        when(in_categories, f"{in_categories:,} among categories, taken as one more category"),
    ]
    return when(gaps.any(), f"{'; '.join(filter(None, parts))}.")


def outlier_words(found: Description, *, listed: bool = False) -> str:
    far = len(found.outliers.rows)
    return when(
        far,
        f"In {count(far, 'row')}, a value lies far beyond the middle {1 - 2 * OUTER_SHARE:.0%} of its "
        "column. It counts as the nearer end of that range, so that its row joins an ordinary cluster."
        + when(
            listed and far > MOST_OUTLIERS, f" Here are the first {MOST_OUTLIERS}; the workbook marks all."
        ),
    )


def heat_words(found: Description) -> str:
    columns = list(found.grouping.columns)
    return (
        f"Figures are means{when(found.summary.profiles.medians.any(), ' unless marked')}. The stronger the "
        "colour, the farther from all rows."
        + when(
            found.data.categorical[columns].any(), " Of categories, the one that stands out most is given."
        )
        + when(
            len(columns) > MOST_HEAT_ROWS, f" Shown: the {MOST_HEAT_ROWS} most telling of {len(columns):,}."
        )
    )


def category_words(grouping: Grouping) -> str:
    space = clusters.overview(grouping).encoder
    change = number(space.height * 2 ** (1 / grouping.p), 2)
    return when(space.kinds, f"A change of category counts as a distance of {change}.")


def _run_words(found: Description) -> str:
    grouping, sampled = found.grouping, clusters.overview(found.grouping).sampled
    start = f"the best of ten {grouping.init} starts with the seed {grouping.seed}"
    if sampled < len(found.data.points):
        start += f" on a sample of {sampled:,} rows, and then run on every row"
    return (
        f"K = {found.k}, from {start if found.start is None else 'given centres'}"
        f"{when(grouping.p == 1, ', with Manhattan assignment')}. "
        f"The inertia is {number(found.summary.fit.inertia, 2)}."
    )
