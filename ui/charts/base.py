"""What all charts share: colours, shapes, and columns for their rows."""

import base64
from typing import Any

import numpy as np

from algos.fast.arrays import Array, Floats, Pixels

# Okabe and Ito's colours for colour-blind readers, and three more. With seven shapes, 70 pairs differ.
COLORS = np.array(
    [
        "#1f83c4",
        "#e69f00",
        "#009e73",
        "#cc79a7",
        "#d55e00",
        "#56b4e9",
        "#8a6fdf",
        "#b5a800",
        "#8c8c8c",
        "#a0674b",
    ]
)
SHAPES = np.array(["circle", "square", "triangle-up", "diamond", "triangle-down", "cross", "triangle-right"])
GLYPHS = "●■▲◆▼✚►"
RAMP = ("#6a4cb8", "#3b76b0", "#21918c", "#5ec962", "#e8d820")
GREY = "#8a969c"
ACCENT = "#1b8fa9"


def look(codes: Array) -> dict[str, Array]:
    """The colour and shape of each class or cluster, the same on every page."""
    return {"color": COLORS[codes % len(COLORS)], "shape": SHAPES[codes % len(SHAPES)]}


def rgb(colors: Any) -> Pixels:
    return np.array([list(bytes.fromhex(color[1:])) for color in colors], np.uint8)


def hex_codes(colors: Pixels) -> list[str]:
    return [f"#{color.tobytes().hex()}" for color in colors]


def ramp(levels: int) -> Pixels:
    """Colours from low to high, shape (levels, 3)."""
    places = np.linspace(0, len(RAMP) - 1, levels)
    channels = [np.interp(places, range(len(RAMP)), channel) for channel in rgb(RAMP).T]
    return np.column_stack(channels).astype(np.uint8)


def xy(points: Floats, suffix: str = "") -> dict[str, Array]:
    points = np.reshape(points, (-1, 2))
    return {f"x{suffix}": points[:, 0], f"y{suffix}": points[:, 1]}


def png_url(png: bytes) -> str:
    return f"data:image/png;base64,{base64.b64encode(png).decode()}"
