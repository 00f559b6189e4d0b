"""Lanes: a short run of numbers that a kernel keeps in registers, and works on as one.

They take + − × `abs` and comparisons, with a plain number allowed on the right. Without the compiler
they are NumPy arrays, and the functions here say what each step does. Numba gets the same steps as vector
instructions: from plain loops it makes code that is about half as quick.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils, config
from numba.core.codegen import get_host_cpu_features
from numba.extending import lower_builtin, models, register_model, type_callable

from algos.fast.arrays import Array

_FEATURES = get_host_cpu_features() if config.CPU_FEATURES is None else config.CPU_FEATURES  # type: ignore[attr-defined]
BYTES = 256 if "+avx512f" in _FEATURES else 128  # Four registers, so that several lanes fit at once.
MOST = 64  # Each lane needs a bit in `as_bits`.
DOUBLES, SINGLES, SHORTS = BYTES // 8, BYTES // 4, MOST  # How many numbers of 64, 32 and 16 bits that is.


def load(values: Array) -> Array:
    """The first numbers of a flat array, which must have enough of them."""
    return values[: min(BYTES // values.itemsize, MOST)].copy()


def store(values: Array, lanes: Array) -> None:
    values[: len(lanes)] = lanes


def filled(value: float | np.number) -> Array:
    return np.full(min(BYTES // np.asarray(value).itemsize, MOST), value)


def where(flags: Array, a: Array | float, b: Array) -> Array:
    return np.where(flags, a, b)


def smaller(a: Array, b: Array) -> Array:
    return np.minimum(a, b)


def larger(a: Array, b: Array) -> Array:
    return np.maximum(a, b)


def root(lanes: Array) -> Array:
    return np.sqrt(lanes)


def lowest(lanes: Array) -> float:
    return lanes.min()


def as_bits(flags: Array) -> int:
    """Bit i is set if flag i is."""
    return sum(1 << lane for lane in np.flatnonzero(flags).tolist())


def lowest_bit(bits: int) -> int:
    """The position of the lowest bit that is set."""
    return int(bits & -bits).bit_length() - 1


def count_bits(bits: int) -> int:
    return int(bits).bit_count()


class _Lanes(types.Type):
    def __init__(self, dtype: Any, count: int = 0) -> None:
        self.dtype, self.count = dtype, count or min(8 * BYTES // dtype.bitwidth, MOST)
        super().__init__(f"Lanes({dtype}, {self.count})")


@register_model(_Lanes)
class _Vector(models.PrimitiveModel):
    def __init__(self, others: Any, kind: _Lanes) -> None:
        super().__init__(others, kind, ir.VectorType(others[kind.dtype].get_value_type(), kind.count))


def _teach(function: Callable[..., Any], typer: Callable[..., Any], emit: Callable[..., Any]) -> None:
    """`typer` gives the type of the function's result from those of its arguments, and `emit` its code."""

    def lower(context: Any, builder: Any, signature: Any, values: list[Any]) -> Any:
        kinds = [signature.return_type, *reversed(signature.args)]
        lanes = next(
            (kind for kind in kinds if isinstance(kind, _Lanes) and kind.dtype != types.boolean), None
        )
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_operand(context, builder, lanes, *pair) for pair in pairs))

    first = types.Any if function.__module__ == __name__ else _Lanes
    type_callable(function)(lambda context: typer)
    lower_builtin(function, first, types.VarArg(types.Any))(lower)


def _operand(context: Any, builder: Any, lanes: _Lanes | None, value: Any, kind: Any) -> Any:
    """Beside lanes, an array stands for the address of its start, and a number for lanes full of it."""
    if lanes is None or isinstance(kind, _Lanes):
        return value
    vector, whole = context.get_value_type(lanes), ir.IntType(32)
    if isinstance(kind, types.Array):
        return builder.bitcast(context.make_array(kind)(context, builder, value).data, vector.as_pointer())
    first = builder.insert_element(vector(None), context.cast(builder, value, kind, lanes.dtype), whole(0))
    return builder.shuffle_vector(first, first, ir.VectorType(whole, vector.count)(None))


def _call(code: Any, name: str, lanes: Any, result: Any, *promises: str) -> Any:
    """One of LLVM's own functions."""
    name = f"llvm.{name}.v{lanes.type.count}{lanes.type.element.intrinsic_name}"
    function = cgutils.get_or_insert_function(code.module, ir.FunctionType(result, [lanes.type]), name)
    return code.call(function, [lanes], fastmath=promises)


def _is_whole(value: Any) -> bool:
    return isinstance(getattr(value.type, "element", value.type), ir.IntType)


def _compare(code: Any, sign: str, a: Any, b: Any) -> Any:
    return (code.icmp_signed if _is_whole(a) else code.fcmp_ordered)(sign, a, b)


def _teach_arithmetic(function: Callable[..., Any], name: str) -> None:
    _teach(
        function,
        lambda a, b: a if isinstance(a, _Lanes) else None,
        lambda code, a, b: (
            getattr(code, name)(a, b) if _is_whole(a) else getattr(code, f"f{name}")(a, b, flags=["contract"])
        ),
    )


def _teach_comparison(function: Callable[..., Any], sign: str) -> None:
    _teach(
        function,
        lambda a, b: _Lanes(types.boolean, a.count) if isinstance(a, _Lanes) else None,
        lambda code, a, b: _compare(code, sign, a, b),
    )


def _lowest(code: Any, lanes: Any) -> Any:
    return _call(code, "vector.reduce.fmin", lanes, lanes.type.element, "nnan")


def _pack(code: Any, flags: Any) -> Any:
    return code.zext(code.bitcast(flags, ir.IntType(flags.type.count)), ir.IntType(64))


_teach(abs, lambda a: a if isinstance(a, _Lanes) else None, lambda code, a: _call(code, "fabs", a, a.type))
_teach(root, lambda a: a, lambda code, a: _call(code, "sqrt", a, a.type))
_teach(lowest, lambda a: a.dtype, _lowest)
_teach_arithmetic(operator.add, "add")
_teach_arithmetic(operator.sub, "sub")
_teach_arithmetic(operator.mul, "mul")
_teach_comparison(operator.lt, "<")
_teach_comparison(operator.le, "<=")
_teach_comparison(operator.ne, "!=")
_teach(load, lambda values: _Lanes(values.dtype), lambda code, start: code.load(start, align=2))
_teach(store, lambda values, lanes: types.none, lambda code, start, a: code.store(a, start, 2) and None)
_teach(filled, lambda value: _Lanes(value), lambda code, lanes: lanes)
_teach(where, lambda flags, a, b: b, lambda code, flags, a, b: code.select(flags, a, b))
_teach(smaller, lambda a, b: a, lambda code, a, b: code.select(_compare(code, "<", a, b), a, b))
_teach(larger, lambda a, b: a, lambda code, a, b: code.select(_compare(code, ">", a, b), a, b))
_teach(as_bits, lambda flags: types.int64, _pack)
_teach(lowest_bit, lambda bits: types.int64, lambda code, bits: code.cttz(bits, cgutils.true_bit))
_teach(count_bits, lambda bits: types.int64, lambda code, bits: code.ctpop(bits))
