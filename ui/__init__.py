"""What the pages share: the frame, the controls, cached results, charts and views.

Pages import `ui` first, so that these steps come before the slow imports.
"""

import os

from streamlit import runtime

from ui.frame import memory

memory.set_limits()
# Left alone, each idle thread of the matrix library spins for a tenth of a second before it sleeps.
os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
if runtime.exists():
    from ui.frame.compiling import start_helper

    start_helper()
