"""Decorators for kernels that allocate nothing, and so can skip Numba's costly reference counting."""

from algos.runtime import kernel

lean = kernel(_nrt=False, no_cfunc_wrapper=True)
# For a small part of other kernels. It compiles sooner, but must never be called from Python.
inlined = kernel(_nrt=False, no_cfunc_wrapper=True, no_cpython_wrapper=True, forceinline=True)
