"""What the pages share: the frame, the controls, cached results, charts and views."""

from ui import memory

memory.set_limits()  # Pages import `ui` first for this reason.
