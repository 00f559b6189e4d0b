"""Numbers and users' text, made fit for a sentence."""

import math
import re
from collections.abc import Iterable

import numpy as np

# Streamlit finds these even in escaped text: emoji codes, addresses and arrows.
_STILL_SPECIAL = re.compile(r":(?=\S)|@|www(?=\.)|-(?=[->])|<(?=[-=])|[>~](?==)", re.IGNORECASE)
_WORD_JOINER = "\u2060"


def literal(text: object) -> str:
    """Text that Markdown shows as it was typed."""
    broken_up = _STILL_SPECIAL.sub(rf"\g<0>{_WORD_JOINER}", " ".join(str(text).split()))
    return re.sub(r"[!#$&*+:<>\[\\\]_`|~]|^[-=]|(?<=\d)[.)](?= )", r"\\\g<0>", broken_up)


def bold(text: object) -> str:
    # The joiners keep the stars working next to punctuation.
    inner = literal(text)
    plain = inner[:1].isalnum() and inner[-1:].isalnum()
    return f"**{inner}**" if plain else f"**{_WORD_JOINER}{inner}{_WORD_JOINER}**"


def number(value: float, digits: int = 4) -> str:
    """To `digits` decimal places, or to as many significant digits if it is tiny."""
    if math.isinf(value):
        return "∞"
    if value and not 0.01 <= abs(value) < 1e15:
        text = f"{value:.{digits}g}"
    else:
        text = f"{value + 0.0:,.{digits if abs(value) < 1000 else min(digits, 2)}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
    return text.replace("-", "−")


def point(values: Iterable[float], digits: int = 4) -> str:
    """Coordinates in brackets. Commas part them, so thousands get none."""
    return f"({', '.join(number(value, digits).replace(',', '') for value in np.asarray(values))})"


def percent(share: float) -> str:
    """To one decimal place, without rounding a near miss to all or nothing."""
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.1%}"


def when(condition: object, text: str) -> str:
    """A part of a sentence that is there only sometimes."""
    return text if condition else ""


def file_size(n_bytes: int) -> str:
    if n_bytes < 1000:
        return f"{n_bytes} bytes"
    return f"{n_bytes / 1000:.1f} kB" if n_bytes < 1e6 else f"{n_bytes / 1e6:.2f} MB"
