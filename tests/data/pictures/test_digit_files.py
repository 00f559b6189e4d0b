import io
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageDraw

from algos import InputError, classify, digit_features
from data import read_digits
from data.pictures.digit_files import read_digit

BITMAP = np.tri(32, dtype=np.uint8)
TEXT = "".join("".join(map(str, row)) + "\r\n" for row in BITMAP)
ACROSS = np.linspace(0, 1, 400) * np.ones((300, 1))


def zipped(files):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return file.getvalue()


def seven(size):
    image = Image.new("L", (400, 300))
    corners = np.array([(0, 0), (0.6, 0), (0.2, 1)]) * size + (200, 40)
    ImageDraw.Draw(image).line(corners.ravel().tolist(), 255, size // 12)
    return np.asarray(image) / 255


def photo(values, noise=0.02):
    values = values + np.random.default_rng(0).normal(0, noise, values.shape)
    Image.fromarray(np.uint8(values.clip(0, 1) * 255)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


@pytest.mark.parametrize(("k", "errors"), [(1, 13), (3, 12), (5, 17)])
def test_the_books_error_counts(reference, k, errors):
    digits = read_digits((reference / "book/digits.zip").read_bytes())
    train, test = digits.train_images.reshape(1934, 1024), digits.test_images.reshape(946, 1024)
    assert (classify(train, digits.train_labels, test, k).labels != digits.test_labels).sum() == errors


def test_an_archive_zipped_inside_a_folder_on_a_mac():
    names = [
        "trainingDigits/7_2.txt",
        "trainingDigits/7_10.txt",
        "trainingDigits/3_0.txt",
        "testDigits/1_0.txt",
    ]
    litter = {f"__MACOSX/my digits/{name.replace('/', '/._')}": "\0" for name in names} | {".DS_Store": "\0"}
    digits = read_digits(zipped({f"my digits/{name}": TEXT for name in names} | litter))
    assert digits.train_names == ("3_0.txt", "7_10.txt", "7_2.txt")
    assert (digits.train_labels.tolist(), digits.test_labels.tolist()) == ([3, 7, 7], [1])
    np.testing.assert_array_equal(digits.test_images, [BITMAP], strict=True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (TEXT.encode(), "cannot be unpacked"),
        (zipped({"trainingDigits/1_0.txt": TEXT})[:-30], "cut off"),
        (zipped({"trainingDigits/1_0.txt": TEXT}), "folder testDigits"),
        (zipped({"trainingDigits/1_0.txt": TEXT[:-40]}), "trainingDigits/1_0.txt does not"),
        (zipped({"trainingDigits/1_0.txt": TEXT.replace("1", "2")}), "each 0 or 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(content, cause):
    with pytest.raises(InputError, match=cause):
        read_digits(content)


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_one_bitmap(encoding):
    np.testing.assert_array_equal(read_digit(TEXT.encode(encoding), "7_1.TXT"), BITMAP)


SCENES = {
    "uneven light": lambda ink: (0.4 + 0.5 * ACROSS) * (1 - 0.7 * ink),
    "shadow": lambda ink: np.where(ACROSS > 0.55, 0.45, 0.9) * (1 - 0.7 * ink),
    "desk": lambda ink: np.where(ACROSS < 0.05, 0.1, 0.8) * (1 - 0.7 * ink),
    "chalk": lambda ink: 0.1 + 0.2 * ACROSS + 0.6 * ink,
    "white on transparent": lambda ink: np.dstack([np.ones((*ink.shape, 3)), ink]),
}


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("size", [40, 220])
def test_a_photo_gives_the_ink_alone(scene, size):
    ink = read_digit(photo(SCENES[scene](seven(size))), "photo.png")
    assert (ink.min(), ink.max(), max(ink.shape) <= 128) == (0, 1, True)
    assert np.vdot(digit_features([ink]), digit_features([seven(size)])) > 0.95


@pytest.mark.parametrize("scene", SCENES)
def test_a_photo_without_ink(scene):
    with pytest.raises(InputError, match="No ink"):
        read_digit(photo(SCENES[scene](0 * ACROSS)), "photo.png")


def test_a_bitmap_without_ink():
    with pytest.raises(InputError, match="No ink"):
        read_digit(TEXT.replace("1", "0").encode(), "0_0.txt")
