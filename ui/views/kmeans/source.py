"""The Code tab of K-means."""

from algos.clusters.kmeans import choose_starts, kmeans, kmeans_plus_plus, lloyd, relocate
from algos.clusters.silhouette import score, within_and_between
from ui.views.kmeans.lloyd import Run
from ui.widgets import code
from ui.widgets.stepper import stepper

PARTS = (lloyd, relocate, kmeans, choose_starts, kmeans_plus_plus, within_and_between, score)


def show_code(run: Run, shown: int) -> None:
    stepper(len(run.steps), "tab")
    code.show_source(*PARTS, mark=run.steps[shown - 1].kind if shown else "choose_starts")
