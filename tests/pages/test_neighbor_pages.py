import io
import zipfile

import numpy as np
import pytest
from PIL import Image
from sklearn.datasets import load_digits


def test_the_pages_open_on_the_textbook_settings(visit):
    for page in ("knn", "accuracy_vs_k", "normalisation", "digits"):
        assert visit(page).app.number_input(key="test").value == 30


def test_a_tied_vote_is_flagged_with_its_rule(visit):
    text = visit("knn?data=typed&pts=0__B~1__A&qx=0.1&qy=0&k=2").text
    assert "vote for B, 1 to 1" in text
    assert "Tied vote between B and A: the class with the nearest member wins" in text


def test_a_tie_in_distance_is_flagged_with_its_rule(visit):
    assert (
        "is A. Tie in distance: row 2 is also 1 away"
        in visit("knn?data=typed&pts=-1__A~1__B&qx=0&qy=0&k=1").text
    )
    text = visit("knn?test=0&qx=5.4&qy=2.8&k=1").text
    assert "row 122 is also 0.2 away, like row 85, the last neighbour: the lower row wins" in text


@pytest.mark.parametrize(
    ("p", "working"),
    [
        ("1", "7 |3 − 0| + |−4 − 0|"),
        ("2", "5 √((3 − 0)² + (−4 − 0)²)"),
        ("3", "4.4979 (|3 − 0|^3 + |−4 − 0|^3)^(1/3)"),
        ("inf", "4 max(|3 − 0|, |−4 − 0|)"),
    ],
)
def test_the_formula_has_the_numbers_put_in(visit, p, working):
    assert working in visit(f"knn?data=typed&pts=3_-4_A&qx=0&qy=0&p={p}").text


def test_regression_works_out_the_mean(visit):
    link = "knn?data=typed&pts=1_0_10~3_0_20~9_0_70&qx=0&qy=0&k=2&task=regression"
    assert "(10 + 20) / 2 = 15" in visit(link).text
    assert "(1 × 10 + 0.3333 × 20) / (1 + 0.3333) = 12.5" in visit(f"{link}&weights=distance").text
    assert "Exact matches take all the weight" in visit(f"{link}&weights=distance&qx=3").text


def test_controls_stay_within_the_data_and_say_why(visit):
    visitor = visit("knn?data=typed&pts=0_0_A~1_1_B~2_2_A&k=5")
    assert visitor.app.slider(key="k").value == visitor.app.slider(key="k").max == 3
    assert "With 3 training rows, k stops at 3" in visitor.text
    table = "a,b,kind\n" + "".join(f"{n * 0.7},{n % 4 * 1.3},{'x' if n < 4 else 'y'}\n" for n in range(14))
    visitor = (
        visit("your_data").upload("table", "small.csv", table.encode()).go("accuracy_vs_k?data=upload&k=9")
    )
    assert "3 folds of 9 training rows" in visitor.text
    assert "Not 5 folds, since the smallest class" in visitor.text
    assert visitor.app.slider(key="k").value == 6


def test_a_constant_feature_is_named(visit):
    assert "Constant, so scaled to 0: x" in visit("knn?data=typed&pts=7_1_A~7_2_B~7_4_A&scale=zscore").text


def test_typed_points_say_what_is_wrong_with_them(visit):
    assert "'two' where a number belongs" in visit("knn?data=typed&pts=1_1_A~two_2_B").errors
    assert "may have 50 rows" in visit("knn?data=typed&pts=" + "~".join(["1_2_A"] * 51)).errors
    assert "Left out, as unfinished: 1 row" in visit("knn?data=typed&pts=1_1_A~2_2").text


def test_the_books_dating_file_gives_the_books_errors(visit, reference):
    visitor = visit("your_data").upload(
        "table", "dating.txt", (reference / "book/datingTestSet.txt").read_bytes()
    )
    text = visitor.go("normalisation?data=upload&order=first&test=10").text
    assert "24 of 100 wrong" in text
    assert "5 of 100 wrong" in text


def test_a_new_case_is_scaled_by_the_training_rows_and_classified_both_ways(visit):
    table = "miles,games,kind\n9e9,9e9,x\n" + "0,0,x\n1000,10,y\n" * 4 + "1000,10,y\n"
    visitor = visit("your_data").upload("table", "own.csv", table.encode())
    text = visitor.go("normalisation?data=upload&order=first&test=10&k=1&tab=case&case=400_9").text
    assert "the new case is (0.4, 0.9)" in text
    assert "Raw. The nearest neighbour of the new case is x" in text
    assert "Min-max. The nearest neighbour of the new case is y" in text


def test_an_empty_pad_gets_no_answer(visit):
    assert "It reads" not in visit("digits").text


@pytest.mark.parametrize(
    ("ink", "digit"),
    [
        ("802080e0", 1),
        ("2010205020", None),
        ("e0b0e0f0", 1),
        ("4030c03070e0", 7),
        ("101038102050", 7),
        ("80205030408050d080e0b0d0c080b0308020", 0),
    ],
)
def test_drawings_are_read_wherever_they_lie(visit, ink, digit):
    text = visit(f"digits?ink={ink}").text
    assert f"It reads {digit}." in text if digit is not None else "The pad is empty" in text


def test_a_cell_of_the_matrix_shows_its_digits(visit):
    visitor = visit("digits").set("selectbox", "cell", "8_1")
    assert "2 test digits, each framed" in visitor.text
    assert visitor.link == {"cell": "8_1"}


def test_a_photo_of_a_digit_is_read(visit):
    digits = load_digits()
    picture = np.full((200, 300), 230, np.uint8)
    picture[60:140, 40:120] = 230 - 13 * np.asarray(
        Image.fromarray(digits.images[6].astype(np.uint8)).resize((80, 80))
    )
    Image.fromarray(picture).save(file := io.BytesIO(), "JPEG")
    assert "It reads 6." in visit("digits?from=upload").upload("digit", "six.jpg", file.getvalue()).text


def test_the_books_digits_give_the_books_errors(visit, reference):
    archive = (reference / "book/digits.zip").read_bytes()
    visitor = visit("digits?digits=upload")
    assert "uploads do not travel in links" in visitor.text
    visitor.upload("digits", "digits.zip", archive)
    for k, errors in ((1, 13), (3, 12), (5, 17)):
        assert f"{errors} of 946 test digits are misread" in visitor.set("slider", "k", k).text
    bitmap = zipfile.ZipFile(io.BytesIO(archive)).read("testDigits/4_3.txt")
    assert (
        "It reads 4."
        in visitor.go("digits?digits=upload&from=upload&read=pixels").upload("digit", "4_3.txt", bitmap).text
    )


def test_the_kd_tree_search_is_the_textbooks(visit):
    expected = [
        "Enter (7, 2): it is 4.717 away",
        "Enter (5, 4): it is 2.0616 away, inside the radius 4.717, so it is kept. On y, 4.5 ≥ 4, so go right",
        "Enter (4, 7): it is 2.6926 away, outside the radius 2.0616",
        "Back at (5, 4): its cut is 0.5 from the query, within the radius 2.0616",
        "Enter (2, 3): it is 1.8028 away",
        "Back at (7, 2): its cut is 4 from the query, beyond the radius 1.8028, so prune",
        "entered 4 of 6 nodes and computed 4 distances. A full scan computes 6, and finds the same",
    ]
    for step, words in enumerate(expected, 1):
        assert words in visit(f"kd_tree?step={step}&tab=found").text
    assert (
        "by y and cut through the median, the upper one of two: (5, 4) and (9, 6)"
        in visit("kd_tree?mode=build&step=2").text
    )


def test_the_points_slider_leaves_the_six_points_for_random_ones(visit):
    visitor = visit("kd_tree?data=six").set("select_slider", "n", 1000)
    assert "of 1,000 nodes" in visitor.text
    assert "of 6 nodes" in visitor.set("selectbox", "data", "six").text


def test_the_opening_view_has_a_k_that_is_too_small_and_one_too_large(visit):
    text = visit("accuracy_vs_k?tab=regions").text
    assert all(verdict in text for verdict in ("k = 1, too small", ", recommended", ", too large"))


def test_a_second_visitor_gets_the_whole_cached_view_and_another_k_gets_its_own(visit):
    first, second, other = (visit(f"normalisation?seed=41&k={k}") for k in (7, 7, 9))
    assert second.text == first.text
    assert second.n_pictures == first.n_pictures == 4
    assert second.text.count("The 7 nearest") == other.text.count("The 9 nearest") == 2
