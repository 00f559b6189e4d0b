"""The races of palettes, against libimagequant, the library inside pngquant."""

import io
import os
from collections.abc import Callable, Iterator
from pathlib import Path

import imagequant
import numpy as np
from PIL import Image
from sklearn.datasets import load_sample_images
from ssimulacra2 import compute_ssimulacra2

from algos.fast.arrays import Pixels
from algos.pictures.colors import psnr
from algos.pictures.palette import Quantized, quantize
from benchmarks.race import Race
from data import read_image
from data.pictures.encoding import full_png

PALETTES = (16, 64, 256)


def reference_photos(*patterns: str) -> list[Pixels]:
    folder = os.environ.get("NEARMEANS_TEST_DATA")
    files = [file for pattern in patterns for file in Path(folder, "images").glob(pattern)] if folder else []
    return [read_image(file.read_bytes()) for file in sorted(files)]


def photos() -> list[Pixels]:
    """scikit-learn's two, and the Kodak photos of the reference data if it is there."""
    return [*load_sample_images().images, *reference_photos("kodim*.png")]


def ssimulacra2(original: Pixels, result: Pixels) -> float:
    return float(compute_ssimulacra2(io.BytesIO(full_png(original)), io.BytesIO(full_png(result))))


# For each look: its measure, the lead that it must have in that, and the peer's level of dithering.
LOOKS: dict[str, tuple[str, Callable[[Pixels, Pixels], float], float, float]] = {
    "exact": ("PSNR, dB", psnr, 0, 0),
    "best": ("SSIMULACRA2", ssimulacra2, 3, 1),
}


def quantize_race(
    kind: str, pictures: list[Pixels], n_colors: int, look: str = "exact", target: float | None = None
) -> Race:
    title, measure, lead, dithering = LOOKS[look]
    # The peer gets its own input format for free.
    raw = [(Image.fromarray(p).convert("RGBA").tobytes(), p.shape[1], p.shape[0]) for p in pictures]

    def ours() -> list[Quantized]:
        return [quantize(picture, n_colors, look=look) for picture in pictures]

    def peer() -> list[tuple[bytes, list[int]]]:
        return [
            imagequant.quantize_raw_rgba_bytes(*r, dithering_level=dithering, max_colors=n_colors)
            for r in raw
        ]

    def mean_score(results: list[Pixels]) -> float:
        return float(
            np.mean([measure(p, r.reshape(p.shape)) for p, r in zip(pictures, results, strict=True)])
        )

    def check(found: list[Quantized], theirs: list[tuple[bytes, list[int]]]) -> str:
        assert all(len(result.palette) <= n_colors for result in found)
        painted = [np.array(p, np.uint8).reshape(-1, 4)[np.frombuffer(i, np.uint8), :3] for i, p in theirs]
        our_score, their_score = mean_score([result.pixels() for result in found]), mean_score(painted)
        assert our_score > their_score + lead, (our_score, their_score)
        return f"mean {title}: {our_score:.2f} against {their_score:.2f}"

    name = f"`quantize`, {look}: {len(pictures)} {kind}, {n_colors} colours"
    return Race(name, ours, {"libimagequant": peer}, check, target)


def resized(picture: Pixels, area: float) -> Pixels:
    height, width = (round(side * area**0.5) for side in picture.shape[:2])
    return np.asarray(Image.fromarray(picture).resize((width, height), Image.Resampling.LANCZOS))


def targets() -> Iterator[Race]:
    for look, target in (("exact", 10), ("best", 3)):
        for n_colors in PALETTES:
            yield quantize_race("photos", photos(), n_colors, look, target)


def sweep() -> Iterator[Race]:
    for n_colors in PALETTES:
        yield quantize_race("photos at a tenth of the size", [resized(p, 0.1) for p in photos()], n_colors)
        yield quantize_race("photos at ten times the size", [resized(p, 10) for p in photos()[:2]], n_colors)
    yield quantize_race("posterised photos", [p & np.uint8(0xE0) for p in photos()], 16)
    if others := reference_photos("Landscape_1.jpg", "flower.webp", "pil_sample_rgb.jpg"):
        for n_colors in PALETTES:
            yield quantize_race("other photos", others, n_colors, "best")
