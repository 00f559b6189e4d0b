"""The finished clusters on a plane."""

import numpy as np

from algos.fast.arrays import Floats
from algos.plane import window_on
from algos.projection import project_apart
from ui.charts.base import look, xy
from ui.charts.plane import WIDE, dot_size, plane
from ui.charts.spec import Spec
from ui.results import clusters
from ui.results.cache import cached
from ui.results.clusters import Grouping
from ui.views.kmeans import lloyd
from ui.views.kmeans.picture import picture

TITLES = ("the direction that parts the centres most", "a second direction")


@cached()
def scatter(grouping: Grouping, k: int, start: Floats | None = None) -> tuple[Spec, list[str]]:
    """The chart and its notes. Principal components would often hide one cluster behind another."""
    view, fit = clusters.overview(grouping), clusters.sample_fit(grouping, k, start)
    notes, labels = lloyd.notes(grouping, "a flat view"), fit.labels[view.places]
    if k == 1 or view.points.shape[1] <= 2:
        return picture(grouping, fit.centers)[0], notes
    flatten = project_apart(view.points, fit.centers[labels]).apply
    places, centers = flatten(view.points), flatten(fit.centers)
    spec = plane(
        window_on(places, WIDE, centers).corners,
        TITLES,
        points=xy(places) | look(labels) | {"size": dot_size(len(places))},
        centers=xy(centers) | look(np.arange(k)) | {"size": 300},
    )
    return spec, notes
