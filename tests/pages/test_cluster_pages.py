import io

import numpy as np
import pytest
from PIL import Image


@pytest.mark.parametrize(
    ("k", "inertia"), [(1, "15,767.55"), (2, "3,735.41"), (3, "1,903.45"), (4, "908.39")]
)
def test_the_steps_end_at_the_textbook_inertia(visit, k, inertia):
    assert f"with inertia {inertia}:" in visit(f"kmeans?clusters={k}").text


def test_an_undefined_silhouette_is_said_in_words(visit):
    for link in ("clusters=1", "data=typed&clusters=6"):
        assert "The silhouette is undefined" in visit(f"kmeans?{link}").text


def test_homework_with_given_centres(visit):
    link = "kmeans?data=typed&pts=0~1~2&clusters=2&start=own&centres=1~100&tab=working"
    assert "1 (0, 0) 1 100 ● cluster 1" in visit(f"{link}&step=1").text
    assert "Cluster 2 was empty, so its centre moves" in visit(f"{link}&step=2").text
    assert "with inertia 0.5:" in visit(link).text


def test_k_stays_within_the_distinct_points(visit):
    visitor = visit("kmeans?data=typed&pts=0~0~1~1&clusters=3")
    assert visitor.app.slider(key="clusters").value == 2
    assert "With 2 distinct points, K stops at 2" in visitor.text


@pytest.mark.parametrize("gen", range(4))
def test_noise_gets_no_confident_k(visit, gen):
    text = visit(f"kmeans?data=uniform&gen={gen}").text
    assert "No clear clusters" in text
    assert "suggests" not in text


@pytest.mark.parametrize(("shape", "k"), [("moons", 2), ("rings", 2), ("stretched", 3), ("uneven", 3)])
def test_kmeans_does_fail_on_the_shapes_that_say_so(visit, shape, k):
    text = visit(f"kmeans?data={shape}&clusters={k}&tab=clusters").text
    assert float(text.split("the clusters place ")[1].split("%")[0]) < 80


def test_stepping_goes_into_the_link_and_another_k_takes_it_out(visit):
    visitor = visit("kmeans?step=2")
    assert "Iteration 2, assign" in visitor.press("Next").text
    assert visitor.link == {"step": "3"}
    assert visitor.set("slider", "clusters", 3).link == {"clusters": "3"}


def png(pixels):
    Image.fromarray(pixels).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_the_download_is_the_png_that_the_page_accounts_for(visit, downloads):
    text = visit("compression?colours=64&tab=bytes").text
    content = downloads["china_64_colours.png"]()
    picture = Image.open(io.BytesIO(content))
    assert (picture.mode, picture.size, len(picture.getcolors())) == ("P", (640, 427), 64)
    assert f"Indexed PNG, 64 colours {len(content):,} " in text


def test_a_logo_comes_back_unchanged_and_transparent(visit, downloads):
    logo = np.zeros((40, 3000, 4), np.uint8)
    logo[10:30, 101:900] = (200, 30, 40, 255)
    visitor = visit("compression").upload("photo", "logo.png", png(logo))
    assert "only 2 colours, so it comes back unchanged" in visitor.text
    assert "one pixel in 3 each way" in visitor.text
    result = Image.open(io.BytesIO(downloads["logo_2_colours.png"]()))
    np.testing.assert_array_equal(result.convert("RGBA"), logo)


def test_a_wrong_kind_of_file_is_refused_in_words(visit):
    assert "PNG" in visit("compression").upload("photo", "notes.png", b"not a picture").errors


def test_every_reference_picture_works_on_every_tab(visit, reference):
    visitor = visit("compression")
    for path in sorted((reference / "images").glob("[bfitp]*")):
        visitor.upload("photo", path.name, path.read_bytes())
        for tab in ("close", "space", "bytes"):
            assert not visitor.go(f"compression?photo=upload&tab={tab}").errors
        assert ("only the first is used" in visitor.text) == (path.suffix == ".gif")
