"""The base of every result: visitors share results, so none may change."""

from collections.abc import Sequence
from typing import Self

import numpy as np


class Record:
    """Makes the arrays of a frozen dataclass read-only too."""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, np.ndarray):
                # A view, so that an array which the caller still holds stays writeable for them.
                view = value.view()
                view.flags.writeable = False
                object.__setattr__(self, name, view)

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Self:
        """Records whose fields all have a row for each case, one after another."""
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))
