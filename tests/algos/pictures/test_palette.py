import io
import math
import tracemalloc

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.distance import cdist
from sklearn.datasets import load_sample_image

from algos import InputError, quantize
from algos.fast.dithering import BAND
from algos.pictures.colors import count_colors, from_oklab, psnr, to_oklab

CHINA = load_sample_image("china.jpg")


def noise(*shape, seed=0):
    return np.random.default_rng(seed).integers(0, 256, shape, np.uint8)


def with_alpha(alpha):
    return np.dstack([CHINA, np.broadcast_to(alpha, CHINA.shape[:2]).astype(np.uint8)])


def test_textbook_figures_for_china():
    result = quantize(CHINA, 64)
    assert (count_colors(CHINA), len(result.palette)) == (96_615, 64)
    assert 10 * math.log10(255**2 / np.mean((CHINA - result.pixels().astype(float)) ** 2)) >= 32.2
    image, file = Image.fromarray(result.indices), io.BytesIO()
    image.putpalette(result.palette.tobytes())
    image.save(file, "PNG", optimize=True)
    assert file.tell() == pytest.approx(95_000, rel=0.15)


@pytest.mark.parametrize("n_colors", [1, 2, 17, 256])
@pytest.mark.parametrize(
    "picture",
    [CHINA[::3, ::3], noise(70, 53, 3), noise(40, 41, 4).clip(1, 254), noise(90, 30, 1), noise(1, 999, 3)],
)
def test_the_record_is_consistent_and_each_pixel_has_its_nearest_entry(picture, n_colors):
    result = quantize(picture, n_colors)
    assert result.palette.dtype == result.indices.dtype == np.uint8
    assert 0.95 * n_colors <= len(np.unique(result.palette, axis=0)) == len(result.palette) <= n_colors
    squares = cdist(picture.reshape(-1, picture.shape[2]), result.palette, "sqeuclidean")
    np.testing.assert_array_equal(result.indices.ravel(), squares.argmin(axis=1))
    np.testing.assert_array_equal(result.counts, np.bincount(result.indices.ravel()))
    np.testing.assert_array_equal(result.pixels(), result.palette[result.indices])
    assert result.counts.all()
    assert result.psnr == psnr(picture, result.pixels())


def test_an_entry_that_no_pixel_takes_is_dropped(monkeypatch):
    centers = np.array([[0.0, 0, 0, 255], [0, 99, 0, 255], [9, 9, 200, 255]])
    monkeypatch.setattr("algos.pictures.palette.cluster_colors", lambda *_: centers)
    result = quantize([[[0, 0, 0], [0, 0, 1], [0, 0, 199], [0, 0, 200]]], 3)
    assert (result.indices.tolist(), result.counts.tolist()) == ([[0, 0, 1, 1]], [2, 2])


def test_one_colour_is_the_mean():
    assert quantize([[[0, 10, 20], [0, 10, 20], [30, 40, 80]]], 1).palette.tolist() == [[10, 20, 40]]


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize(("colors", "asked"), [(2, 16), (16, 16), (256, 256)])
@pytest.mark.parametrize("look", ["exact", "best"])
def test_few_colours_come_back_unchanged_however_close(channels, colors, asked, look):
    palette = np.full((colors, channels), 255, np.uint8)
    palette[:, -1] = np.arange(colors)
    picture = palette[noise(90, 70) // (256 // colors)]
    result = quantize(picture, asked, look=look)
    np.testing.assert_array_equal(result.pixels(), picture)
    assert (len(result.palette), result.psnr) == (colors, math.inf)


@pytest.mark.parametrize("side", [7, 21, 42])
@pytest.mark.parametrize("asked", [16, 256])
def test_a_low_contrast_picture_gets_the_colours_asked(side, asked):
    cube = 100 + np.indices((side, side, side)).T.reshape(side, -1, 3)
    assert len(quantize(cube, asked).palette) >= 0.98 * asked


def test_a_grey_photo_gets_the_colours_asked():
    assert len(quantize(CHINA[..., [1, 1, 1]], 200).palette) == 200
    assert quantize(CHINA[..., 1], 64).palette.shape == (64, 1)


def test_hidden_colours_take_one_entry_and_make_no_difference():
    picture = with_alpha(np.arange(640) // 320 * 255)
    other = picture.copy()
    other[:, :320, :3] = 9
    result = quantize(picture, 16)
    assert sorted(result.palette[:, 3]) == [0] + [255] * 15
    np.testing.assert_array_equal(result.pixels()[..., 3], picture[..., 3])
    np.testing.assert_array_equal(result.pixels(), quantize(other, 16).pixels())
    assert count_colors(picture) == count_colors(CHINA[:, 320:]) + 1
    assert psnr(picture, other) == math.inf


@pytest.mark.parametrize("n_colors", [2, 3, 8, 256])
@pytest.mark.parametrize("ground", [0, 1, 254, 255, np.arange(640) % 254 + 1])
@pytest.mark.parametrize("look", ["exact", "best"])
def test_even_a_single_pixel_stays_hidden_or_opaque(ground, n_colors, look):
    picture = with_alpha(ground)
    picture[5, 5, 3], picture[6, 6, 3], picture[7, 7, 3] = 0, 255, 128
    before, after = picture[..., 3], quantize(picture, n_colors, look=look).pixels()[..., 3]
    assert (after[before == 0] == 0).all()
    assert (after[before == 255] == 255).all()
    assert n_colors == 2 or (after[before > (0 if look == "exact" else 127)] > 0).all()


def test_oklab_has_its_published_values_and_goes_back():
    red_and_white = to_oklab(np.uint8([[255, 0, 0], [255, 255, 255]]))
    assert red_and_white == pytest.approx(np.array([[0.628, 0.2249, 0.1258], [1, 0, 0]]), abs=1e-3)
    colors = noise(500, 3)
    np.testing.assert_array_equal(np.rint(from_oklab(to_oklab(colors).astype(float))), colors)


@pytest.mark.parametrize(
    "picture", [CHINA, CHINA[..., :1], with_alpha(np.arange(640) % 256), noise(1, 999, 3)]
)
def test_the_best_look_gives_a_consistent_record(picture):
    result = quantize(picture, 16, look="best")
    assert 15 <= len(np.unique(result.palette, axis=0)) == len(result.palette) <= 16
    np.testing.assert_array_equal(result.counts, np.bincount(result.indices.ravel()))
    assert result.psnr == psnr(picture, result.pixels())


def test_dithering_keeps_a_gradient_smooth_and_leaves_no_seam():
    ramp = np.broadcast_to(np.linspace(60, 200, 640).astype(np.uint8), (320, 640))

    def misses(look):
        return quantize(ramp, 4, look=look).pixels()[:, 100:540, 0] - ramp[:, 100:540].astype(float)

    assert np.abs(misses("best").mean(axis=0)).mean() < np.abs(misses("exact").mean(axis=0)).mean() / 3
    grain = np.abs(np.diff(misses("best"))).mean(axis=1)
    assert grain[BAND::BAND].mean() == pytest.approx(grain[8:].mean(), rel=0.15)


def test_the_seed_decides():
    first, again, other = (quantize(CHINA, 32, seed=seed).palette for seed in (1, 1, 2))
    np.testing.assert_array_equal(first, again)
    assert not np.array_equal(first, other)


def test_count_colors_agrees_with_numpy():
    picture = noise(300, 200, 4) // 51 * 51
    visible = picture[picture[..., 3] > 0]
    assert count_colors(picture) == len(np.unique(visible, axis=0)) + 1


def test_psnr_solved_by_hand():
    assert psnr([[0, 0]], [[255, 0]]) == pytest.approx(10 * math.log10(2))
    assert psnr([[[0, 0, 0, 255], [1, 2, 3, 0]]], [[[255, 0, 0, 255], [9, 9, 9, 0]]]) == pytest.approx(
        4.7712125
    )
    assert psnr([[[1, 2, 3, 0]]], [[[9, 9, 9, 255]]]) == pytest.approx(4.7712125)
    assert psnr(CHINA, with_alpha(255)) == math.inf


def test_a_read_only_picture_is_never_copied_whole():
    picture = np.tile(CHINA, (5, 5, 1))
    picture.flags.writeable = False
    quantize(CHINA, 16)  # Compiling takes memory too.
    tracemalloc.start()
    quantize(picture, 16), psnr(picture, picture[::-1])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < picture.nbytes


@pytest.mark.parametrize(
    ("picture", "n_colors", "message"),
    [
        (CHINA, 0, "n_colors"),
        (CHINA, 257, "257"),
        (CHINA / 255, 4, "float64"),
        (CHINA[:0], 4, "shape"),
        (noise(4, 4, 5), 4, "shape"),
        (noise(9), 4, "shape"),
        ([[1, 2], [3]], 4, "equal length"),
        ([[0, 256]], 4, "256"),
    ],
)
def test_bad_arguments(picture, n_colors, message):
    with pytest.raises(InputError, match=message):
        quantize(picture, n_colors)


def test_psnr_needs_equal_sizes():
    with pytest.raises(InputError, match="same size"):
        psnr(CHINA, CHINA[1:])


def test_the_best_look_lets_a_soft_edge_fade_out():
    fade = np.clip(np.arange(640) - 100, 0, 255)
    alpha = quantize(with_alpha(fade), 16, look="best").pixels()[..., 3]
    assert (alpha[:, fade == 0] == 0).all() and (alpha[:, fade == 255] == 255).all()
    in_bands = (alpha.mean(axis=0) - fade).reshape(-1, 8).mean(axis=1)
    assert np.abs(in_bands).max() < 8
