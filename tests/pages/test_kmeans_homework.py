"""Exercises as courses set them, entered on the page."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs

from data.sets.dataset import Dataset
from ui.results import clusters

SIX = "kmeans?data=typed&pts=5_4~9_7~8_3~3_6~7_7~8_5&clusters=2&start=own&tab=working"
EIGHT = (
    "kmeans?data=typed&pts=A1_2_10~A2_2_5~A3_8_4~A4_5_8~A5_7_5~A6_6_4~A7_1_2~A8_4_9"
    "&clusters=3&start=own&tab=working"
)


@pytest.mark.parametrize("start", ["centres=5_4~9_7", "given=points&members=1_2", ""])
@pytest.mark.parametrize(
    ("assign", "ends"),
    [
        ("euclidean", ["1, 3 and 4 (5.3333, 4.3333)", "2, 5 and 6 (8, 6.3333)"]),
        ("manhattan", ["1 and 4 (4, 5)", "2, 3, 5 and 6 (8, 5.5)"]),
    ],
)
def test_six_points_from_the_first_two(visit, start, assign, ends):
    text = visit(f"{SIX}&{start}&assign={assign}").text
    assert [end for end in ends if end not in text] == []


@pytest.mark.parametrize("start", ["centres=A1~A4~A7", "given=points&members=A1_A4_A7"])
def test_named_points_as_the_start(visit, start):
    text = visit(f"{EIGHT}&{start}&step=2").text
    assert "A2 (2, 5) 5 4.2426 3.1623 ▲ cluster 3" in text
    assert "A3, A4, A5, A6 and A8 (5, 8) (6, 6)" in text


def test_given_clusters_start_at_their_means(visit):
    link = "kmeans?data=typed&pts=A_5_3~B_-1_1~C_1_-2~D_-3_-2&clusters=2&start=own&tab=working"
    link += "&given=clusters&members={A_B}~{C_D}"
    assert "Each given cluster has its centre at the mean" in visit(f"{link}&step=0").text
    text = visit(f"{link}&step=2").text
    assert "A (2, 2) (5, 3)" in text
    assert "B, C and D (−1, −2) (−1, −1)" in text


@pytest.mark.parametrize(("members", "cause"), [("A1_B7", "'B7', but no point"), ("A1~1", "A1 twice")])
def test_a_bad_member_is_named(visit, members, cause):
    assert cause in visit(f"{EIGHT}&given=clusters&members={members}").errors


def test_a_tie_is_flagged_with_its_rule(visit):
    link = "kmeans?data=typed&pts=1_1~2_1~3_1~5_4&start=own&centres=1_1~3_1&clusters=2&tab=working"
    text = visit(f"{link}&step=1").text
    assert "row 2 is equally near centres 1 and 2, and a tie goes to the lower-numbered centre" in text
    assert "2 (2, 1) 1 1 ● cluster 1 tie" in text
    assert "equally near" not in visit(f"{link}&step=3").text


def test_a_spare_centre_starts_on_no_given_one(visit):
    text = visit(f"{EIGHT}&centres=8_4~2_10&step=1").text
    assert "A2 (2, 5) 6.0828 5 0 ▲ cluster 3" in text


def test_a_centre_beyond_k_is_named(visit):
    assert "Unused, as K is 2: centre 3." in visit(f"{SIX}&centres=5_4~9_7~1_1").text


def test_the_silhouette_of_one_point(visit):
    text = visit("kmeans?data=typed&pts=0~1~5~7&clusters=2&start=own&centres=0~5&tab=working&point=2").text
    assert "cluster 2 (4 + 6) / 2 = 5" in text
    assert (
        "a = 1, and the nearest other, cluster 2, gives b = 5. Its silhouette is (b − a) / max(a, b) = 0.8"
        in text
    )


def test_ten_features_are_worked_in_full_and_drawn_as_a_projection(visit):
    rows = ["_".join(map(str, row)) for row in (range(10), [0] * 10, [1] * 10)]
    text = visit(f"kmeans?data=typed&pts={'~'.join(rows)}&clusters=2&start=own&tab=working&step=1").text
    assert "a PCA projection of 10 features" in text
    assert "(1, 1, 1, 1, 1, 1, 1, 1, 1, 1) 14.3178 3.1623" in text


def test_the_worst_run_opens_in_the_stepper(visit):
    visitor = visit("kmeans?tab=starts")
    runs = visitor.widget("selectbox", "run")
    inertia = runs.options[0].split("inertia ")[1]
    runs.select_index(0)
    assert inertia != "908.39"
    assert f"with inertia {inertia}:" in visitor.run().text
    assert "with inertia 908.39:" in visitor.press("Back to the best of ten").text


@pytest.mark.parametrize(("step", "line"), [(0, "choose_starts"), (1, "assign"), (2, "update")])
def test_the_code_marks_the_step(visit, step, line):
    listing = "".join(element.proto.body for element in visit(f"kmeans?tab=code&step={step}").app.get("html"))
    assert listing.count("<mark") == 1
    assert line in listing.split("<mark")[1].split("</mark>")[0]


def as_dataset(points):
    rows = np.arange(len(points))
    return Dataset("large", points, tuple(map(str, range(points.shape[1]))), rows[:0], "none", rows)


def test_a_large_table_is_drawn_from_a_sample_but_fitted_on_every_row():
    points = make_blobs(3000, 100, centers=3, random_state=0)[0]
    grouping = clusters.Grouping(as_dataset(points), tuple(range(100)), "none")
    rows, fit = clusters.sample(grouping).rows, clusters.fit(grouping, 3)
    assert len(rows) == 1000
    np.testing.assert_array_equal(fit.labels[rows], clusters.sample_fit(grouping, 3).labels)
    assert fit.inertia == pytest.approx(KMeans(3, n_init=3, random_state=0).fit(points).inertia_)


def test_a_sample_misses_no_rare_point_that_k_depends_on():
    points = np.zeros((100_000, 1))
    points[-5:, 0] = range(1, 6)
    assert clusters.overview(clusters.Grouping(as_dataset(points), (0,), "none")).distinct == 6
