"""What the pages share: the frame, the controls, cached results, charts and views."""

import gc

# Importing the libraries makes many objects and no garbage, and looking for some slows the start by a
# seventh. Pages import `ui` first for that reason. Streamlit collects after every run in any case.
gc.set_threshold(100_000)
