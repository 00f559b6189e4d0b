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
