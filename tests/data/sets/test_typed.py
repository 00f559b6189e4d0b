import random

import numpy as np
import pytest

from algos import InputError
from data.pictures import strokes
from data.sets import clicks, lines, typed
from data.sets.parts import guess_parts, lay_out

BOTH = ("classes", "regression")


def read(rows, tasks=BOTH, task=None):
    rows = lines.split(rows) if isinstance(rows, str) else rows
    typed.check_cells(rows)
    layout = lay_out(rows, guess_parts(rows, tasks))
    return typed.with_labels(typed.to_dataset(layout), layout, task)


def test_any_cells_survive_the_link_and_the_box():
    rng = random.Random(0)
    for _ in range(200):
        rows = [
            ["".join(rng.choices("a_~%5F7E&é,;(:", k=rng.randint(place == 2, 5))) for place in range(3)]
            for _ in range(3)
        ]
        assert lines.decode(lines.encode(rows)) == rows
        assert lines.split(lines.join(rows)) == rows


@pytest.mark.parametrize(
    ("text", "link"),
    [
        ("2,10\n2,5\n8,4", "2_10~2_5~8_4"),
        ("(2, 10)\n(2,5)\n[8 4]", "2_10~2_5~8_4"),
        ("1 2 A\n1,2,A\n1, 2, A\n1,2 A\n1,2, A\n1, 2 A\n1;2;A\n1\t2\tA\n1，2，A", "~".join(["1_2_A"] * 9)),
        ("(1,2) A\n(1, 2), A\n((1,2), A)\n(1, 2): A\n(1,2) -> A\n(1, 2, A)", "~".join(["1_2_A"] * 6)),
        ("(1, 2) -\n(1, 2) -1\n(−1, .5) +", "1_2_-~1_2_-1~−1_.5_+"),
        ("1,5 2,5 A\n1,5; 2,5; A\n1,5\t2,5\tA\n(1,5; 2,5) A\n1,5, 2,5, A", "~".join(["1,5_2,5_A"] * 5)),
        ("A1(2,10)\nA1 = (2, 10)\nA1: 2,10\nA1 2,10\nA1 2 10\nA1, 2, 10", "~".join(["A1_2_10"] * 6)),
        ("A1(2,10), A2(2,5), A3(8,4).", "A1_2_10~A2_2_5~A3_8_4"),
        ("{(2,3) (5,4), (9,6)}", "2_3~5_4~9_6"),
        ("(1,2) red, (3,4) blue", "1_2_red~3_4_blue"),
        ("1, 2, did not like\n1,2,class 1\n\n  3   4  ", "1_2_did not like~1_2_class 1~3_4"),
        ("weight (kg), area (m2), kind", "weight (kg)_area (m2)_kind"),
        ("P1 (red, small) yes", "P1_red_small_yes"),
        ("0, , B", "0__B"),
    ],
)
def test_what_students_type_and_paste(text, link):
    assert lines.encode(lines.split(text)) == link


def test_a_paste_with_a_header_and_decimal_commas():
    data = read("weight\tsize\tfruit\n1,5\t2\tpear\n2,25\t3\tFig\n4")
    assert (data.features, data.classes, data.rows.tolist()) == (("weight", "size"), ("Fig", "pear"), [0, 1])
    assert data.points.tolist() == [[1.5, 2], [2.25, 3]]
    assert not data.mixed_units


def test_random_points_are_read_as_typed():
    rng = random.Random(1)
    for _ in range(200):
        width, mark = rng.randint(2, 10), rng.choice([",", ", ", "; ", "\t"])
        points = [
            [round(rng.uniform(-9, 9), rng.randint(0, 3)) for _ in range(width)]
            for _ in range(rng.randint(1, 6))
        ]
        labels = ["A", "b c", "+", "1", "total", "-1"]
        text = "\n".join(mark.join([*map("{:g}".format, point), rng.choice(labels)]) for point in points)
        assert read(text).points.tolist() == points


def test_names_a_header_without_them_and_a_point_without_one():
    data = read("height weight\nAnn 1 2\n3 4\nBo 5 6")
    assert (data.features, data.points.tolist()) == (("height", "weight"), [[1, 2], [3, 4], [5, 6]])
    assert [data.name_of(row) for row in range(3)] == ["Ann", "row 2", "Bo"]
    assert read("id x y kind\n7 1 2 A\n9 3 4 B").row_names.tolist() == ["7", "9"]


def test_categories_stand_beside_numbers():
    data = read("age income buys\n<=30 2 no\n31-40 3 yes\n<=30 5 no")
    assert (data.levels, data.points[:, 0].tolist()) == ((("<=30", "31-40"), ()), [0, 1, 0])
    data = read("sunny hot no\nrainy mild yes\ncloudy cool yes")
    assert (data.categorical.tolist(), len(data.points), data.classes) == ([True, True], 3, ("no", "yes"))


@pytest.mark.parametrize("link", ["0__B~1__A", "0_B~1_A"])
def test_one_feature_gives_points_on_a_line(link):
    data = read(lines.decode(link))
    assert (data.points.tolist(), data.target.tolist()) == ([[0, 0], [1, 0]], [1, 0])


def test_a_last_column_of_numbers_is_a_label_only_where_one_is_wanted():
    assert read("1 2 3 0\n4 5 6 1").classes == ("0", "1")
    assert read("1 2 3 0\n4 5 6 1", ()).points.shape == (2, 4)
    assert read("1 2 0.5\n4 5 0.9", ["classes"]).points.shape == (2, 3)
    assert read("2,10\n2,5").target_name == ""


def test_labels_are_classes_as_written():
    assert read("1 1 AA\n2 2 Aa\n3 3 aa\n4 4 ?").classes == ("AA", "Aa", "aa")
    assert read("1 1 10\n2 2 9\n3 3 9.0").classes == ("9", "10")
    assert read("1 1 1\n2 2 2\n3 3 6+").classes == ("1", "2", "6+")
    assert read("1 1 10\n2 2 2O\n3 3 30", task="classes").classes == ("10", "2O", "30")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "at least one point"),
        ("x y z", "at least one point"),
        ("1/2, 3/4, A\n1, 2, B\n3, 4, A", "Under x, row 1 holds '1/2'"),
        ("1/2, 3/4, A", "Under x, row 1 holds '1/2'"),
        ("1 1 10\n2 2 2O\n3 3 30", "Under label, row 2 holds '2O'"),
        ("1 1 1.5\n2 2 two\n3 3 3.5", "Under label, row 2 holds 'two'"),
        ("1 2 A\n3 4 B 9\n5 6 A", "3, 4, B, 9 has 4 cells"),
        ("40,920; 3; A", r"40920 or 40\.920"),
        ("1 2 A\n" * 101, "may have 100 rows"),
        ("1 " * 11 + "A", "may have 10 features"),
        ("1e200 1 A", "1e200"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_the_largest_table_fits():
    values = np.random.default_rng(0).uniform(-999, 999, (100, 10)).round(6)
    text = "\n".join(f"P{n} {' '.join(map(str, row))} versicolor" for n, row in enumerate(values))
    assert read(text).points.tolist() == values.tolist()


def test_further_points_are_read_in_the_tables_terms():
    data = read("A1 2 red 0\nA2 3 blue 0", ())
    for row, point in [("A2", [3, 1, 0]), ("1,5; red", [1.5, 0, 0]), ("C (4, blue, 1)", [4, 1, 1])]:
        assert typed.to_point(lines.split(row)[0], data, range(3)).tolist() == point
    for row, message in [("1 green", "They have red and blue"), ("1 red 2 3", "4 values"), ("a red", "'a'")]:
        with pytest.raises(InputError, match=message):
            typed.to_point(row.split(), data, range(3))


def test_strokes_become_ink_with_x_across():
    ink = strokes.draw("1080f080.nonsense")
    assert ink[0x80, 0x10:0xF0].all()
    assert not ink[:0x70].any()
    assert strokes.draw("nonsense") is None


@pytest.mark.parametrize(
    ("text", "added"),
    [("x y\n1 2\n3 4", "6.1_0.5"), ("A1 1 2 red\nA2 3 4 red", "A3_6.1_0.5_B"), ("1, , A\n3, , A", "6.1__B")],
)
def test_a_click_adds_a_row_like_the_others_or_removes_the_one_under_it(text, added):
    rows, data, corners = lines.split(text), read(text), np.array([[-1, -1], [8, 5]])
    parts, place = guess_parts(rows, BOTH), np.array([6.123, 0.456])
    assert clicks.row_under(place, data, corners) is None
    assert clicks.with_point(rows, parts, place, corners, "B") == [*rows, added.split("_")]
    assert clicks.without_row(rows, parts, clicks.row_under(data.points[1] + 0.1, data, corners)) == rows[:-1]
