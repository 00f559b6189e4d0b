"""The build of a kd-tree, in words: a sentence for each level, and a step for each cell."""

from functools import partial

from algos.neighbors.kdtrace import BuildStep
from algos.words import count, listing, plural
from ui.results.trees import Tree
from ui.text import literal, number, when
from ui.views.kd_tree.steps import called, show_table
from ui.widgets.show import Columns

TIE_RULE = "Of equal coordinates, the earlier row sorts first."
MOST_NAMED = 4
AROUND_MEDIAN = 7  # So many coordinates are listed on each side of it.


def level_sentence(tree: Tree, level: int) -> str:
    if level == 0:
        return f"{count(len(tree.points), 'point')}, and no cut yet."
    steps = [step for step in tree.steps if step.depth == level - 1]
    medians = literal(_medians(tree, steps))
    if level == tree.levels:
        return f"**Level {level}.** The last cells hold one point each: {medians}. The tree is complete."
    which = (
        f"Sort all {len(tree.points):,} points" if level == 1 else f"In each of {len(steps):,} cells, sort"
    )
    axes = {step.axis for step in steps}
    axis = literal(tree.features[axes.pop()]) if len(axes) == 1 else "the feature of widest spread"
    return f"**Level {level}.** {which} by {axis} and cut through the median: {medians}. {ties(tree, steps)}"


def ties(tree: Tree, steps: list[BuildStep]) -> str:
    """Where in these steps another point has the median's coordinate, with the rule. In Markdown."""
    tied = [step for step in steps if step.tied]
    if len(tied) == 1:
        return literal(
            f"A tie at the median {called(tree, tied[0].cell[tied[0].middle])}: {_tie(tree, tied[0])}"
        )
    return when(tied, f"In {len(tied):,} cells, other points tie with the median. {TIE_RULE}")


def show_steps(tree: Tree, level: int) -> None:
    current = [place for place, step in enumerate(tree.steps) if step.depth == level - 1]
    note = "Each cell is sorted along one feature. Its median becomes a node, and the rest go to either side."
    show_table(partial(_columns, tree), len(tree.steps), current, note)


def _medians(tree: Tree, steps: list[BuildStep]) -> str:
    of_two = [_of_two(tree, step) for step in steps]
    if len(steps) > MOST_NAMED:
        return f"{len(steps):,} points" + when(
            any(of_two), f", the {tree.plan.median} one where there are two"
        )
    named = [
        called(tree, step.cell[step.middle]) + remark for step, remark in zip(steps, of_two, strict=True)
    ]
    return "; ".join(named) if any(of_two) else listing(named)


def _of_two(tree: Tree, step: BuildStep) -> str:
    return when(len(step.cell) % 2 == 0, f", the {tree.plan.median} one of two")


def _columns(tree: Tree, places: range) -> Columns:
    steps = [tree.steps[place] for place in places]
    return {
        "Level": [step.depth + 1 for step in steps],
        "Node": [called(tree, step.cell[step.middle]) for step in steps],
        "What happens": [_step_sentence(tree, step) for step in steps],
    }


def _step_sentence(tree: Tree, step: BuildStep) -> str:
    size, middle, feature = len(step.cell), step.middle, tree.features[step.axis]
    if size == 1:
        return "It is alone in its cell, and so a leaf."
    start, stop = max(middle - AROUND_MEDIAN, 0), middle + AROUND_MEDIAN + 1
    values = [number(value).replace(",", "") for value in tree.points[step.cell[start:stop], step.axis]]
    return (
        when(tree.plan.axes == "widest", _spreads(tree, step))
        + f"Sorted by {feature}: {when(start, '…, ')}{', '.join(values)}{when(stop < size, ', …')}. "
        + f"The median is {values[middle - start]}{_of_two(tree, step)}, "
        + f"with {middle:,} to the left and {size - middle - 1:,} to the right."
        + (f" A tie: {_tie(tree, step)}" if step.tied else "")
    )


def _spreads(tree: Tree, step: BuildStep) -> str:
    spreads = [
        f"{number(spread)} in {name}" for name, spread in zip(tree.features, step.spreads, strict=True)
    ]
    return f"The spread is {listing(spreads, 10)}{when(step.axes_tie, '; the first of the widest wins')}. "


def _tie(tree: Tree, step: BuildStep) -> str:
    value = number(tree.points[step.cell[step.middle], step.axis])
    left = [called(tree, step.cell[place]) for place in step.tied[:MOST_NAMED] if place < step.middle]
    right = [called(tree, step.cell[place]) for place in step.tied[:MOST_NAMED] if place > step.middle]
    sides = [
        f"{listing(names)} {plural(len(names), 'goes', 'go')} {side}"
        for side, names in (("left", left), ("right", right))
        if names
    ]
    outcome = when(len(step.tied) <= MOST_NAMED, f" So {', and '.join(sides)}.")
    return f"{len(step.tied) + 1:,} points have {tree.features[step.axis]} = {value}. {TIE_RULE}{outcome}"
