import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from data.sets import registry
from ui.frame.analysis import Analysis
from ui.results import clusters
from ui.results.files import File

MESSY = (
    "Survey of shops\n\n"
    "id;width;height;note;site;kind\n"
    + "".join(f"{n:03};{n % 2 * 10},{n};{n % 5},25;=1+1 and {n};7;{'ab'[n % 2]}\n" for n in range(1, 21))
    + "021;oops;2,5;fine;7;a\n022;1,5;;gap;7;b\n"
).encode("cp1252")


@pytest.fixture
def analyst(visit):
    return visit("your_data").upload("table", "shops.csv", MESSY)


def test_the_page_says_how_the_file_was_read(analyst):
    assert "22 rows in use, with 2 features and the label kind" in analyst.text
    assert "“oops” in width, row 24 of the file" in analyst.text
    assert all(f" {column} " in analyst.text.split("Not a feature")[1] for column in ("id", "note", "site"))


def test_corrections_reach_the_other_pages(analyst):
    analyst.set("selectbox", "label", "none")
    assert "cannot use shops.csv. It has no label to predict" in analyst.go("knn?data=upload").text
    assert analyst.go("kmeans?data=upload").widget("selectbox", "data").value == "upload"
    analyst.go("your_data").set("multiselect", "cols", [2])
    assert "22 rows in use, with 1 feature and no label" in analyst.text
    assert "column 1" in analyst.set("number_input", "header", 0).widget("selectbox", "label").options


def test_corrections_do_not_undo_one_another_and_reset_undoes_them_all(analyst):
    analyst.set("selectbox", "label", "1").set("selectbox", "label", "4")
    assert "3 features and the label site" in analyst.set("selectbox", "dec", ",").text
    assert "2 features and the label kind" in analyst.press("Reset").text
    assert analyst.link.keys() == {"data", "file"}


def test_a_forgotten_table_leaves_the_link(analyst):
    analyst.go("knn").go("your_data").press("Forget it")
    assert analyst.link == {}
    assert "in use" not in analyst.text


def test_the_export_keeps_every_row_and_column_in_its_place(analyst, downloads):
    openpyxl = pytest.importorskip("openpyxl", reason="openpyxl is not installed: make dev")
    analyst.go("your_data?tab=clusters&clusters=2&scale=none")
    workbook = openpyxl.load_workbook(io.BytesIO(downloads["clusters.xlsx"]()))
    header, *rows = workbook["rows"].values
    assert header == ("id", "width", "height", "note", "site", "kind", "cluster", "silhouette")
    assert rows[0][:4] == ("001", 10.1, 1.25, "=1+1 and 1")
    assert workbook["rows"]["D2"].data_type == "s"
    assert {row[6] for row in rows[0:20:2]}.isdisjoint(row[6] for row in rows[1:20:2])
    assert [row[6] for row in rows[20:]] == [rows[1][6]] * 2
    centers = pd.read_csv(io.BytesIO(downloads["clusters_centres.csv"]())).set_index("cluster")
    assert centers.width[rows[0][6]] == pytest.approx(np.mean([row[1] for row in rows[0:20:2]]))


def test_new_rows_are_matched_by_name_and_predicted(analyst, downloads):
    analyst.go("your_data?tab=predict&scale=none&k=3").upload(
        "new rows", "new.csv", b"Height,who,width\n1,x,10\n,y,3\n2,z,0.2\n"
    )
    table = pd.read_csv(io.BytesIO(downloads["new_predictions.csv"]()), keep_default_na=False, dtype=str)
    assert table[["who", "prediction", "confidence"]].to_numpy().tolist() == [
        ["x", "b", "1"],
        ["y", "a", str(2 / 3)],
        ["z", "a", "1"],
    ]
    assert (
        "no column named 'height'" in analyst.upload("new rows", "bad.csv", b"width,depth\n1,2\n3,4\n").errors
    )


def test_a_link_made_from_an_upload_offers_the_upload(visit):
    visitor = visit("knn?data=upload&k=7")
    assert "uploads do not travel in links" in visitor.text
    assert "Prediction, k = 7" in visitor.upload("table", "shops.csv", MESSY).text


def test_the_reference_tables_open_on_every_page_that_they_suit(visit, reference):
    for path in sorted((reference / "tables").iterdir()):
        visitor = visit("your_data").upload("table", path.name, path.read_bytes())
        assert "rows in use" in visitor.text
        for page in ("knn", "accuracy_vs_k", "normalisation", "kd_tree", "kmeans"):
            visitor.go(f"{page}?data=upload")
            assert not visitor.errors
            assert visitor.link.get("data") == "upload" or "This page cannot use" in visitor.text


def test_another_sheet_can_be_chosen(visit, reference):
    visitor = visit("your_data").upload(
        "table", "datasets.xlsx", (reference / "tables/datasets.xlsx").read_bytes()
    )
    assert "71 rows in use, with 1 feature and the label feed" in visitor.set("selectbox", "sheet", 1).text


def test_an_instructors_table_is_offered_by_its_name(visit, tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "SAMPLES", tmp_path)
    (tmp_path / "shops.csv").write_bytes(MESSY)
    (tmp_path / "iris.csv").write_bytes(MESSY)
    (tmp_path / "broken.csv").write_bytes(b"")
    visitor = visit("knn?data=shops")
    assert visitor.app.selectbox(key="data").value == "shops"
    assert {"Iris", "iris.csv"} <= set(visitor.app.selectbox(key="data").options)
    assert "cannot use broken. The file is empty" in visit("knn?data=broken").text


def test_files_that_differ_in_one_cell_never_share_a_result(visit):
    """Large enough that Streamlit's own hashing would look at a sample only."""
    points = np.random.default_rng(0).integers(0, 100, (60_000, 10)) / 8

    def inertia(value):
        own = points.copy()
        own[31_234, 4] = value
        content = pd.DataFrame(own).add_prefix("f").to_csv(index=False).encode()
        data = Analysis(File.of("same.csv", content), {}).data
        fit = clusters.fit(clusters.Grouping(data, tuple(range(len(data.features))), "none"), 1)
        return fit.inertia, own.var(axis=0).sum() * len(own)

    with ThreadPoolExecutor(2) as visitors:
        for found, expected in visitors.map(inertia, [1, 500, 900, 1]):
            assert found == pytest.approx(expected, rel=1e-9)
