"""A photo before and after, its palette, and an honest account of the bytes."""

import math

import numpy as np
import streamlit as st

from ui.charts.base import hex_codes
from ui.charts.colors import color_space
from ui.charts.curves import MAIN, curves, series
from ui.results import photos
from ui.results.cache import File
from ui.results.photos import CLOSE_UP, CURVE_COLORS, Compressed, Photo
from ui.text import count, file_size, percent, when
from ui.widgets import controls, show

SMALL_SIDE = 200
PIXELS_DRAWN = 900
PSNR_HELP = (
    "Peak signal-to-noise ratio: how close the pixels are to the original. Each 6 dB more halves the error."
)


def quality(psnr: float) -> str:
    return "no loss" if math.isinf(psnr) else f"{psnr:.1f} dB"


def show_pair(key: str, photo: Photo, before: tuple[bytes, str], after: tuple[bytes, str]) -> None:
    """PNG bytes reach the screen as they are. The keys choose styles."""
    enlarged = key == "close-up" or max(photo.width, photo.height) < SMALL_SIDE
    styles = f"{key}{when(enlarged, '-sharp')}{when(photo.transparent, '-clear')}"
    for column, (png, caption) in zip(st.container(key=styles).columns(2), (before, after), strict=True):
        column.image(png, caption, width="stretch", output_format="PNG", alt=caption)


def finding(file: File, photo: Photo, result: Compressed) -> str:
    size, source = len(result.png), len(file.content)
    versus = "the same as" if size == source else f"{'smaller' if size < source else 'larger'} than"
    bytes_ = f"The indexed PNG takes **{file_size(size)}**, {versus} the source file's {file_size(source)}"
    bytes_ += f", which holds all {photo.n_frames} frames." if photo.n_frames > 1 else "."
    if math.isinf(result.psnr):
        return f"The picture has only {count(photo.n_colors, 'colour')}, so it comes back unchanged. {bytes_}"
    colors = f"**{count(len(result.palette), 'colour')}** stand in for {photo.n_colors:,}"
    return f"{colors}, at a PSNR of **{quality(result.psnr)}**. {bytes_}"


def show_palette(result: Compressed) -> None:
    order = np.argsort(-result.counts, kind="stable")
    shares = [percent(pixels / result.counts.sum()) for pixels in result.counts[order]]
    opacity = when(result.palette.shape[1] == 4, " The last two digits of a code are its opacity.")
    st.caption(f"Each colour is the centre of a cluster, shown with its share of the pixels.{opacity}")
    show.swatches(hex_codes(result.palette[order]), shares)


def show_close_up(file: File, photo: Photo, n_colors: int, seed: int) -> None:
    spare = max(photo.width - CLOSE_UP[0], 0), max(photo.height - CLOSE_UP[1], 0)
    left, right = st.columns(2)
    with left:
        x = controls.slider(
            "From the left, pixels", "zx", spare[0] // 3, 0, spare[0], help="Moves the close-up."
        )
    with right:
        y = controls.slider(
            "From the top, pixels", "zy", spare[1] // 3, 0, spare[1], help="Moves the close-up."
        )
    before, after = photos.close_up(file, n_colors, seed, x, y)
    show_pair("close-up", photo, (before, "Before, pixel for pixel"), (after, "After, pixel for pixel"))


def show_color_space(file: File, result: Compressed) -> None:
    sample = photos.sampled_pixels(file, PIXELS_DRAWN)
    st.caption(
        "To K-means a pixel is a point with three coordinates, seen here from two sides. Diamonds are the "
        "centres."
        + when(len(sample) < result.counts.sum(), f" Dots are a seeded sample of {len(sample):,} pixels.")
    )
    for column, axes in zip(st.columns(2, gap="large"), ((0, 1), (0, 2)), strict=True):
        with column:
            show.chart(color_space(sample, result.palette, axes), "Pixels and centres in colour space")


def show_accounts(file: File, photo: Photo, result: Compressed, n_colors: int, seed: int) -> None:
    full, lossy = photos.rivals(file)
    ours = photos.Saved(len(result.png), result.psnr)
    saved = {
        "The source file": photos.Saved(len(file.content), math.inf),
        f"Indexed PNG, {count(len(result.palette), 'colour')}": ours,
        "Full-colour PNG": full,
        "JPEG, quality 85" + when(photo.transparent, ", on white"): lossy,
    }
    columns = {"Saved as": saved, "Bytes": [f"{each.n_bytes:,}" for each in saved.values()]}
    show.table(columns | {"PSNR": [quality(each.psnr) for each in saved.values()]}, mark=1)
    size = "smaller" if lossy.n_bytes < ours.n_bytes else "no smaller"
    closeness = "closer to" if lossy.psnr > ours.psnr else "no closer to"
    st.markdown(
        f"The JPEG is **{size}** than the indexed PNG, and **{closeness}** the original.", help=PSNR_HELP
    )
    sizes, qualities = np.array(photos.size_curve(file, seed)).T
    panels = (("indexed PNG, kB", sizes / 1000, lossy.n_bytes / 1000), ("PSNR, dB", qualities, lossy.psnr))
    for column, (title, values, rival) in zip(st.columns(2, gap="large"), panels, strict=True):
        line, level = series(CURVE_COLORS, (values, MAIN)), series([2], ([rival], MAIN))
        with column:
            spec = curves(
                ("colours", title),
                x_format="d",
                log_x=True,
                lines=line,
                dots=line,
                level=level,
                here={"x": n_colors},
                names=level | {"text": "JPEG, quality 85"},
            )
            show.chart(spec, f"{title} against the number of colours")
    if np.isinf(qualities).any():
        st.caption("Where nothing is lost the PSNR is infinite, and is not drawn.")
