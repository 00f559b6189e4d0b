"""Numba kernels and the thread pool, behind a few primitives."""
