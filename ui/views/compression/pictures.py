"""A photo before and after, close up, and as points in colour space."""

import math

import numpy as np
import streamlit as st

from algos.words import count
from ui.charts.base import hex_codes
from ui.charts.colors import color_space
from ui.results import photos
from ui.results.files import File
from ui.results.photos import CLOSE_UP, Compressed, Job, Photo
from ui.text import file_size, percent, when
from ui.widgets import controls, show

SMALL_SIDE = 200
PIXELS_DRAWN = 900
LOOKS = {"exact": "Plain K-means", "best": "Best look"}
LOOKS_HELP = (
    "Plain K-means gives each pixel its nearest colour. Best look clusters in Oklab, a space that follows "
    "the eye, and dithers: it mixes pixels of nearby colours. That looks better, at a lower PSNR."
)
PSNR_HELP = (
    "Peak signal-to-noise ratio: how close the pixels are to the original. Each 6 dB more halves the error."
)


def quality(psnr: float) -> str:
    return "no loss" if math.isinf(psnr) else f"{psnr:.1f} dB"


def show_side_by_side(key: str, photo: Photo, *pictures: tuple[bytes, str]) -> None:
    """PNG bytes, which reach the screen as they are, each with its caption. The keys choose styles."""
    enlarged = key == "close-up" or max(photo.width, photo.height) < SMALL_SIDE
    styles = f"{key}{when(enlarged, '-sharp')}{when(photo.transparent, '-clear')}"
    for column, (png, caption) in zip(st.container(key=styles).columns(len(pictures)), pictures, strict=True):
        column.image(png, caption, width="stretch", output_format="PNG", alt=caption)


def finding(file: File, photo: Photo, result: Compressed) -> str:
    size, source = file_size(len(result.png)), file_size(len(file.content))
    source += when(photo.n_frames > 1, f" for all {photo.n_frames} frames")
    if math.isinf(result.psnr):
        only = count(photo.n_colors, "colour")
        colors = f"At 8 bits a channel the picture has only {only}, so it comes back unchanged."
    else:
        colors = (
            f"**{count(len(result.palette), 'colour')}** stand in for {photo.n_colors:,}, at a PSNR of "
            f"**{quality(result.psnr)}**."
        )
    if len(result.png) > len(file.content):
        return f"**The download is larger than the source file:** {size} against {source}. {colors}"
    return f"{colors} The indexed PNG takes **{size}**, where the source file takes {source}."


def about(photo: Photo, credit: str) -> str:
    side = photo.reduction
    return (
        f"{photo.width:,} × {photo.height:,} pixels. {credit}"
        + when(side > 1, f" On the screen, squares of {side} × {side} are averaged; the download is whole.")
        + when(photo.n_frames > 1, f" The file has {photo.n_frames} frames, and only the first is used.")
    )


def show_palette(result: Compressed) -> None:
    order = np.argsort(-result.counts, kind="stable")
    shares = [percent(pixels / result.counts.sum()) for pixels in result.counts[order]]
    opacity = when(result.palette.shape[1] == 4, " The last two digits of a code are its opacity.")
    st.caption(f"Each colour is the centre of a cluster, shown with its share of the pixels.{opacity}")
    show.swatches(hex_codes(result.palette[order]), shares)


def show_close_up(job: Job, photo: Photo, result: Compressed) -> None:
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
    pictures = [(photos.close_up(job.file, x, y), f"The source: {file_size(len(job.file.content))}")]
    for look, title in LOOKS.items():
        way = job._replace(look=look)
        n_bytes = len(result.png) if way == job else photos.saved(way).n_bytes
        estimate = when(way != job and photo.is_sampled, "about ")
        pictures.append((photos.close_up(way, x, y), f"{title}: {estimate}{file_size(n_bytes)}"))
    show_side_by_side("close-up", photo, *pictures)
    st.caption("Pixel for pixel, with the size of the whole picture. A dithered pattern packs less tightly.")


def show_color_space(file: File, result: Compressed) -> None:
    sample = photos.sampled_pixels(file, PIXELS_DRAWN)
    st.caption(
        "To K-means a pixel is a point with three coordinates, seen here from two sides."
        + when(result.palette.shape[1] == 4, " Its opacity is a fourth, which is not drawn.")
        + " Diamonds are the centres."
        + when(len(sample) < result.counts.sum(), f" Dots are a seeded sample of {len(sample):,} pixels.")
    )
    for column, axes in zip(st.columns(2, gap="large"), ((0, 1), (0, 2)), strict=True):
        with column:
            show.chart(color_space(sample, result.palette, axes), "Pixels and centres in colour space")
