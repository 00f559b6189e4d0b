import io

import numpy as np
import pytest
from PIL import Image, ImageDraw
from sklearn.datasets import load_sample_image

from data.pictures.encoding import jpeg
from ui.results import photos
from ui.results.files import File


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
    assert "squares of 3 × 3 are averaged" in visitor.text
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


def test_both_psnrs_of_a_logo_are_measured_on_white(visit, downloads):
    large = Image.new("RGBA", (1200, 1200))
    ImageDraw.Draw(large).ellipse((400, 400, 800, 800), (200, 30, 40, 255), (20, 40, 90, 255), 30)
    logo = large.reduce(4)
    visitor = visit("compression?colours=6&look=exact&tab=bytes").upload(
        "photo", "logo.png", png(np.array(logo))
    )
    result = Image.open(io.BytesIO(downloads["logo_6_colours.png"]())).convert("RGBA")
    white = Image.new("RGBA", logo.size, "white")
    before, after = (np.array(Image.alpha_composite(white, each), float)[..., :3] for each in (logo, result))
    expected = 10 * np.log10(255**2 / np.mean((before - after) ** 2))
    assert f" {expected:.1f} dB Full-colour" in visitor.text
    assert "no closer to the original" in visitor.text


def test_her_photo_is_there_when_she_returns_and_starts_on_the_best_look(visit):
    visitor = visit("compression")
    assert visitor.widget("button_group", "look").value == "exact"
    visitor.upload("photo", "mine.png", png(np.zeros((30, 50, 3), np.uint8))).go("knn").go("compression")
    assert "50 × 30 pixels" in visitor.text
    assert (visitor.link["photo"], visitor.widget("button_group", "look").value) == ("upload", "best")


def test_a_download_larger_than_the_upload_is_called_that_first(visit):
    Image.fromarray(load_sample_image("china.jpg")).save(file := io.BytesIO(), "JPEG", quality=20)
    text = visit("compression").upload("photo", "small.jpg", file.getvalue()).text
    assert text.index("The download is larger than the source file") < text.index("stand in for")


def test_the_close_up_gives_the_bytes_of_both_ways(visit, downloads):
    captions = [
        image.caption for each in visit("compression?tab=close").app.image for image in each.proto.imgs
    ]
    for look, title in (("exact", "Plain K-means"), ("best", "Best look")):
        visit(f"compression?look={look}")
        assert f"{title}: {len(downloads['china_16_colours.png']()) / 1000:.1f} kB" in captions


def test_thin_lines_are_averaged_in_both_previews():
    grid = np.full((2000, 3000, 3), 255, np.uint8)
    grid[1::30] = 0
    file = File.of("grid.png", png(grid))
    for preview in (photos.photo(file).preview, photos.compressed(photos.Job(file, 2, 0, "best")).preview):
        assert np.array(Image.open(io.BytesIO(preview)))[:2, 0, 0].tolist() == [170, 255]


def test_the_sizes_of_a_large_picture_are_estimated_closely():
    large = Image.fromarray(load_sample_image("china.jpg")).resize((1920, 1281), Image.Resampling.LANCZOS)
    file = File.of("large.png", png(np.array(large)))
    full, lossy = photos.rivals(file)
    assert full.n_bytes == pytest.approx(len(file.content), rel=0.1)
    assert lossy.n_bytes == pytest.approx(len(jpeg(np.array(large))), rel=0.1)
