from functools import partial
from pathlib import PurePath

import streamlit as st

from algos.clusters.kmeans import lloyd
from algos.pictures.palette import cluster_colors, cluster_in_oklab, quantize
from algos.words import count
from data.pictures.images import KINDS
from data.pictures.photos import CREDITS, PHOTOS
from data.sets.registry import UPLOAD
from ui.frame import link
from ui.frame.page import page
from ui.results import photos
from ui.text import file_size
from ui.views.compression import pictures as views
from ui.views.compression.accounts import show_accounts
from ui.widgets import code, controls, settings, show, uploads

COLORS = (*range(2, 11), 12, 14, 16, 20, 24, 28, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256)
PHOTO_HELP = f"{KINDS}."
TABS = {
    "palette": "The palette",
    "close": "Close-up",
    "space": "Colour space",
    "bytes": "Size and quality",
    "code": "Code",
}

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
        if uploads.held("photo") and not link.get("photo"):
            link.add(photo=UPLOAD)
        name = controls.select("Photo", "photo", PHOTOS | {UPLOAD: "My picture"})
        usual = "best" if name == UPLOAD else "exact"
        look = controls.switch("Palette", "look", views.LOOKS, usual, help=views.LOOKS_HELP)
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
        file = own if own and name == UPLOAD else photos.bundled(name)
        job = photos.Job(file, n_colors, seed, look)
        photo, result = photos.photo(file), photos.compressed(job)
        with st.container(horizontal=True):
            st.metric(f"Colours, of {n_colors} asked", len(result.palette))
            st.metric("Indexed PNG", file_size(len(result.png)))
            st.metric("PSNR", views.quality(result.psnr), help=views.PSNR_HELP)
        before = photo.preview, f"Before: {count(photo.n_colors, 'colour')}"
        after = result.preview, f"After: {count(len(result.palette), 'colour')}"
        views.show_side_by_side("pair", photo, before, after)
        show.finding(views.finding(file, photo, result))
        st.caption(views.about(photo, CREDITS.get(name, "")))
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
            views.show_close_up(job, photo, result)
        elif tab == "space":
            views.show_color_space(file, result)
        elif tab == "bytes":
            show_accounts(job, photo, result)
        else:
            code.show_source(quantize, cluster_in_oklab, cluster_colors, lloyd)
