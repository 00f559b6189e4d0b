"""Back, forward, scrub and play through the steps of an algorithm."""

from ui.widgets import controls
from ui.widgets.component import component

SECONDS_PER_STEP = 0.9


def stepper(last: int, place: str = "") -> int:
    """The step on show, from 0 to `last`. A view opens on its result, the last step.

    A tab can have one more, in a `place` of its own, so that Next is in sight with what it changes.
    """
    step = int(controls.within("step", last, 0, last))
    component("stepper", "step", step, place=place, last=last, seconds=SECONDS_PER_STEP)
    return step
