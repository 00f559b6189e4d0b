"""The part of a K-means script that turns a file's rows into points, with what the page learnt from them."""

from ui.results import clusters
from ui.results.clusters import Grouping

TO_POINTS = """

# What the page learnt about each feature.
inf = np.inf
FENCES = np.array({fences})
BULK = np.array({bulk})
BENDS = np.array({bends})
FILLS = np.array({fills})
OFFSETS = np.array({offset})
SPREADS = np.array({spread})
KINDS = {kinds}


def to_points(rows, known):
    far = (rows < FENCES[0]) | (rows > FENCES[1])
    rows = np.where(far, rows.clip(*BULK), rows)  # Far outliers are pulled in.
    bent = BENDS > 0
    rows[:, bent] = np.arcsinh(rows[:, bent] / BENDS[bent])  # Long tails get a log-like scale.
    rows = np.where(np.isnan(rows), FILLS, rows)
    columns = list(((rows - OFFSETS) / SPREADS).T)
    for column, codes in KINDS.items():  # Each category gets a coordinate, and rare ones share the last.
        matches = rows[:, [column]] == codes
        columns[column] = {height} * np.column_stack([matches, ~matches.any(axis=1)])
    return np.column_stack(columns)
"""


def tamed_points(grouping: Grouping) -> str:
    space = clusters.overview(grouping).encoder
    return TO_POINTS.format(
        fences=space.tails.fences.tolist(),
        bulk=space.tails.bulk.tolist(),
        bends=space.tails.bends.tolist(),
        fills=space.fills.tolist(),
        offset=space.scaler.offset.tolist(),
        spread=space.scaler.spread.tolist(),
        kinds={column: codes.tolist() for column, codes in space.kinds.items()},
        height=float(space.height),
    )
