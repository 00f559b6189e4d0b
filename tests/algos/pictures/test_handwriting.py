import numpy as np
import pytest
from PIL import Image, ImageDraw
from sklearn.datasets import load_digits
from sklearn.model_selection import train_test_split

from algos import InputError, classify, digit_features
from algos.pictures.handwriting import shrink_digits, tidy_digits

BUNDLED = load_digits()
# Each digit as the corners of one stroke, with x from 0 to 6 and y from 0 to 10.
STROKES = {
    0: [3, 0, 1, 1, 0, 4, 0, 7, 1, 9, 3, 10, 5, 9, 6, 6, 6, 3, 5, 1, 3, 0],
    1: [3, 0, 3, 10],
    2: [0, 2, 2, 0, 4, 0, 5, 2, 4, 5, 0, 10, 6, 10],
    3: [0, 1, 3, 0, 5, 2, 2, 5, 5, 6, 6, 8, 3, 10, 0, 9],
    4: [1, 0, 0, 6, 6, 6, 5, 6, 5, 1, 5, 10],
    5: [6, 0, 1, 0, 1, 4, 4, 4, 6, 7, 4, 10, 0, 9],
    6: [4, 0, 1, 3, 0, 7, 2, 10, 5, 9, 6, 7, 4, 5, 0, 7],
    7: [0, 0, 6, 0, 2, 10],
    8: [3, 0, 0, 2, 6, 8, 3, 10, 0, 8, 6, 2, 3, 0],
    9: [6, 2, 3, 0, 0, 2, 2, 5, 6, 3, 6, 2, 6, 7, 4, 10, 1, 10],
}


@pytest.fixture(scope="module")
def features():
    return digit_features(BUNDLED.images)


def read(features, images):
    return classify(features, BUNDLED.target, digit_features(images), 3).labels


def drawn(stroke, pad, height, pen):
    image = Image.new("L", (pad, pad))
    ImageDraw.Draw(image).line([12 + value * height / 10 for value in stroke], 255, pen, "curve")
    return np.asarray(image)


def test_other_peoples_handwriting(reference, features):
    sample = np.load(reference / "handwriting.npz")
    assert (read(features, sample["images"]) == sample["labels"]).mean() >= 0.9


@pytest.mark.parametrize("seed", range(3))
def test_no_worse_than_raw_pixels(features, seed):
    labels = BUNDLED.target
    train, test = train_test_split(range(len(labels)), test_size=0.3, stratify=labels, random_state=seed)
    ours, raw = (classify(x[train], labels[train], x[test], 3).labels for x in (features, BUNDLED.data))
    assert (ours == labels[test]).sum() >= (raw == labels[test]).sum()


@pytest.mark.parametrize(
    ("pad", "height", "pen"), [(280, 250, 2), (280, 250, 12), (280, 40, 2), (112, 80, 10)]
)
def test_thin_small_and_off_centre_drawings(features, pad, height, pen):
    images = [drawn(stroke, pad, height, pen) for stroke in STROKES.values()]
    assert read(features, images).tolist() == list(STROKES)


def test_value_range_place_and_company_make_no_difference(features):
    moved = np.pad(BUNDLED.images[70:73], ((0, 0), (30, 2), (1, 9))) * 1e-3 - 5
    np.testing.assert_allclose(digit_features(moved), features[70:73], atol=1e-3)


@pytest.mark.filterwarnings("error")
def test_blank_and_tiny_images():
    assert not digit_features(np.full((2, 9, 5), 7)).any()
    assert not digit_features([[[1]]]).any()
    assert np.linalg.norm(digit_features([[[0, 1, 0]]])) == pytest.approx(1)


def test_tidy_digits_are_centred_and_upright():
    (tidy,) = tidy_digits([drawn([3, 0, 0, 10], 280, 100, 6)])
    assert (tidy.shape, tidy.min(), tidy.max()) == ((24, 24), pytest.approx(0, abs=1e-9), 1)
    np.testing.assert_allclose((tidy @ np.arange(24) / tidy.sum(axis=1).clip(1e-9))[5:-5], 11.5, atol=1)


def test_shrinking_averages_areas():
    image = [[8, 0, 0], [0, 8, 0], [0, 0, 0]]
    np.testing.assert_allclose(shrink_digits([image], 2), np.array([[[5, 1], [1, 1]]]) / 9)


@pytest.mark.parametrize("images", [np.zeros((8, 8)), np.zeros((0, 8, 8)), [[[np.nan]]], "seven"])
def test_bad_images(images):
    with pytest.raises(InputError, match="images"):
        digit_features(images)
