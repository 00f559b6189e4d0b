"""Counted nouns, for the messages and sentences of every layer."""


def count(n: int, noun: str, plural: str = "") -> str:
    """Such as '1 row', '1,200 rows' or, given its plural, '3 classes'."""
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"
