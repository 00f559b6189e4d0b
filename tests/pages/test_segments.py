"""From a messy table to named clusters, and all that is handed on."""

import base64
import io
import re

import numpy as np
import pandas as pd
import pytest

from ui.text import number

NAME = "=1+1 <b>**x**"
GROUP = np.repeat([0, 1, 2], [150, 90, 60])


def spending():
    """Three groups with long tails, a category, gaps, a far outlier and rows without a label."""
    rng = np.random.default_rng(0)
    logs = np.array([[9, 6], [6, 9], [6, 6]])[GROUP] + rng.normal(0, 0.3, (300, 2))
    table = pd.DataFrame(np.exp(logs).round(), columns=["fresh", "<i>milk"])
    table.insert(0, "ID", [f"C{row:03}" for row in range(300)])
    table["region"] = rng.choice(["north", "south"], 300)
    table["outcome"] = np.array(["shop", "café", "café"])[GROUP]
    table.loc[4, "fresh"], table.loc[7, "<i>milk"], table.loc[290:, "outcome"] = 9e9, np.nan, None
    return table


def as_csv(table):
    return table.to_csv(index=False).encode()


@pytest.fixture
def analyst(visit, downloads):
    visitor = visit("your_data").upload("table", "own.csv", as_csv(spending()))
    return visitor.go("your_data?data=upload&tab=clusters")


def name_first(visitor):
    return visitor.set("text_input", "cluster name 1", NAME)


def test_the_page_leads_with_the_answer_whatever_k_is_on_show(visit):
    visitor = visit("kmeans?clusters=5&upto=20")
    assert "4 groups. A valley parts each from its neighbours. They also merge into 2 or 3" in visitor.text
    assert "1 with no valley" in visitor.text
    assert visitor.press("Show K = 4").link["clusters"] == "4"
    assert "4 groups." in visit("kmeans?upto=3").text


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("data=moons", "K-means is the wrong tool here."),
        ("data=rings", "K-means is the wrong tool here."),
        ("data=uniform", "only a convenient cut; K = 4 is the most stable"),
        ("data=six", "Too few rows to tell."),
        ("data=customers", "3 groups."),
    ],
)
def test_answers(visit, link, words):
    assert words in visit(f"kmeans?{link}&tab=code").text


def test_an_upload_starts_on_its_groups_and_a_link_keeps_its_k(analyst):
    assert analyst.widget("slider", "clusters").value == 3
    assert "on a log-like scale: fresh and <i>milk" in analyst.text
    assert re.search(r"150 50.0% 1.00, stable high fresh, low <i>milk", analyst.text)
    assert "C004 fresh = 9,000,000,000" in analyst.text
    assert "log-like scale" not in analyst.set("selectbox", "scale", "zscore").text
    assert analyst.go("kmeans?data=upload&clusters=5").widget("slider", "clusters").value == 5


def test_rows_with_gaps_make_no_group_of_their_own(visit):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(400, 2)).round(3), columns=["a", "b"])
    table.loc[:199, "a"] += 12
    table.loc[::4, "a"] = np.nan
    visitor = visit("your_data").upload("table", "own.csv", as_csv(table))
    text = visitor.go("kmeans?data=upload&label=none&tab=code").text
    assert "2 groups. A valley parts each from its neighbours. Judged on 300 of the rows." in text


def test_names_follow_their_rows_but_stay_out_of_the_link(analyst):
    assert NAME in name_first(analyst).text
    assert not any("<b>" in value for value in analyst.link.values())
    assert NAME in analyst.go("kmeans?data=upload&seed=3&tab=working").text
    assert NAME not in analyst.go("kmeans?data=upload&clusters=1").text


def test_the_workbook_has_every_row_and_true_profiles(analyst, downloads):
    name_first(analyst)
    book = pd.read_excel(io.BytesIO(downloads["clusters.xlsx"]()), sheet_name=None, engine="calamine")
    rows, profiles = book["rows"], book["profiles"]
    assert list(book) == ["rows", "centres", "profiles", "method"]
    assert sorted(pd.crosstab(rows["cluster"], GROUP).to_numpy().ravel()) == [0] * 6 + [60, 90, 150]
    assert rows.loc[rows["far outlier"] == "yes", "ID"].tolist() == ["C004"]
    assert set(rows.loc[rows["cluster"] == 1, "cluster name"]) == {NAME, profiles["name"][0]} == {NAME}
    assert profiles["median fresh"][:3].tolist() == rows.groupby("cluster")["fresh"].median().tolist()
    assert profiles["rows with outcome = café"].iloc[-1] == 140
    assert "log-like scale: fresh" in " ".join(book["method"]["method"])


def test_the_report_stands_alone_and_keeps_her_text_as_text(analyst, downloads):
    name_first(analyst)
    report = downloads["clusters_report.html"]().decode()
    pictures = re.findall(r'src="data:image/svg\+xml;base64,([^"]+)"', report)
    assert len(pictures) == report.count("src=") == 3
    assert all("=1+1 &lt;b&gt;**x**" in base64.b64decode(picture).decode() for picture in pictures)
    assert "<td>=1+1 &lt;b&gt;**x**</td>" in report
    assert not re.search("<i>|<script|href=|http:|https:", report)


def test_new_rows_join_the_clusters_that_their_twins_are_in(analyst, downloads):
    name_first(analyst)
    first = pd.read_csv(io.BytesIO(downloads["clusters_rows.csv"]()))
    new = spending()[["region", "<i>milk", "fresh"]]
    new.loc[0, "region"] = "east"
    analyst.go("your_data?data=upload&tab=clusters&groups=new").upload("new rows", "new.csv", as_csv(new))
    second = pd.read_csv(io.BytesIO(downloads["new_clusters.csv"]()))
    results = ["cluster", "cluster name", "far outlier"]
    assert second[results].equals(first[results])
    assert "first table lacks: east in region" in analyst.text
    analyst.upload("new rows", "less.csv", as_csv(new[["region", "fresh"]]))
    assert "has no column named '<i>milk'" in analyst.errors


@pytest.mark.parametrize(
    "content",
    [
        "a,b\n1,2\n3,4\n",
        "a,b\n" + "0.5,1.5\n1.5,0.5\n" * 30,
        "a\n" + "".join(f"{n * n}\n" for n in range(40)),
        "colour,size,sold\n" + "red,big,yes\nblue,small,no\nred,,no\n" * 12,
        "day,x,price\n" + "".join(f"2024-01-{n:02},{n % 5}.5,{n * 1.37}\n" for n in range(1, 29)),
    ],
)
def test_small_and_odd_tables(visit, downloads, content):
    visitor = visit("your_data").upload("table", "own.csv", content.encode())
    assert not visitor.go("your_data?data=upload&tab=clusters&groups=choose&clusters=20").errors
    assert not visitor.go("your_data?data=upload&tab=clusters").errors
    rows = pd.read_excel(io.BytesIO(downloads["clusters.xlsx"]()), engine="calamine")
    assert rows["cluster"].count() == content.count("\n") - 1


def test_the_script_prepares_her_rows_as_the_page_does(analyst, downloads, tmp_path, monkeypatch, capsys):
    analyst.go("kmeans?data=upload").app.session_state["script"] = True
    script = analyst.run().app.code[0].value
    monkeypatch.chdir(tmp_path)
    (tmp_path / "nearmeans_rows.csv").write_bytes(downloads["nearmeans_rows.csv"]())
    exec(script, {})
    inertia = re.search(r"inertia: (\S+)", capsys.readouterr().out)[1]
    assert number(float(inertia), 2) == analyst.app.metric[0].value
