"""An honest account of the bytes: the indexed PNG beside other ways to save the picture."""

import math

import numpy as np
import streamlit as st

from algos.words import count
from ui.charts.curves import MAIN, curves, series
from ui.results import photos
from ui.results.photos import CURVE_COLORS, Compressed, Job, Photo, Saved
from ui.text import when
from ui.views.compression.pictures import PSNR_HELP, quality
from ui.widgets import show


def show_accounts(job: Job, photo: Photo, result: Compressed) -> None:
    full, lossy = photos.rivals(job.file)
    ours = Saved(len(result.png), photos.saved(job).psnr if photo.transparent else result.psnr)
    about = when(photo.is_sampled, "about ")
    show.table(
        {
            "Saved as": [
                "The source file",
                f"Indexed PNG, {count(len(result.palette), 'colour')}",
                "Full-colour PNG",
                "JPEG, quality 85",
            ],
            "Bytes": [f"{len(job.file.content):,}", f"{ours.n_bytes:,}"]
            + [f"{about}{each.n_bytes:,}" for each in (full, lossy)],
            f"PSNR{when(photo.transparent, ', on white')}": map(
                quality, [math.inf, ours.psnr, full.psnr, lossy.psnr]
            ),
        },
        mark=1,
    )
    size = "smaller" if lossy.n_bytes < ours.n_bytes else "no smaller"
    closeness = "closer to" if lossy.psnr > ours.psnr else "no closer to"
    st.markdown(
        f"{'By this estimate, the' if photo.is_sampled else 'The'} JPEG is **{size}** than the indexed PNG, "
        f"and **{closeness}** the original."
        + when(photo.transparent, " A JPEG has no transparency, so both are measured as they look on white."),
        help=PSNR_HELP,
    )
    _show_curves(job, lossy)
    if photo.is_sampled:
        st.caption(
            "The picture is large, so the curves, the other formats and any PSNR on white are estimated "
            "from evenly spaced bands of it."
        )


def _show_curves(job: Job, lossy: Saved) -> None:
    sizes, qualities = np.array(photos.size_curve(job)).T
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
                here={"x": job.n_colors},
                names=level | {"text": "JPEG, quality 85"},
            )
            show.chart(spec, f"{title} against the number of colours")
    if np.isinf(qualities).any():
        st.caption("Where nothing is lost the PSNR is infinite, and is not drawn.")
