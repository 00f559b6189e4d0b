"""What a visitor chooses for her table stays with it."""

from urllib.parse import urlencode

import pytest

from data.sets import registry

ROWS = "".join(f"{n};{n % 7},5;{n % 5},25;{n % 3},75;{'ab'[n % 2]};{'xyz'[n % 3]}\n" for n in range(1, 61))
SHOPS = f"id;secret width;height;depth;region;class\n{ROWS}".encode()
OTHER = b"a,b,label\n" + b"1.5,2.5,x\n3.5,4.5,y\n" * 10


@pytest.fixture
def analyst(visit):
    return visit("your_data").upload("table", "shops.csv", SHOPS)


def test_a_correction_stays_with_its_file(analyst):
    analyst.go("your_data?data=upload&dec=comma").go("knn?data=wine").go("your_data")
    assert analyst.link["dec"] == "comma"
    assert "dec" not in analyst.upload("table", "other.csv", OTHER).link


def test_her_model_is_not_that_of_another_data_set(analyst):
    analyst.go("accuracy_vs_k?data=upload").set("slider", "k", 11).set("multiselect", "cols", [1, 3])
    analyst.set("selectbox", "data", "wine").set("slider", "k", 4).set("selectbox", "weights", "distance")
    link = analyst.go(f"your_data?{urlencode(analyst.link)}").link
    assert (link["k"], link["cols"], link.get("weights")) == ("11", "1_3", None)


def test_a_scaling_outlasts_a_change_of_features_or_label(analyst):
    analyst.go("knn?data=upload").set("selectbox", "scale", "minmax").go("your_data")
    analyst.set("multiselect", "cols", [1, 2]).set("selectbox", "label", "4")
    assert analyst.go("knn?data=upload").widget("selectbox", "scale").value == "minmax"


def test_choices_travel_in_a_link_and_apply_to_the_same_file_alone(analyst, visit):
    address = urlencode(analyst.set("selectbox", "label", "4").set("multiselect", "cols", [1, 2]).link)
    assert "secret" not in address and "region" not in address
    colleague = visit(f"your_data?{address}").upload("table", "copy.csv", SHOPS)
    assert "2 features and the label region" in colleague.text
    stranger = visit(f"your_data?{address}").upload("table", "copy.csv", SHOPS + b"61;1;1;1;a;x\n")
    assert "the label class" in stranger.text


def test_a_refused_upload_leaves_the_table(analyst):
    analyst.set("selectbox", "label", "4").upload("table", "broken.xlsx", b"PK\x03\x04 cut off")
    assert "broken.xlsx was refused, so shops.csv is kept" in analyst.errors
    assert "the label region" in analyst.set("file_uploader", "upload table", None).text


def test_a_sample_has_the_choice_of_label_and_features(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "SAMPLES", tmp_path)
    (tmp_path / "shops.csv").write_bytes(SHOPS)
    visitor = visit("accuracy_vs_k?data=shops").set("selectbox", "label", "4").set("multiselect", "cols", [2])
    assert "1 feature and the label region" in visit(f"your_data?{urlencode(visitor.link)}").text


def test_one_axis_changes_at_a_time_and_both_follow_to_other_pages(visit):
    visitor = visit("knn").set("selectbox", "x", "2")
    assert visitor.link == {"data": "iris", "x": "2", "y": "1"}
    assert visitor.set("selectbox", "y", "2").link == {"data": "iris", "x": "1", "y": "2"}
    assert all("x=1&y=2" in link.proto.query_string for link in visitor.app.get("page_link"))


@pytest.mark.parametrize("p", ["0.5", "0", "-3"])
def test_a_p_below_one_moves_to_one(visit, p):
    assert visit(f"knn?p={p}").app.selectbox(key="metric").value == "Manhattan"
