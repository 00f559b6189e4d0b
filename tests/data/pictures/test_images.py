import io

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps
from pillow_heif import register_heif_opener

from algos import InputError
from data import read_image
from data.pictures.encoding import flatten, full_png, indexed_png, jpeg
from data.pictures.images import count_frames

NOISE = np.random.default_rng(0).integers(256, size=(6, 9, 3), dtype=np.uint8)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def saved(image, kind="PNG", **options):
    image = image if isinstance(image, Image.Image) else Image.fromarray(image)
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.fixture(autouse=True)
def several_strips(monkeypatch):
    monkeypatch.setattr("data.pictures.images.STRIP_PIXELS", 40)


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF", "BMP", "TIFF"])
def test_lossless_formats(kind):
    pixels = read_image(saved(NOISE, kind, lossless=True))
    np.testing.assert_array_equal(pixels, NOISE)
    assert (pixels.dtype, pixels.flags.c_contiguous, pixels.flags.writeable) == (np.uint8, True, True)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "TIFF", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_orientation(kind, orientation):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    content = saved(NOISE, kind, exif=exif)
    pixels = read_image(content)
    assert pixels.shape == ((9, 6, 3) if orientation > 4 else (6, 9, 3))
    np.testing.assert_array_equal(pixels, ImageOps.exif_transpose(Image.open(io.BytesIO(content))))


@pytest.mark.parametrize("kind", ["HEIF", "AVIF"])
def test_a_phone_photo_is_read_upright(kind):
    register_heif_opener()
    stored, exif = np.zeros((64, 96, 3), np.uint8), Image.Exif()
    stored[:32], exif[ExifTags.Base.Orientation] = (200, 40, 40), 6
    content = saved(stored, kind, exif=exif.tobytes(), quality=95)
    assert np.abs(read_image(content) - np.rot90(stored, -1).astype(int)).mean() < 4
    with pytest.raises(InputError, match="damaged"):
        read_image(content[:-60])


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_malformed_exif_does_not_spoil_whole_pixels(kind):
    exif, rng = Image.Exif(), np.random.default_rng(0)
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "maker", ExifTags.Base.XResolution: 72})
    expected = np.sort(read_image(saved(NOISE, kind)), axis=None)
    for _ in range(150):
        broken = np.frombuffer(exif.tobytes(), np.uint8)[: rng.integers(8, 99)].copy()
        broken[rng.integers(6, len(broken), 2)] = rng.choice([0, 1, 2, 5, 7, 12, 255], 2)
        pixels = read_image(saved(NOISE, kind, exif=broken.tobytes()))
        np.testing.assert_array_equal(np.sort(pixels, axis=None), expected)


@pytest.mark.parametrize(
    ("values", "kind"),
    [
        (np.uint16([[0, 1000, 30000, 65535]]), "PNG"),
        (np.array([[0, 1000, 30000, 65535]], ">u2"), "TIFF"),
        (np.float32([[np.nan, 0.015, 0.458, 1]]), "TIFF"),
    ],
)
def test_deep_greys_are_scaled(values, kind):
    assert read_image(saved(values, kind))[0].tolist() == [[grey] * 3 for grey in (0, 4, 117, 255)]


@pytest.mark.parametrize(
    ("image", "key"),
    [
        (np.uint8([[[1, 2, 3], [9, 9, 9]]]), (1, 2, 3)),
        (np.uint8([[7, 9]]), 7),
        (np.uint16([[1000, 1001]]), 1000),
        (Image.fromarray(np.uint8([[0, 9]])).convert("P"), 0),
    ],
)
def test_colour_keys(image, key):
    assert read_image(saved(image, transparency=key))[0, :, 3].tolist() == [0, 255]


def test_an_alpha_channel_that_hides_nothing_is_dropped():
    assert read_image(saved(Image.fromarray(NOISE).convert("RGBA"))).shape == (6, 9, 3)


def test_colour_profiles():
    # Swapping two tag names gives a profile in which the red channel shows as blue.
    swapped = SRGB.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    clear = np.dstack([NOISE, NOISE[:, :, 0]])
    np.testing.assert_allclose(
        read_image(saved(clear, icc_profile=swapped)), clear[:, :, [2, 1, 0, 3]], atol=1
    )
    for profile in (SRGB, b"broken"):
        np.testing.assert_array_equal(read_image(saved(NOISE, icc_profile=profile)), NOISE)


def test_frames():
    more = {"save_all": True, "append_images": [Image.fromarray(255 - NOISE)]}
    assert [count_frames(saved(NOISE, kind, **more)) for kind in ("GIF", "TIFF", "MPO")] == [2, 2, 1]
    assert count_frames(saved(NOISE, "BMP")) == 1
    np.testing.assert_array_equal(read_image(saved(NOISE, "GIF", **more)), NOISE)


def test_public_pictures(reference, monkeypatch):
    monkeypatch.undo()
    paths = [path for path in (reference / "images").iterdir() if path.suffix != ".txt"]
    read = {path.stem: read_image(path.read_bytes()).astype(int) for path in paths}
    clear = {name for name, pixels in read.items() if pixels.shape[2] == 4 and pixels[:, :, 3].min() == 0}
    assert clear == {"basi6a08", "basn4a08", "basn6a08", "tbbn3p08", "tbrn2c08", "transparent"}
    assert np.abs(read["Landscape_1"] - read["Landscape_6"]).mean() < 5
    assert np.abs(read["pil_sample_cmyk"] - read["pil_sample_rgb"]).mean() < 5
    np.testing.assert_array_equal(read["basi0g08"], read["basn0g08"])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"x,y\n1,2\n", "no PNG"),
        (lambda: saved(NOISE, "PPM"), "no PNG"),
        (lambda: saved(NOISE)[:100], "cut off"),
        (lambda: saved(NOISE, "JPEG")[:-20], "cut off"),
        (lambda: saved(Image.new("1", (8000, 6251))), "50 megapixels.*8,000 × 6,251"),
        (lambda: saved(Image.new("1", (14000, 14000))), "50 megapixels"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(InputError, match=cause):
        read_image(make())


@pytest.mark.parametrize(("n_colors", "bits"), [(1, 1), (2, 1), (3, 2), (16, 4), (17, 8), (256, 8)])
@pytest.mark.parametrize("channels", [3, 4])
def test_indexed_png(n_colors, bits, channels):
    random = np.random.default_rng(0)
    palette = random.integers(255, size=(n_colors, channels), dtype=np.uint8)
    indices = random.integers(n_colors, size=(6, 9))
    content = indexed_png(palette, indices)
    assert tuple(content[24:26]) == (bits, 3)  # the header's bit depth, and its code for a palette
    assert set(Image.open(io.BytesIO(content)).info) <= {"transparency"}
    np.testing.assert_array_equal(read_image(content), palette[indices])


def test_a_transparent_picture_in_full_colour():
    pixels = np.repeat(np.uint8([[[10, 20, 30, 255], [0, 0, 0, 0], [0, 0, 0, 51]]]), 32, axis=1)
    np.testing.assert_array_equal(read_image(full_png(pixels)), pixels)
    assert flatten(pixels)[0, ::32].tolist() == [[10, 20, 30], [255] * 3, [204] * 3]
    np.testing.assert_allclose(read_image(jpeg(pixels)), flatten(pixels), atol=4)


def test_a_picture_too_long_for_jpeg():
    with pytest.raises(InputError, match="65,500"):
        jpeg(np.zeros((1, 70_000, 3), np.uint8))
