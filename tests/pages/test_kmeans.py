import pytest


@pytest.mark.parametrize(
    ("k", "inertia"), [(1, "15,767.55"), (2, "3,735.41"), (3, "1,903.45"), (4, "908.39")]
)
def test_the_steps_end_at_the_textbook_inertia(visit, k, inertia):
    assert f"with inertia {inertia}:" in visit(f"kmeans?clusters={k}").text


def test_an_undefined_silhouette_is_said_in_words(visit):
    for link in ("clusters=1", "data=typed&clusters=6"):
        assert "The silhouette is undefined" in visit(f"kmeans?{link}").text


def test_homework_with_given_centres(visit):
    link = "kmeans?data=typed&pts=0~1~2&clusters=2&start=own&centres=1~100&tab=working"
    assert "1 (0, 0) 1 100 ● cluster 1" in visit(f"{link}&step=1").text
    assert "Cluster 2 was empty, so its centre moves" in visit(f"{link}&step=2").text
    assert "with inertia 0.5:" in visit(link).text


def test_k_stays_within_the_distinct_points(visit):
    visitor = visit("kmeans?data=typed&pts=0~0~1~1&clusters=3")
    assert visitor.app.slider(key="clusters").value == 2
    assert "With 2 distinct points, K stops at 2" in visitor.text


@pytest.mark.parametrize("gen", range(4))
def test_noise_gets_no_confident_k(visit, gen):
    text = visit(f"kmeans?data=uniform&gen={gen}").text
    assert "No natural groups" in text
    assert "suggests" not in text


@pytest.mark.parametrize(("shape", "k"), [("moons", 2), ("rings", 2), ("stretched", 3), ("uneven", 3)])
def test_kmeans_does_fail_on_the_shapes_that_say_so(visit, shape, k):
    text = visit(f"kmeans?data={shape}&clusters={k}&tab=clusters").text
    assert float(text.split("the clusters place ")[1].split("%")[0]) < 80


def test_stepping_goes_into_the_link_and_another_k_takes_it_out(visit):
    visitor = visit("kmeans?step=2")
    visitor.app.session_state["stepper"] = {"action": {"name": "Next", "value": 3}}
    assert "Iteration 2, assign" in visitor.run().text
    assert visitor.link == {"step": "3"}
    assert visitor.set("slider", "clusters", 3).link == {"clusters": "3"}


MESSY = "size,colour,day,kind\n" + "".join(
    f"{'' if n == 3 else n % 7 + 20 * (n % 2)},{['red', 'blue', 'red', ''][n % 4]},2024-01-{n + 1:02},"
    f"{'' if n % 5 == 0 else 'ab'[n % 2]}\n"
    for n in range(24)
)


@pytest.mark.parametrize("columns", ["0", "1", "0_1", "0_2", "0_1_2"])
def test_gaps_categories_dates_and_missing_labels_lose_no_row(visit, columns):
    visitor = visit("kmeans?data=upload").upload("table", "messy.csv", MESSY.encode())
    link = f"kmeans?data=upload&label=3&cols={columns}&clusters=2"
    for more in ("tab=starts&run=1", "tab=code&start=own&given=points&members=4_1", "tab=working&step=1"):
        assert not visitor.go(f"{link}&{more}").errors
    assert "get a cluster too" in visitor.text
    assert "4 (gap" in visitor.text
    assert visitor.text.split("Joins")[1].split("Update.")[0].count("cluster ") >= 24
