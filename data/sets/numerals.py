"""The number in one piece of text."""

import re

from algos.checks import LARGEST_VALUE, InputError

_NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")


def read_number(text: str) -> float | None:
    """None if it is no number. A comma is a decimal mark, unless it could also part thousands."""
    if re.fullmatch(r"[-+−]?[1-9]\d{0,2},\d{3}", text):
        raise InputError(
            f"{text} could be {text.replace(',', '')} or {text.replace(',', '.')}. Type one of those."
        )
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text.replace(",", ".").replace("−", "-"))
    if abs(number) > LARGEST_VALUE:
        raise InputError(f"A number must lie within ±{LARGEST_VALUE:g}, but one is {text}.")
    return number
