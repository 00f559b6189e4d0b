"""The picture of a KNN model, for the pages that show one."""

from collections.abc import Sequence

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.plane import ball, window_on
from algos.projection import project
from algos.splits import sample_rows
from algos.words import listing
from data.sets.dataset import Dataset
from data.sets.typed import MOST_ROWS
from ui.charts import scenes
from ui.charts.base import xy
from ui.charts.plane import MOST_DOTS, WIDE, paths, plane
from ui.charts.spec import Rows, Spec
from ui.results import knn, regions
from ui.results.cache import cached
from ui.results.knn import Model
from ui.text import when
from ui.widgets import show


@cached("Shading the regions")
def picture(model: Model, k: int, query: Floats, *, pick: bool = False) -> tuple[Spec, Floats]:
    """For two features: the regions, the rows, the query's neighbours and their ball; and the corners."""
    encoder, work = model.encoder, knn.working(model, query, k)
    corners, neighbors = regions.corners_of(model, query), places(model, work.indices)
    outline = ball(encoder.scaler.apply(query), work.distances[-1], model.metric.p)
    has_ball = model.metric.name == "minkowski" and not model.categorical.any()
    training, test = row_dots(model)
    spec = plane(
        corners,
        axis_titles(model.data, model.columns),
        pick=pick,
        ground=regions.cells(model, corners) if has_cells(model, k) else regions.regions(model, k, corners),
        spokes=scenes.spokes(query, neighbors),
        points=training,
        hollow=test,
        rings=scenes.rings(neighbors, len(model.data.points)),
        ball=paths(encoder.scaler.invert(outline)[: None if has_ball else 0]),
        query=xy(query),
        names=name_tags(model.data, places(model, named_rows(model.data))),
    )
    return spec, corners


@cached()
def projection(model: Model, k: int, query: Floats) -> tuple[Spec, str]:
    """For a small table of more features, all of it training rows: its flat view, and what that shows."""
    points, rows = model.points(model.split.train), knn.working(model, query, k).indices
    flat = project(points)
    dots, hub = flat.apply(points), flat.apply(model.encoder.apply(query))
    spec = plane(
        window_on(dots, WIDE, hub, margin=0.14).corners,
        ("first principal component", "second principal component"),
        spokes=scenes.spokes(hub, dots[rows]),
        points=scenes.dots(model.data, model.split.train, dots),
        rings=scenes.rings(dots[rows], len(dots)),
        query=xy(hub),
        names=name_tags(model.data, dots),
    )
    return spec, f"a projection of {len(model.columns)} features: the true distances are in the working"


def has_cells(model: Model, k: int) -> bool:
    return k == 1 and len(model.data.points) <= MOST_DOTS


def places(model: Model, rows: Ints) -> Floats:
    """Where some rows are drawn. A gap is drawn at what stands in for it."""
    return model.encoder.fill(model.values(rows))


def named_rows(data: Dataset) -> Ints:
    """Only a small table has room for its names."""
    return np.arange(len(data.row_names) if len(data.row_names) <= MOST_ROWS else 0)


def name_tags(data: Dataset, places: Floats) -> Rows | None:
    """The layer of names, if there are any to show. `places` are those of the named rows."""
    return xy(places) | {"text": data.row_names.astype(str)} if len(named_rows(data)) else None


def axis_titles(data: Dataset, columns: Sequence[int]) -> list[str]:
    """An axis of categories or dates says what its numbers stand for."""

    def title(column: int) -> str:
        codes = listing(f"{code} = {level}" for code, level in enumerate(data.levels[column]))
        unit = "days since 1970" if column in data.dates else codes
        return data.features[column] + when(unit, f" ({unit})")

    return [title(column) for column in columns]


def row_dots(model: Model, size: int | None = None) -> list[Rows]:
    """The dots of the training rows and of the test rows, of a sample if there are many."""
    shown = sample_rows(len(model.data.points), MOST_DOTS)
    is_test = np.isin(shown, model.split.test)
    return [
        scenes.dots(model.data, rows, places(model, rows), size) for rows in (shown[~is_test], shown[is_test])
    ]


def legend(data: Dataset, *notes: str) -> None:
    if data.task == "regression":
        show.ramp_legend(data.target_name, data.target.min(), data.target.max(), *notes)
    else:
        show.legend(show.tagged(data.classes if data.target_name else ()), *notes)


def sample_notes(model: Model) -> list[str]:
    n_voters, n_train = len(regions.voters(model)), len(model.split.train)
    shaded = when(n_voters < n_train, f"shaded by a seeded sample of {n_voters:,} training rows")
    return [show.sample_note(len(model.data.points), MOST_DOTS), shaded]
