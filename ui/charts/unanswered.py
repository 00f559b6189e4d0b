"""A plane with what an exercise gives, and without what it asks for."""

from ui.charts.base import ACCENT
from ui.charts.spec import Spec, fill, rows_of

GIVEN = {"frame", "points", "hollow", "names", "starts", "query"}
# In a plane with one of these layers, the points have their colours from the algorithm.
RECOLORING = {"trails", "cuts"}


def poses_question(spec: Spec) -> bool:
    """Whether it is a plane of points that the page works on, and not a plot of results."""
    return "query" in spec["datasets"] or is_recolored(spec)


def is_recolored(plane: Spec) -> bool:
    return bool(RECOLORING & plane["datasets"].keys())


def unanswered(plane: Spec) -> Spec:
    datasets = {name: rows for name, rows in plane["datasets"].items() if name in GIVEN}
    if is_recolored(plane):
        alike = rows_of(plane, "points").select(["x", "y"]).to_pydict() | {"color": ACCENT, "shape": "circle"}
        frame = rows_of(plane, "frame").to_pydict() | {"startsSize": 200}
        datasets |= fill(plane, points=alike, frame=frame)["datasets"]
    return plane | {
        "layer": [layer for layer in plane["layer"] if layer["data"].get("name") in GIVEN],
        "params": [param for param in plane["params"] if "select" not in param],
        "datasets": datasets,
    }
