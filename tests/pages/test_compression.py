import io

import numpy as np
from PIL import Image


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
