"""The one progress bar. Drawing it is also where Streamlit stops a run that the visitor has left behind."""

import contextvars
import time

from streamlit.delta_generator import DeltaGenerator

PATIENCE_SECONDS = 0.6
SECONDS_BETWEEN_DRAWINGS = 0.15


class Bar:
    """It appears at the end of `parent` once the run has proved slow. style.css keeps it in sight."""

    def __init__(self, parent: DeltaGenerator) -> None:
        self._parent = parent
        self._place: DeltaGenerator | None = None
        self._due = time.monotonic() + PATIENCE_SECONDS
        # Drawn in the context of a cached call, the bar would be stored with its result.
        self._uncached = contextvars.copy_context()

    def show(self, share: float, doing: str) -> None:
        if time.monotonic() >= self._due:
            self._uncached.run(self._draw, share, doing)
            self._due = time.monotonic() + SECONDS_BETWEEN_DRAWINGS

    def hide(self) -> None:
        if self._place:
            self._place.empty()

    def _draw(self, share: float, doing: str) -> None:
        self._place = (self._place or self._parent).progress(share, f"{doing or 'Working'}…")
