from functools import partial
from pathlib import PurePath

import streamlit as st

from data.pictures.photos import CREDITS, PHOTOS
from data.sets.registry import UPLOAD
from ui.frame.page import page
from ui.results import photos
from ui.text import count, file_size, when
from ui.views.compression import pictures as views
from ui.widgets import controls, settings, show, uploads

COLORS = (*range(2, 11), 12, 14, 16, 20, 24, 28, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256)
PHOTO_HELP = "PNG, JPEG, WebP, GIF, BMP or TIFF."
TABS = {"palette": "The palette", "close": "Close-up", "space": "Colour space", "bytes": "Size and quality"}

with page(
    "Image compression", "K-means groups a photo's colours, and each pixel keeps only its group's number."
) as frame:
    top, panel, stage = frame.split()
    with top:
        n_colors = int(controls.within("colours", 16, 2, 256))
        controls.ladder(
            "Colours", "colours", n_colors, COLORS, help="The size of the palette: the K of K-means."
        )
    with panel:
        name = controls.select("Photo", "photo", PHOTOS | {UPLOAD: "My picture"})
        own = uploads.uploader("Upload a picture", "photo", PHOTO_HELP, photos.pixels, setting="photo")
        download = st.container()
        with st.expander("More"), controls.row():
            exactly = controls.bound("exactly", n_colors, lambda new: {"colours": new})
            st.number_input("Colours, exactly", 2, 256, n_colors, **exactly)
            seed = settings.seed("palette")

    with stage:
        if name == UPLOAD and not own:
            uploads.ask_for("a picture", "a bundled photo")
            name = "china"
        file = own if name == UPLOAD else photos.bundled(name)
        photo, result = photos.photo(file), photos.compressed(file, n_colors, seed)
        with st.container(horizontal=True):
            st.metric(f"Colours, of {n_colors} asked", len(result.palette))
            st.metric("Indexed PNG", file_size(len(result.png)))
            st.metric("PSNR", views.quality(result.psnr), help=views.PSNR_HELP)
        before = photo.preview, f"Before: {count(photo.n_colors, 'colour')}"
        views.show_pair(
            "pair", photo, before, (result.preview, f"After: {count(len(result.palette), 'colour')}")
        )
        show.finding(views.finding(file, photo, result))
        st.caption(
            f"{photo.width:,} × {photo.height:,} pixels. {CREDITS.get(name, '')}"
            + when(
                photo.stride > 1,
                f" The screen shows one pixel in {photo.stride} each way; the download has them all.",
            )
            + when(photo.n_frames > 1, f" The file has {photo.n_frames} frames, and only the first is used.")
        )
    download.download_button(
        "Download the PNG",
        partial(bytes, result.png),  # A lambda would keep all of this run in memory until the next.
        f"{PurePath(file.name).stem}_{len(result.palette)}_colours.png",
        "image/png",
        key="download",
        on_click="ignore",
        icon=":material/download:",
        width="stretch",
    )

    tab, container = controls.tabs(TABS)
    with container:
        if tab == "palette":
            views.show_palette(result)
        elif tab == "close":
            views.show_close_up(file, photo, n_colors, seed)
        elif tab == "space":
            views.show_color_space(file, result)
        else:
            views.show_accounts(file, photo, result, n_colors, seed)
