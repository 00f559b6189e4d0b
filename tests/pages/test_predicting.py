import io
import re
import runpy
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import train_test_split

import algos

PREDICT = "your_data?tab=predict"


def shops(n=200, seed=0):
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"shop ID": [f"S{seed}-{row}" for row in range(n)]})
    table["town"] = rng.choice(["Ayr", "Bath", "Cork"], n)
    table["area"], table["noise"] = rng.normal(50, 10, n).round(3), rng.random(n).round(3)
    table["rent"] = (3 * table.area + 40 * (table.town == "Bath") + rng.normal(size=n)).round(2)
    table["busy"] = np.where(table.rent + rng.normal(0, 10, n) > 165, "yes", "no")
    return table


def csv(table, **options):
    return table.to_csv(index=False, **options).encode()


def analyst(visit, table, **options):
    return visit(PREDICT).upload("table", "shops.csv", csv(table, **options))


def change(visitor, **settings):
    return visitor.go(
        "your_data?" + "&".join(f"{key}={value}" for key, value in (visitor.link | settings).items())
    )


def read(downloads, name):
    return pd.read_csv(io.BytesIO(downloads[f"{name}_predictions.csv"]()), keep_default_na=False)


def test_an_upload_gets_the_tuned_model_which_never_sees_the_test_rows(visit, downloads):
    table = shops().drop(columns="rent")
    visitor = change(analyst(visit, table), view="test")
    rows = train_test_split(range(200), test_size=0.3, random_state=0, stratify=table.busy)
    train, test = (table.iloc[sorted(part)] for part in rows)
    model = algos.AutoKNNClassifier().fit(train.iloc[:, :-1], train.busy)
    exported = read(downloads, "test").loc[test.index]
    assert exported.prediction.tolist() == model.predict(test.iloc[:, :-1]).tolist()
    nearest = train["shop ID"].to_numpy()[model.kneighbors(test.iloc[:1, :-1])[1][0]]
    assert exported["neighbours, nearest first"].iloc[0] == ", ".join(nearest)
    assert f"Test accuracy {model.score(test.iloc[:, :-1], test.busy):.1%}" in visitor.text
    assert "relies most on area and town" in visitor.text
    assert "How often each level of confidence was right" in visitor.text


def test_the_model_that_she_chose_on_another_page_predicts_and_its_ties_are_flagged(visit, downloads):
    table, new = shops(), shops(60, seed=1)
    visitor = analyst(visit, table).go("accuracy_vs_k?data=upload&cols=2_3&k=4&scale=minmax")
    visitor.go(PREDICT).upload("new rows", "new.csv", csv(new))
    scaler = algos.fit_scaler(table[["area", "noise"]], "minmax")
    points, queries = (scaler.apply(each[["area", "noise"]]) for each in (table, new))
    expected, exported = algos.classify(points, table.busy, queries, 4), read(downloads, "new")
    assert exported.prediction.tolist() == expected.labels.tolist()
    assert (exported["tied vote"] == "yes").tolist() == expected.tied.tolist()
    assert f"The vote is tied in {expected.tied.sum()} rows" in visitor.text
    assert "Tuned on the 140 training rows" in visitor.set("button_group", "model", "tuned").text
    visitor.go("accuracy_vs_k?" + "&".join(map("=".join, visitor.link.items()))).set("slider", "k", 9)
    assert "your settings, k = 9" in visitor.go(PREDICT).text


def test_new_rows_with_gaps_and_unseen_categories_are_all_predicted(visit, downloads):
    new = b"area,town,noise\n80,Derry,0.5\n,Bath,\n20,,0.1\n"
    visitor = analyst(visit, shops().drop(columns="rent")).upload("new rows", "new.csv", new)
    exported = read(downloads, "new")
    assert exported.area.tolist() == ["80", "", "20"]
    assert exported.prediction.tolist() == ["yes", "yes", "no"]
    assert "town: “Derry”" in visitor.text
    assert "includes 2 rows with a gap" in visitor.text
    assert re.search(r"This row [^%]*Derry", change(visitor, view="why", why="new").text)


def test_a_rare_class_changes_the_aim_and_the_page_says_why(visit):
    table = shops(900)[["area", "noise"]]
    table["stroke"] = np.where(
        np.random.default_rng(1).random(900) < np.where(table.area > 55, 0.2, 0.01), "y", "n"
    )
    visitor = analyst(visit, table)
    assert visitor.widget("button_group", "aim").value == "classes"
    assert re.search(r"missed y \(it found \d of \d+\)\. So the aim is to find every class", visitor.text)
    assert "no better than the baseline" not in visitor.text
    assert "no better than the baseline" in visitor.set("button_group", "aim", "rows").app.warning[0].value


@pytest.mark.parametrize("seed", range(3))
def test_a_model_of_noise_is_called_no_better_than_the_baseline(visit, seed):
    table = shops()[["area", "noise"]].assign(coin=np.random.default_rng(seed + 10).choice(["h", "t"], 200))
    assert "no better than the baseline" in analyst(visit, table).app.warning[0].value


def test_a_typed_row_is_explained_by_her_own_rows_and_stays_out_of_the_link(visit):
    table = shops().drop(columns="busy")
    visitor = change(analyst(visit, table), view="why", why="typed")
    link, own = visitor.link, table.iloc[17]
    visitor.set("selectbox", "typed 0", own.town).set("text_input", "typed 1", str(own.area))
    text = visitor.set("text_input", "typed 2", str(own.noise)).text
    assert re.search(rf"This row [^%]* S0-17 0 [\d.]+% {own.rent} {own.rent} ", text)
    assert float(re.search(r"The prediction is ([\d.]+\d)", text)[1]) == pytest.approx(own.rent, abs=4)
    assert visitor.link == link
    assert "“2O”" in visitor.set("text_input", "typed 1", "2O").errors.replace("'2O'", "“2O”")


def test_a_link_resumes_her_work_on_the_same_file(visit):
    table = shops()
    first = analyst(visit, table, sep=";").set("selectbox", "label", "4").set("multiselect", "cols", [1, 2])
    address = "&".join(map("=".join, first.link.items()))
    assert not re.search("rent|town|area|shops|Ayr", address)
    second = visit(f"your_data?{address}")
    assert "upload the table again" in second.text
    assert second.upload("table", "shops.csv", csv(table, sep=";")).text == first.text
    assert "2 features and the label rent" in second.text


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"aim": "classes", "cols": "1_3"},
        {"label": 4, "seed": 3},
        {"k": 4, "p": "inf"},
        {"label": 4, "metric": "hamming"},
    ],
    ids=str,
)
def test_the_script_reproduces_the_page_from_her_files(
    visit, downloads, settings, tmp_path, monkeypatch, capsys
):
    table, new = (
        shops().rename(columns={"town": "to'\"wn\\"}),
        shops(40, seed=1).rename(columns={"town": "to'\"wn\\"}),
    )
    table.loc[::7, "area"], table.loc[::9, "busy"], new.iloc[3, 1] = np.nan, None, "Derry"
    files = {
        "shops.csv": b"Shops, by town\n\n" + csv(table, sep=";", decimal=","),
        "new.csv": csv(new, sep=";", decimal=","),
    }
    visitor = visit(PREDICT).upload("table", "shops.csv", files["shops.csv"])
    change(visitor, **settings).upload("new rows", "new.csv", files["new.csv"])
    expected = read(downloads, "new").prediction.tolist()
    change(visitor, view="test")
    tested = read(downloads, "test")
    change(visitor, view="script")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    for name, content in (files | {"script.py": downloads["nearmeans_predict.py"]().encode()}).items():
        (tmp_path / name).write_bytes(content)
    predicted = runpy.run_path("script.py")["predictions"].tolist()
    score, tested = float(capsys.readouterr().out.split()[2]), tested[tested.prediction != ""]
    if "label" in settings:
        assert predicted == pytest.approx(expected, rel=1e-12)
        assert f"{score:.2f}".rstrip("0")[:3] in visitor.app.metric[0].value
    else:
        assert predicted == expected
        assert score == (tested.prediction == tested.busy).mean()


def test_the_synthetic_table_shows_the_whole_path_without_a_file(visit):
    visitor = visit("your_data").press("Try it on a synthetic table of customers")
    assert "1,200 rows in use, with 8 features and the label cancelled" in visitor.text
    assert "30 rows with an empty label predicted from all 1,170" in change(visitor, tab="predict").text
    for settings in (
        {"view": "why", "why": "new", "row": 30},
        {"view": "script"},
        {"tab": "code"},
    ):
        assert not change(visitor, **settings).errors


@pytest.mark.parametrize(
    "content", [b"a,b\n1,x\n2,y\n3,x\n", b"a,b\n1,x\n2,x\n3,x\n4,x\n", b"a,b\np,1.5\nq,2.5\np,4\nq,\n"]
)
def test_a_tiny_table_gets_every_view(visit, content):
    visitor = visit(PREDICT).upload("table", "tiny.csv", content)
    change(visitor, label=1, cols=0, header=1)
    for model in ("tuned", "textbook"):
        for view in ("new", "test", "why"):
            assert "Baseline" in change(visitor, model=model, view=view).text
            assert not visitor.errors


def test_scaling_for_groups_leaves_the_model_as_it_was(visit):
    visitor = change(analyst(visit, shops()), tab="clusters").set("selectbox", "scale", "minmax")
    assert "Tuned on" in change(visitor, tab="predict").text
    visitor = change(analyst(visit, shops()), tab="clusters", k=3).set("selectbox", "scale", "minmax")
    assert "with your settings, k = 3" in change(visitor, tab="predict").text
