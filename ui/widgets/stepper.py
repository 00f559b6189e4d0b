"""Back, forward, scrub and play through the steps of an algorithm."""

from collections.abc import Callable

import streamlit as st

from ui.frame import link
from ui.widgets import controls

SECONDS_PER_STEP = 0.9
_PLAYING = "playing"


def stepper(last: int) -> int:
    """The step on show, from 0 to `last`. A view opens on its result, the last step."""
    step = int(controls.within("step", last, 0, last))
    # Any other change takes the step out of the link, and so ends the play.
    playing = st.session_state.get(_PLAYING) == link.get("step") and step < last
    if not playing:
        _pause()
    with st.container(key="stepper", horizontal=True, vertical_alignment="center", gap="xsmall"):
        _button("Back", "chevron_left", lambda: link.update(step=step - 1), disabled=step == 0)
        if playing:
            _button("Pause", "pause", _pause, key="play")
        else:
            _button("Play", "play_arrow", lambda: _play_from(step % last), disabled=last == 0, key="play")
        _button("Next", "chevron_right", lambda: link.update(step=step + 1), disabled=step == last)
        # Unlike st.slider, this is not built anew in the browser whenever the number of steps changes.
        st.select_slider(
            "Step",
            range(max(last, 1) + 1),
            step,
            "step {}".format,
            label_visibility="collapsed",
            disabled=last == 0,
            **controls.bound("step", step),
        )
        if playing:
            _tick([step, step + 1])
    return step


def _button(
    label: str, icon: str, action: Callable[[], None], *, disabled: bool = False, key: str | None = None
) -> None:
    st.button(label, icon=f":material/{icon}:", on_click=action, disabled=disabled, key=key)


def _pause() -> None:
    st.session_state.pop(_PLAYING, None)


def _play_from(step: int) -> None:
    link.update(step=step)
    st.session_state[_PLAYING] = link.get("step")


@st.fragment(run_every=SECONDS_PER_STEP)
def _tick(steps: list[int]) -> None:
    """The page's own call takes the step on show off the list; the timer's call moves to the next."""
    step = steps.pop(0) if steps else None
    if not steps and step is not None:
        _play_from(step)
        st.rerun()
