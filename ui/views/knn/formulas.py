"""A distance with the numbers put in, term by term."""

import math

import numpy as np

from algos.fast.arrays import Array, Floats
from algos.working import dot_products, terms
from ui.text import number


def term(value: float, *, bracket: bool = False) -> str:
    text = number(value).replace(",", "")
    return f"({text})" if bracket and value < 0 else text


def minkowski(a: Floats, b: Floats, p: float, categorical: Array | None = None) -> str:
    """Two categories differ by 1, or by 0."""
    is_category = np.zeros(len(a), bool) if categorical is None else categorical
    form = "({} − {})²" if p == 2 else "|{} − {}|" if p in (1, math.inf) else f"|{{}} − {{}}|^{p:g}"
    written = [
        str(int(x != y)) if category else form.format(term(x), term(y, bracket=True))
        for x, y, category in zip(a, b, is_category, strict=True)
    ]
    if p not in (1, 2, math.inf):
        return f"({' + '.join(written)})^(1/{p:g})"
    whole, between = {1: ("{}", " + "), 2: ("√({})", " + "), math.inf: ("max({})", ", ")}[p]
    sizes = [term(size) for size in terms(a, b, is_category, 2 if p == 2 else 1)]
    return " = ".join(dict.fromkeys(whole.format(between.join(parts)) for parts in (written, sizes)))


def hamming(a: Floats, b: Floats) -> str:
    return " + ".join(str(int(differs)) for differs in a != b)


def cosine(a: Floats, b: Floats) -> str:
    if not (a.any() and b.any()):
        return "a point of zeros has no direction"
    both = (a != 0) | (b != 0)  # Most coordinates of categories are 0 in both.
    products = [
        f"{term(x, bracket=True)} × {term(y, bracket=True)}" for x, y in zip(a[both], b[both], strict=True)
    ]
    dot, *squares = dot_products(a, b)
    lengths = " × ".join(f"√{term(square)}" for square in squares)
    return f"1 − ({' + '.join(products)}) / ({lengths}) = 1 − {term(dot, bracket=True)} / ({lengths})"
