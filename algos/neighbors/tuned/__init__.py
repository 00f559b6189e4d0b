"""A KNN that tunes itself to a table. Start reading at `tuning.py`."""
