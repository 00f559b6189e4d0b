"""Textbook exercises, typed into the pages as a student would."""

import random
import re
from pathlib import Path

import pytest

POINTS = "P1 (3,0,1,2), P2 (1,2,0,0), P3 (6,1,2,4), P4 (0,3,1,0), P5 (2,2,2,2)"
FOUR_ROWS = "0.8, 400, 0.5\n12, 134000, 0.9\n0, 20000, 1.1\n67, 32000, 0.1"
ON_A_LINE = "0 A\n1 A\n2.6 B\n4.7 A\n7.5 B\n10.9 B\n14.8 B\n19.9 A"


@pytest.fixture
def type_in(visit):
    return lambda page, text, link="": visit(f"{page}?data=typed&{link}").set("text_area", "pts", text)


def test_a_distance_over_four_features_term_by_term(type_in):
    text = type_in("knn", "(3,1,0,1)").set("text_input", "q", "(1,2,1,1)").text
    assert "2.4495 √((3 − 1)² + (1 − 2)² + (0 − 1)² + (1 − 1)²) = √(4 + 1 + 1 + 0)" in text
    assert "a projection of 4 features" in text


def test_every_point_is_ranked_by_name_and_cosine_changes_the_nearest(type_in):
    def ranking():
        return re.findall(r"\d (P\d) \([\d, ]+\) ([\d.]+)", visitor.text)

    visitor = type_in("knn", POINTS, "k=1").set("text_input", "q", "3 1 1 2")
    assert "The nearest neighbour of (3, 1, 1, 2) is P1." in visitor.text
    assert ranking() == [("P1", "1"), ("P5", "1.7321"), ("P2", "3.1623"), ("P3", "3.7417"), ("P4", "4.1231")]
    visitor.set("selectbox", "metric", "Cosine")
    assert "The nearest neighbour of (3, 1, 1, 2) is P3." in visitor.text
    assert [round(float(distance), 4) for _, distance in ranking()] == [
        0.0082,
        0.0339,
        0.0963,
        0.4226,
        0.6734,
    ]


def test_hamming_distance_on_categories(type_in):
    table = "outlook wind heat play\nsunny weak hot no\nsunny strong mild no\n"
    table += "rainy weak mild yes\nrainy weak hot yes"
    visitor = type_in("knn", table, "metric=hamming&k=3").set("text_input", "q", "rainy, strong, hot")
    assert "1 4 (rainy, weak, hot) ■ yes 1 0 + 1 + 0" in visitor.text
    assert "vote for no, 2 to 1. Tie in distance: row 3 is also 2 away, like row 2" in visitor.text
    assert "No row has 'foggy' as its outlook" in visitor.set("text_input", "q", "foggy weak hot").errors


def test_weights_of_one_over_the_squared_distance(type_in):
    text = type_in("knn", "1 A\n2 B\n-2 B", "qx=0&qy=0&weights=distance_squared").text
    assert "A: 1; B: 0.25 + 0.25 = 0.5" in text


@pytest.mark.parametrize(
    ("points", "totals"), [("36.232_A~40_B", "0.0276 to 0.025"), ("1_A~1.00001_B", "1 to 0.99999")]
)
def test_a_close_vote_shows_the_digits_that_decide(visit, points, totals):
    assert f"by weight {totals}." in visit(f"knn?data=typed&pts={points}&qx=0&qy=0&weights=distance").text


def test_min_max_on_four_rows(type_in):
    visitor = type_in("normalisation", FOUR_ROWS)
    assert "4 31,600.07 67 32000 0.1" in visitor.text
    assert "4 1.0919 67 32000 0.1" in visitor.text
    text = type_in("normalisation", FOUR_ROWS, "tab=formula").text
    assert "1 0.0119 0 0.4 2 0.1791 1 0.8 3 0 0.1467 1 4 1 0.2365 0" in text
    assert "0.01194 (0.8 − 0) / 67" in text


def test_leave_one_out(type_in):
    visitor = type_in("accuracy_vs_k", ON_A_LINE, "k=1")
    assert "At k = 1, 4 of 8 are right" in visitor.text
    assert "At k = 3, 5 of 8 are right" in visitor.set("slider", "k", 3).text
    assert "the points need labels" in type_in("accuracy_vs_k", "2,10\n2,5\n8,4").errors


def test_a_last_column_of_numbers_keeps_its_meaning(visit, type_in):
    assert "Row x y label" in visit("kmeans?data=typed&pts=1_2_30~4_5_60&tab=code").text
    assert "(4, 5)" in visit("knn?data=typed&pts=id_b_c~1_2_3~4_5_6").text
    visitor = type_in("kmeans", "1 2 30\n4 5 60", "tab=code")
    assert "Row x y z" in visitor.text
    assert "Row x y z" in visit(f"knn?data=typed&pts={visitor.link['pts']}&has={visitor.link['has']}").text
    visitor = type_in("knn", "1 10\n3 20").set("button_group", "has", ["labels"])
    assert "Row x label" in visitor.set("text_area", "pts", "1 10\n3 20\n4 25").text


def test_a_query_takes_a_decimal_comma_and_stays_where_it_was_typed(type_in):
    visitor = type_in("knn", "1 1 A\n2 3 B").set("text_input", "qx", "1,5")
    assert "neighbours of (1.5, 3)" in visitor.set("text_area", "pts", "1 1 A\n9 5 B").text
    assert "'two', where a number belongs" in visitor.set("text_input", "qx", "two").text


def test_the_working_is_copied_as_markdown_and_latex(visit):
    visitor = visit("knn?data=typed&pts=A1_3_4_red&qx=0&qy=0")
    visitor.app.session_state["copy"] = True
    markdown, latex = (code.value for code in visitor.run().app.code)
    assert "| 1 | A1 | (3, 4) | red | 5 | √((3 − 0)² + (4 − 0)²) = √(9 + 16) |" in markdown
    assert r"$5$ & $\sqrt{(3 - 0)^2 + (4 - 0)^2} = \sqrt{9 + 16}$ \\" in latex


def test_the_documented_exercises_open(visit):
    text = (Path(__file__).parents[2] / "docs/homework.md").read_text(encoding="utf-8")
    addresses = re.findall(r"`/(\w+\?\S+)`", text)
    assert len(addresses) >= 10
    for address in addresses:
        visitor = visit(address)
        assert visitor.n_pictures
        assert not visitor.errors


@pytest.mark.parametrize("page", ["knn", "accuracy_vs_k", "normalisation"])
def test_any_text_gives_a_picture_or_a_message(visit, page):
    rng, visitor = random.Random(page), visit(f"{page}?data=typed")
    odd = ["A", "red", "", "?", "1,234", "1,5", "2O", "P1", "(", ")", "**", "1e99"]
    for _ in range(15):
        width, mark = rng.randint(1, 4), rng.choice([" ", ",", "; ", "\t"])
        rows = [[*rng.choices("0127", k=width), rng.choice("AB3")] for _ in range(rng.randint(1, 6))]
        rng.choice(rows)[rng.randint(0, width)] = rng.choice(odd)
        visitor.set("text_area", "pts", "\n".join(map(mark.join, rows)))
        assert visitor.n_pictures or visitor.errors
