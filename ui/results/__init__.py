"""Cached calls into `algos` and `data`."""
