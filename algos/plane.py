"""The geometry of a picture: what part of the plane it shows, and the shapes drawn there."""

from dataclasses import dataclass

import numpy as np

from algos.fast.arrays import Array, Floats, Ints
from algos.record import Record


@dataclass(frozen=True, eq=False)
class Window(Record):
    """A rectangle, by two opposite corners."""

    lower: Floats  # (2,)
    upper: Floats  # (2,)

    @property
    def corners(self) -> Floats:
        return np.array([self.lower, self.upper])

    def holds(self, points: Floats) -> Array:
        return np.asarray(((self.lower <= points) & (points <= self.upper)).all(axis=-1))

    def grid(self, columns: int, rows: int) -> Floats:
        """The middle of each pixel, shape (rows * columns, 2), top row first as in an image."""
        (left, bottom), (width, height) = self.lower, self.upper - self.lower
        across = left + (np.arange(columns) + 0.5) / columns * width
        up = bottom + (1 - (np.arange(rows) + 0.5) / rows) * height
        return np.column_stack([np.tile(across, rows), up.repeat(columns)])


def window_on(points: Floats, aspect: float, also: Floats | None = None, margin: float = 0.06) -> Window:
    """A window on the points, `aspect` times as wide as high, so that both axes share one scale.

    It grows to take in `also` only if it must, and so stays still while a query moves inside it.
    """
    low, high = points.min(axis=0), points.max(axis=0)
    middle, shape = (low + high) / 2, np.array([aspect, 1.0])
    height, size = float(((high - low) / shape).max()), float(np.abs(middle).max())
    if height <= 1e-12 * size:  # One point, to within rounding.
        height = size or 1.0
    half = shape * height * (0.5 + margin)
    window = Window(middle - half, middle + half)
    if also is None or window.holds(also).all():
        return window
    return window_on(np.vstack([low, high, also]), aspect, margin=margin)


def window_around(center: Floats, radius: float, whole: Window, n_points: int) -> Window:
    """A close-up, in the proportions of the `whole`, on a ball and some 40 of the points around it."""
    extent = whole.upper - whole.lower
    half = extent / extent[1] * max(2 * radius, extent[1] * np.sqrt(10 / n_points))
    return Window(center - half, center + half) if half[1] < extent[1] / 2 else whole


def ball(center: Floats, radius: float, p: float) -> Floats:
    """The outline of the points at Minkowski distance `radius` from `center`, closed, shape (m, 2)."""
    angles = np.linspace(0, 2 * np.pi, 73)  # Every 5°, which hits the corners for p = 1 and p = ∞.
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    rays /= np.abs(rays).max(axis=1, keepdims=True)  # Else a large p underflows.
    return center + radius * rays / np.linalg.norm(rays, ord=p, axis=1, keepdims=True)


def cells(centers: Floats, window: Window) -> tuple[Floats, Ints]:
    """The part of the window nearest to each centre: corners (m, 2) in order, and the centre of each.

    Of centres on one spot the first takes all, as it does in K-means.
    """
    size = (window.upper - window.lower).max()
    # As complex numbers, and in units of the window, so that no product is too large or too small.
    spots = ((centers - window.lower) / size @ [1, 1j]).tolist()
    width, height = ((window.upper - window.lower) / size).tolist()
    polygons = []
    for place, own in enumerate(spots):
        corners = [] if own in spots[:place] else [0j, width + 0j, complex(width, height), height * 1j]
        for other in spots:
            corners = _nearer_part(corners, own, other)
        polygons.append(corners)
    every = np.concatenate(polygons)
    owners = np.repeat(np.arange(len(polygons)), [len(corners) for corners in polygons])
    return window.lower + size * np.column_stack([every.real, every.imag]), owners


def _nearer_part(corners: list[complex], own: complex, other: complex) -> list[complex]:
    """What is left of a polygon, once it is cut along the line halfway between `own` and `other`."""
    middle, toward = (own + other) / 2, (other - own).conjugate()
    beyond = [((corner - middle) * toward).real for corner in corners]
    kept = []
    for end in range(len(corners)):
        before, after = beyond[end - 1], beyond[end]
        if (before > 0) != (after > 0):  # This edge crosses the line.
            kept.append(corners[end - 1] + (corners[end] - corners[end - 1]) * before / (before - after))
        if after <= 0:
            kept.append(corners[end])
    return kept


def round_to_span(value: float, span: float, digits: int = 3) -> float:
    """A coordinate, down to the place of the span's last significant digit: all that a pointer can mean."""
    magnitude = int(np.floor(np.log10(span))) if span > 0 else 0
    return round(float(value), digits - 1 - magnitude)
