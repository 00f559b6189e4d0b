"""Counts and lists in words, for the messages and sentences of every layer."""

from collections.abc import Iterable


def count(n: int, noun: str, irregular: str = "") -> str:
    """Such as '1 row', '1,200 rows' or, given its plural, '3 classes'."""
    return f"{n:,} {plural(n, noun, irregular)}"


def listing(items: Iterable[object], most: int = 6) -> str:
    """Such as 'a, b and c', or 'a, b and 12 more'."""
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return " and ".join([", ".join(words[:-1]), words[-1]]) if len(words) > 1 else "".join(words)


def plural(n: int, noun: str, irregular: str = "") -> str:
    return noun if n == 1 else irregular or f"{noun}s"
