import random

import pytest

from algos import InputError
from data.pictures import strokes
from data.sets import typed


def test_any_cells_survive_the_link():
    rng = random.Random(0)
    for _ in range(200):
        rows = [
            ["".join(rng.choices("a_~%5F7E&é", k=rng.randint(place == 0, 5))) for place in range(3)]
            for _ in range(3)
        ]
        assert typed.decode(typed.encode(rows), 3) == rows


def test_a_paste_with_a_header_and_decimal_commas():
    data, unfinished = typed.to_dataset(
        typed.decode("weight_size_fruit~1,5_2_pear~2,25_3_Fig~4", 3), labelled=True
    )
    assert (data.features, data.classes, unfinished) == (("weight", "size"), ("Fig", "pear"), 1)
    assert data.points.tolist() == [[1.5, 2], [2.25, 3]]
    assert not data.mixed_units


def test_random_points_are_read_as_typed():
    rng = random.Random(1)
    for _ in range(100):
        points = [
            [round(rng.uniform(-9, 9), rng.randint(0, 3)) for _ in "xy"] for _ in range(rng.randint(1, 6))
        ]
        rows = [[f"{x:g}", f"{y:g}", rng.choice(["A", "b c", "+", "1", "total", "-1"])] for x, y in points]
        assert typed.to_dataset(rows, labelled=True)[0].points.tolist() == points


@pytest.mark.parametrize("text", ["", "1_2", "x_y_z"])
def test_no_finished_point_is_refused(text):
    with pytest.raises(InputError, match="at least one point"):
        typed.to_dataset(typed.decode(text, 3), labelled=True)


def test_a_comma_that_could_part_thousands_is_not_guessed():
    with pytest.raises(InputError, match=r"40920 or 40\.920"):
        typed.to_points([["40,920"]], 1)


def test_a_block_pasted_into_one_cell_is_laid_out():
    rows = typed.spread([["1\t2\tA\r\n3\t4\tB", "", ""], ["5", "6", "C"]])
    assert typed.decode(typed.encode(rows), 3) == [["1", "2", "A"], ["3", "4", "B"], ["5", "6", "C"]]


def test_strokes_become_ink_with_x_across():
    ink = strokes.draw("1080f080.nonsense")
    assert ink[0x80, 0x10:0xF0].all()
    assert not ink[:0x70].any()
    assert strokes.draw("nonsense") is None
