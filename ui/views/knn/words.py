"""A KNN model's rows, predictions and scores in words, for every page that shows one."""

from collections.abc import Sequence

import numpy as np

from algos.fast.arrays import Floats, Ints
from algos.words import listing, plural
from algos.working import Working
from data.sets.dataset import Dataset
from ui.results.knn import Model
from ui.text import bold, literal, number, percent, when
from ui.widgets import show


def answer(data: Dataset, value: str | float) -> str:
    """A label or a number, as the data set writes it."""
    return (
        number(float(value))
        if data.task == "regression"
        else show.Tagged(data.classes[int(value)], int(value))
    )


def score_name(data: Dataset) -> str:
    return "error (RMSE)" if data.task == "regression" else "accuracy"


def score_text(data: Dataset, score: float) -> str:
    return number(score, 3) if data.task == "regression" else percent(score)


def value_text(data: Dataset, column: int, value: float, *, scaled: bool = False) -> str:
    """Once it is `scaled`, a date is a number like any other."""
    if np.isnan(value):
        return "gap"
    in_words = data.levels[column] or (column in data.dates and not scaled)
    return data.describe(value, column) if in_words else number(value).replace(",", "")


def point_text(model: Model, values: Floats, *, scaled: bool = False) -> str:
    pairs = zip(model.columns, model.scaled(values) if scaled else values, strict=True)
    return f"({', '.join(value_text(model.data, column, value, scaled=scaled) for column, value in pairs)})"


def row_column(data: Dataset, rows: Ints) -> tuple[str, Sequence[object]]:
    """The column of a table that says which rows it is about."""
    if len(data.row_names):
        return "Name", [data.name_of(row) for row in rows]
    return "Row", (data.rows[rows] + 1).tolist()


def called(data: Dataset, rows: Ints) -> str:
    """Such as 'A1 and A4', or 'rows 1 and 4'."""
    heading, names = row_column(data, rows)
    return when(heading == "Row", f"{plural(len(rows), 'row')} ") + literal(listing(names))


def deciding_digits(values: Floats) -> int:
    """Enough decimal places to show which of the first two values is the larger, unless they tie."""
    if len(values) < 2:
        return 4
    return next(
        (digits for digits in range(4, 11) if number(values[0], digits) != number(values[1], digits)), 4
    )


def verdict(model: Model, work: Working, subject: str) -> str:
    """The prediction in one sentence. Points without labels have only their neighbours."""
    k, data, result = len(work.indices), model.data, bold(answer(model.data, work.prediction))
    nearest = f"The {k} nearest neighbours of {subject}" if k > 1 else f"The nearest neighbour of {subject}"
    if not data.target_name:
        return f"{nearest} {plural(k, 'is', 'are')} **{called(data, work.indices)}**."
    if k == 1:
        name = when(len(data.row_names), f", {called(data, work.indices)},")
        return f"{nearest}{name} {'has the value' if model.regression else 'is'} {result}."
    weighted = model.weights != "uniform"
    if model.regression:
        return f"{nearest} have a {when(weighted, 'weighted ')}mean of {result}."
    if len(work.classes) == 1:
        return f"{nearest} are all {result}."
    totals = [number(total, deciding_digits(work.totals)) for total in work.totals]
    score = " to ".join(totals) if len(totals) <= 4 else f"{totals[0]} to the runner-up's {totals[1]}"
    return f"{nearest} vote for {result}, {when(weighted, 'by weight ')}{score}."


def ties(model: Model, work: Working) -> list[str]:
    """Each tie, with the rule that settled it."""
    data, notes = model.data, []
    if len(work.tied_classes):
        names = listing(literal(data.classes[code]) for code in work.tied_classes)
        rule = (
            "their nearest members are equally near too, so the earlier row wins"
            if work.tie_by_row
            else "the class with the nearest member wins"
        )
        notes.append(f"**Tied vote** between {names}: {rule}.")
    if len(work.tied_rows):
        verb = plural(len(work.tied_rows), "is", "are")
        notes.append(
            f"**Tie in distance:** {called(data, work.tied_rows)} {verb} "
            f"also {number(work.distances[-1])} away, like {called(data, work.indices[-1:])}, "
            "the last neighbour: the earlier row wins."
        )
    return notes


def finding(model: Model, work: Working, subject: str) -> str:
    return " ".join([verdict(model, work, subject), *ties(model, work)])
