"""Compiled lanes do what the plain NumPy functions say."""

import numba
import numpy as np
import pytest

from algos.fast import lanes
from algos.fast.lanes import as_bits, filled, larger, load, lowest, root, smaller, store, where


def every_step(a, b, out):
    x, y = load(a), load(b[3:])
    store(out[0], (x - y) * 2 + abs(y) * x)
    store(out[1], where(x < y, 7, smaller(x, y) + larger(x, filled(a[0]))))
    store(out[2], root(abs(x)))
    return as_bits(x <= y), as_bits(x != y), lowest(x)


@pytest.mark.parametrize(("dtype", "count"), [(np.float64, lanes.DOUBLES), (np.float32, lanes.SINGLES)])
def test_compiled_and_plain_agree_and_stay_inside_their_lanes(dtype, count):
    a, b = np.random.default_rng(0).integers(-3, 4, (2, 80)).astype(dtype)
    plain, compiled = np.full((2, 3, 80), 99, dtype)
    *bits, least = every_step(a, b, plain)
    *compiled_bits, compiled_least = numba.njit(every_step)(a, b, compiled)
    np.testing.assert_array_equal(compiled, plain)
    assert ([each % 2**64 for each in compiled_bits], compiled_least) == (bits, least)
    assert (compiled[:, count:] == 99).all() and (compiled[:, :count] != 99).all()


def whole_steps(a, b, out):
    x, y = load(a), load(b[3:])
    store(out, filled(a[0]) + smaller(x, y) - larger(x, b[0]) * 9000)
    return as_bits(x <= y), as_bits(x < -1)


def test_whole_numbers_keep_their_sign_and_wrap_round_as_in_numpy():
    a, b = np.random.default_rng(0).integers(-5, 6, (2, 80)).astype(np.int16)
    plain, compiled = np.full((2, 80), 99, np.int16)
    bits = whole_steps(a, b, plain)
    assert tuple(each % 2**64 for each in numba.njit(whole_steps)(a, b, compiled)) == bits
    np.testing.assert_array_equal(compiled, plain)
    assert (compiled[lanes.SHORTS :] == 99).all()
