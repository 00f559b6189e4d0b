import inspect

import pytest

from algos.neighbors.kdtree import KDTree
from ui.widgets.code import marked_lines


def test_the_kd_tree_search_is_the_textbooks(visit):
    expected = [
        "Down to (7, 2). On x, 3 < 7, so go left",
        "Down to (5, 4). On y, 4.5 > 4, so go right",
        "Down to (4, 7). It is a leaf",
        "Measure (4, 7): it is 2.6926 away, and is kept",
        "Back at (5, 4): it is 2.0616 away, inside the radius 2.6926, so it is kept",
        "The cut through (5, 4) is 0.5 from the query, within the radius 2.0616",
        "Down to (2, 3)",
        "Measure (2, 3): it is 1.8028 away",
        "Back at (7, 2): it is 4.717 away, outside the radius 1.8028",
        "The cut through (7, 2) is 4 from the query, beyond the radius 1.8028, so prune",
        "entered 4 of 6 nodes and computed 4 distances. A full scan computes 6, and finds the same",
    ]
    for step, words in enumerate(expected, 1):
        assert words in visit(f"kd_tree?step={step}&tab=found").text


def test_the_build_lists_each_cells_coordinates_and_median(visit):
    text = visit("kd_tree?mode=build&step=2").text
    assert "by y and cut through the median: (5, 4); (9, 6), the upper one of two" in text
    assert "Sorted by x: 2, 4, 5, 7, 8, 9. The median is 7, the upper one of two, with 3 to the left" in text
    assert "Sorted by y: 3, 4, 7. The median is 4, with 1 to the left" in text
    assert "A tie" not in text and "radius" not in text
    text = visit("kd_tree?mode=build&step=1&median=lower&axes=widest").text
    assert "the median: (5, 4), the lower one of two" in text
    assert "The spread is 7 in x and 6 in y. Sorted by x" in text


@pytest.mark.parametrize("mode", ["build&step=1", "search"])
def test_a_tie_at_the_median_is_flagged_with_its_rule(visit, mode):
    text = visit(f"kd_tree?data=typed&pts=5_1~5_3~9_5&tab=found&mode={mode}").text
    assert (
        "2 points have x = 5. Of equal coordinates, the earlier row sorts first. So (5, 1) goes left" in text
    )


def test_a_tie_for_the_nearest_is_flagged(visit):
    text = visit("kd_tree?data=typed&pts=0_0~2_0~7_7&qx=1&qy=0").text
    assert "(0, 0) at 1" in text and "though as near: 1 point. The earlier row wins" in text


def test_named_points_of_three_features_are_searched_exactly(visit):
    text = visit("kd_tree?data=typed&pts=P1_1_1_9~P2_2_2_0~P3_5_5_5&q=1_1_0").text
    assert "P2 (2, 2, 0) at 1.4142" in text and "a projection: 2 of the 3 features" in text


def test_an_upload_keeps_its_rows_with_gaps_and_categories(visit):
    table = b"size,colour,sold\n1,red,y\n,blue,n\n7,red,y\n3,,n\n9,blue,y\n2,red,n\n8,green,y\n4,blue,n\n"
    visitor = (
        visit("your_data").upload("table", "shop.csv", table).go("kd_tree?data=upload&x=0&y=1&qx=4&qy=0")
    )
    assert "(4, 0) at 0" in visitor.text and "of 8 nodes" in visitor.text
    assert "In size, the median stands in for 1 gap" in visitor.text
    assert "colour puts blue at 0, green at 1 and red at 2, and gaps at −1" in visitor.text


def test_each_kind_of_step_has_its_line_in_the_code(visit):
    source = inspect.getsource(KDTree.search).strip()
    assert len({marked_lines(source, kind) for kind in ("enter", "measure", "cross", "prune", "")}) == 5
    for link in ("step=4", "mode=build&step=1"):
        assert "The marked line is the step on show" in visit(f"kd_tree?tab=code&{link}").text


def test_the_points_slider_leaves_the_six_points_for_random_ones(visit):
    visitor = visit("kd_tree?data=six").set("select_slider", "n", 1000)
    assert "of 1,000 nodes" in visitor.text
    assert "of 6 nodes" in visitor.set("selectbox", "data", "six").text
