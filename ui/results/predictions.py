"""The model that predicts a column of a table: its test, its predictions and their reasons."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.neighbors import scores
from algos.neighbors.confidence import missed_classes
from algos.neighbors.model import Model, Predictions, textbook_model
from algos.neighbors.reasons import Reasons, explain
from algos.neighbors.scores import Marks
from algos.neighbors.tuned.tuning import Tuning, tune
from algos.splits import sample_rows
from data.sets.dataset import Dataset
from data.tables.new_rows import match_rows
from ui.results import datasets, knn
from ui.results.cache import cached
from ui.results.datasets import Reading
from ui.results.files import File, kept

FEWEST_SCORED = 2000


class Plan(NamedTuple):
    """A model of a table's labelled rows. The tuned one takes only the columns and the split from `setup`."""

    file: File
    setup: knn.Model
    k: int | None = None  # None for the tuned model
    balanced: bool = False

    @property
    def tuned(self) -> bool:
        return self.k is None


class Trial(NamedTuple):
    """How a model that saw only the training rows did on the test rows."""

    rows: Ints  # the test rows that were scored: all, or of a large table a sample
    predictions: Predictions
    marks: Marks
    baseline: Marks
    importances: Floats
    k: int


class Tuned(NamedTuple):
    n_rows: int  # that did the tuning
    missed: dict[int, tuple[int, int]]


class Questions(NamedTuple):
    """The rows of a table whose label is not known. There may be none."""

    rows: Ints
    values: Floats
    unseen: dict[str, list[str]]  # by feature, the categories that the first table lacks
    sources: list[str]  # the table's column for each feature


def _learning(plan: Plan, *, final: bool) -> knn.Model:
    """The final model, which predicts new rows, sets no test rows aside."""
    return plan.setup._replace(test_share=0.0, seed=0) if final else plan.setup


@kept("Tuning the model")
def _tuning(file: File, setup: knn.Model) -> Tuning:
    rows = setup.split.train
    return tune(setup.values(rows), setup.categorical, setup.data.target[rows], regression=setup.regression)


@kept()
def _textbook(file: File, setup: knn.Model) -> Model:
    rows = setup.split.train
    return textbook_model(setup.values(rows), setup.data.target[rows], setup.recipe, k=1)


def _model(plan: Plan, *, final: bool) -> Model:
    setup = _learning(plan, final=final)
    if plan.k is None:
        model = _tuning(plan.file, setup).model
    else:
        model = replace(_textbook(plan.file, setup), k=plan.k)
    return model.balanced() if plan.balanced else model


@cached(entries=512)
def tuned(file: File, setup: knn.Model) -> Tuned:
    """What tuning found, on the training rows alone."""
    tuning = _tuning(file, setup)
    truth = tuning.model.target[tuning.rows]
    return Tuned(len(tuning.rows), {} if setup.regression else missed_classes(truth, tuning.guesses))


@cached("Testing the model", entries=512)
def trial(plan: Plan) -> Trial:
    setup, model, rows = plan.setup, _model(plan, final=False), _scored_rows(plan)
    predictions, truth = model.predict(setup.values(rows)), setup.data.target[rows]
    marks = scores.mark(truth, predictions.answers, regression=setup.regression)
    baseline = scores.baseline(model.target, truth, regression=setup.regression)
    return Trial(rows, predictions, marks, baseline, model.importances, model.k)


def _scored_rows(plan: Plan) -> Ints:
    """A textbook model is scored on the rows that score it on the other pages."""
    rows, test = plan.setup.scored, plan.setup.split.test
    return test[sample_rows(len(test), max(len(rows), FEWEST_SCORED))] if plan.tuned else rows


@kept()
def questions(reading: Reading, data: Dataset, columns: tuple[int, ...]) -> Questions:
    """Every row of a second file, or the rows of the first that have no label."""
    table = datasets.table(reading)
    if reading.like:
        new = match_rows(table, datasets.table(reading.like), data, columns)
        return Questions(np.arange(len(new.values)), *new)
    waiting = ~data.has_label
    return Questions(data.rows[waiting], data.points[waiting][:, columns], {}, data.names(columns))


@kept("Predicting")
def predict(reading: Reading, data: Dataset, plan: Plan) -> Predictions:
    return _model(plan, final=True).predict(questions(reading, data, plan.setup.columns).values)


@cached(entries=512)
def reasons(plan: Plan, values: Floats, *, final: bool) -> tuple[Reasons, Ints, Floats | None]:
    """For one row: the reasons, the neighbours' rows in the data set, and what each class's votes count."""
    model = _model(plan, final=final)
    found, rows = explain(model, values), _learning(plan, final=final).split.train
    return found, rows[found.prediction.neighbors[0]], model.boosts
