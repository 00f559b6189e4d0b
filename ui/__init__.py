"""What the pages share: the frame, the controls, cached results, charts and views."""

import gc
import os

# Importing the libraries makes many objects and no garbage, and looking for some slows the start by a
# seventh. Pages import `ui` first for that reason. `startup.tidy_up` does the collecting.
gc.set_threshold(100_000)
# Arrow's own allocator keeps hundreds of megabytes after reading a large table.
os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
