import pytest

from algos.neighbors import budget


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
    assert "row 122 is also 0.2 away, like row 85, the last neighbour: the earlier row wins" in text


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
    assert "may have 100 rows" in visit("knn?data=typed&pts=" + "~".join(["1_2_A"] * 101)).errors
    assert "Left out, as unfinished: row 2" in visit("knn?data=typed&pts=1_1_A~2_2").text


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


def test_the_opening_view_has_a_k_that_is_too_small_and_one_too_large(visit):
    text = visit("accuracy_vs_k?tab=regions").text
    assert all(verdict in text for verdict in ("k = 1, too small", ", recommended", ", too large"))


def test_a_second_visitor_gets_the_whole_cached_view_and_another_k_gets_its_own(visit):
    first, second, other = (visit(f"normalisation?seed=41&k={k}") for k in (7, 7, 9))
    assert second.text == first.text
    assert second.n_pictures == first.n_pictures == 4
    assert second.text.count("The 7 nearest") == other.text.count("The 9 nearest") == 2


def messy_table(n=120):
    rows = (
        f"{'' if row % 9 == 0 else row % 11 * 1.5},{['north', 'south', ''][row % 3]},{'xy'[row % 20 == 1]}"
        for row in range(n)
    )
    return "\n".join(["size,town,kind", *rows]).encode()


@pytest.mark.parametrize("page", ["knn", "accuracy_vs_k", "normalisation"])
def test_gaps_lose_no_row_and_the_page_says_how(visit, page):
    visitor = visit("your_data").upload("table", "own.csv", messy_table())
    text = visitor.go(f"{page}?data=upload&tab=test").text
    assert "No row is lost to the 54 gaps in size and town. A missing number takes the median" in text
    assert " of 36 " in text
    assert "This page shows the textbook model" in text
    assert any("model=tuned" in link.proto.query_string for link in visitor.app.get("page_link"))


def test_a_model_that_misses_a_class_says_so_first(visit):
    visitor = visit("your_data").upload("table", "own.csv", messy_table()).go("knn?data=upload&tab=test&k=15")
    assert "no better than the baseline" in visitor.app.warning[0].value
    assert "It finds no test row of y (0 of 2)" in visitor.text
    assert "x 34 100.0% 94.4% ■ y 2 0.0% never predicted" in visitor.text


def test_samples_are_labelled(visit, monkeypatch):
    monkeypatch.setattr(budget, "EFFORT", 1e4)
    link = "data=dating&gen=77&test=40"
    text = visit(f"knn?{link}").text
    assert "Scored on a seeded sample of 200 of the 400 test rows" in text
    assert "shaded by a seeded sample of 200 training rows" in text
    text = visit(f"accuracy_vs_k?{link}&tab=luck").text
    assert "5 folds of a seeded sample of 200 of the 600 training rows" in text
    assert "The splits are of a seeded sample of 200 rows" in text
    assert "Scored on a seeded sample of 200" in visit(f"normalisation?{link}").text
