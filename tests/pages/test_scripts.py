"""The script that a page hands out prints the page's numbers."""

import ast
import contextlib
import io

import numpy as np
import pytest

from ui.text import number, percent


@pytest.fixture
def printed(downloads, tmp_path, monkeypatch):
    def run(visitor):
        visitor.app.session_state["script"] = True
        script = visitor.run().app.code[0].value
        imported = {
            node.module if isinstance(node, ast.ImportFrom) else node.names[0].name
            for node in ast.walk(ast.parse(script))
            if isinstance(node, ast.Import | ast.ImportFrom)
        }
        assert {name.partition(".")[0] for name in imported} == {"numpy", "sklearn"}
        monkeypatch.chdir(tmp_path)
        if "nearmeans_rows.csv" in script:
            (tmp_path / "nearmeans_rows.csv").write_bytes(downloads["nearmeans_rows.csv"]())
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(script, {})
        return dict(line.split(": ", 1) for line in output.getvalue().splitlines())

    return run


def metrics(visitor):
    return [metric.value for metric in visitor.app.metric]


@pytest.mark.parametrize(
    "link",
    [
        "data=iris2",
        "data=moons&k=9&p=1&gen=3&seed=4&test=40",
        "data=cancer&x=3&y=7&k=11&p=inf&scale=minmax&weights=distance",
        "data=dating&k=7&p=3&weights=distance&qx=40000&qy=8",
    ],
)
def test_knn(visit, printed, link):
    visitor = visit(f"knn?{link}")
    output = printed(visitor)
    assert [output["prediction"], percent(float(output["test accuracy"]))] == metrics(visitor)


def test_knn_regression_on_typed_points(visit, printed):
    visitor = visit("knn?data=typed&pts=0_0_1.5~1_3_2.5~4_1_7~9_9_20&k=3&weights=distance&qx=1&qy=1")
    assert [number(float(printed(visitor)["prediction"]))] == metrics(visitor)


@pytest.mark.parametrize(
    "link",
    [
        "data=cancer&weights=distance",
        "data=moons&weights=distance&seed=2&folds=3&p=1",
        "data=diabetes&kmax=30",
    ],
)
def test_choosing_k(visit, printed, link):
    visitor = visit(f"accuracy_vs_k?{link}")
    output = printed(visitor)
    shown = percent if "test accuracy" in output else lambda score: number(score, 3)
    test_score = output.get("test accuracy") or output["test RMSE"]
    assert f"is {shown(float(output['best cross-validated score']))}, first reached" in visitor.text
    assert f"at k = {output['recommended k']} {shown(float(test_score))}" in visitor.text


@pytest.mark.parametrize(
    "link",
    [
        "",
        "data=wine&clusters=3",
        "data=iris&cols=0_2_3&scale=minmax&start=random&seed=5",
        "data=typed&clusters=2&start=own&centres=2_3~8_1",
    ],
)
def test_kmeans(visit, printed, link):
    visitor = visit(f"kmeans?{link}")
    output = printed(visitor)
    assert number(float(output["inertia"]), 2) == metrics(visitor)[0]
    assert f"mean {float(output['mean silhouette']):.3f}" in visitor.text
    visitor.go(f"kmeans?{link}&tab=clusters")
    for size, center in zip(*(ast.literal_eval(output[key]) for key in ("sizes", "centres")), strict=True):
        assert " ".join([str(size), *map(number, center)]) in visitor.text


def test_an_upload_whose_text_looks_like_code(visit, printed):
    label = "'''+1/0+\"\"\"\\"
    rows = np.random.default_rng(0).normal(size=(60, 3))
    table = '"a\n1/0"\tb\tc\tkind\n' + "".join(
        f"{a}\t{b}\t{c}\t{label if a > 0 else 'plain'}\n" for a, b, c in rows
    )
    visitor = visit("your_data").upload("table", "own.tsv", table.encode()).go("knn?data=upload&qx=2&qy=0")
    output = printed(visitor)
    assert output["prediction"] == label
    assert percent(float(output["test accuracy"])) == metrics(visitor)[1]
