"""Decorators for kernels that allocate nothing, and so can skip Numba's costly reference counting."""

from algos.runtime import kernel

lean = kernel(_nrt=False, no_cfunc_wrapper=True)
# For a part of other kernels. It is pasted into them, so it costs neither a call nor a compile.
inlined = kernel(inline="always")
