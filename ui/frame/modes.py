"""The two ways in which a link can show a page to a class: asking first, and presenting."""

from ui.charts.spec import Spec, enlarged
from ui.frame import link


def asking() -> bool:
    return link.get("ask") == "1"


def presenting() -> bool:
    return link.get("present") == "1"


def switch(mode: str, on: bool) -> None:
    """Turn "ask" or "present" on or off, and stay at the same step."""
    link.update(**{mode: 1 if on else None}, step=link.get("step") or None)


def sized(spec: Spec) -> Spec:
    return enlarged(spec) if presenting() else spec
