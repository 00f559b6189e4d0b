"""The ground of a plane at k = 1, where each point has a cell of its own."""

import numpy as np

from algos.fast.arrays import Array, Ints
from data.pictures.encoding import indexed_png
from data.sets.dataset import Dataset
from ui.charts import scenes
from ui.charts.base import COLORS, GREY, png_url, ramp, rgb


def bordered(data: Dataset, target: Array, owners: Ints) -> str:
    """`owners` (height, width) gives each pixel's nearest point, and `target` the points' labels."""
    colors = ramp(scenes.LEVELS) if data.task == "regression" else rgb(COLORS)
    palette = np.column_stack([np.vstack([colors, rgb([GREY])]), [70] * len(colors) + [220]])
    across, down = np.diff(owners, axis=1, append=owners[:, -1:]), np.diff(owners, axis=0, append=owners[-1:])
    indices = np.where((across != 0) | (down != 0), len(colors), scenes.shades(data, target)[owners])
    return png_url(indexed_png(palette.astype(np.uint8), indices.astype(np.uint8)))
