"""The script that a page hands out prints the page's numbers."""

import ast
import contextlib
import io

import numpy as np
import pytest

from data.sets.registry import SOURCES
from ui.text import number, percent
from ui.widgets.picker import WITH_TARGET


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


def score(output):
    return (
        percent(float(output["test accuracy"]))
        if "test accuracy" in output
        else number(float(output["test RMSE"]), 3)
    )


@pytest.mark.parametrize(
    "link",
    [
        *(f"data={name}&k=4" for name in WITH_TARGET),
        "data=iris&k=1&qx=5.4&qy=2.8&test=10",
        "data=iris&k=6&metric=hamming&weights=distance",
        "data=iris&k=2&metric=cosine&weights=distance_squared",
        "data=moons&k=9&p=1&gen=3&seed=4&test=40",
        "data=cancer&x=3&y=7&k=11&p=inf&scale=minmax&weights=distance",
        "data=dating&k=7&p=100&scale=none&weights=distance&qx=40000&qy=8",
    ],
)
def test_knn(visit, printed, link):
    visitor = visit(f"knn?{link}")
    output = printed(visitor)
    prediction = number(float(output["prediction"])) if "test RMSE" in output else output["prediction"]
    assert [prediction, score(output)] == metrics(visitor)


def test_knn_without_labels(visit, printed):
    assert printed(visit("knn?data=typed&pts=0_0~5_5~1_1&k=2&qx=4&qy=4"))["nearest rows"] == "[2, 3]"


def test_knn_regression_on_typed_points(visit, printed):
    visitor = visit("knn?data=typed&pts=0_0_1.5~1_3_2.5~4_1_7~9_9_20&k=3&weights=distance&qx=1&qy=1")
    assert [number(float(printed(visitor)["prediction"]))] == metrics(visitor)


def check_choosing_k(visitor, output):
    best = float(output["best cross-validated score"])
    assert f"is {number(best, 3) if 'RMSE' in visitor.text else percent(best)}, first reached" in visitor.text
    assert metrics(visitor)[0] == output["recommended k"]
    assert (
        "typed" in visitor.link.values()
        or f"at k = {output['recommended k']} {score(output)}" in visitor.text
    )


@pytest.mark.parametrize(
    "link",
    [
        *(f"data={name}&kmax={50 if name in ('iris', 'wine') else 12}" for name in WITH_TARGET),
        "data=moons&weights=distance&seed=2&folds=3&p=1&kmax=10",
        "data=iris&cv=loo&scale=minmax&p=inf&kmax=10",
        "data=typed&pts=0_0_1.5~1_3_2.5~4_1_7~9_9_20~5_5_3",
    ],
)
def test_choosing_k(visit, printed, link):
    visitor = visit(f"accuracy_vs_k?{link}")
    check_choosing_k(visitor, printed(visitor))


@pytest.mark.parametrize(
    "link", ["p=2", "p=1&scale=minmax&weights=distance", "metric=hamming", "metric=cosine"]
)
def test_an_upload_with_gaps_and_categories(visit, printed, link):
    rng = np.random.default_rng(0)
    sizes, towns = (
        rng.integers(9, size=90),
        rng.choice(["north", "south", "east", "", "rare"], 90, p=[0.4, 0.3, 0.2, 0.08, 0.02]),
    )
    rows = [
        f"{'' if n % 7 == 0 else size / 2},{town},{'xy'[int(size + rng.normal() > 4)]}"
        for n, (size, town) in enumerate(zip(sizes, towns, strict=True))
    ]
    visitor = visit("your_data").upload("table", "own.csv", "\n".join(["size,town,kind", *rows]).encode())
    visitor.go(f"accuracy_vs_k?data=upload&kmax=10&{link}")
    assert "5 folds of 63 training rows" in visitor.text
    check_choosing_k(visitor, printed(visitor))
    output = printed(visitor.go(f"knn?data=upload&k=4&{link}"))
    assert [output["prediction"], score(output)] == metrics(visitor)
    assert (
        number(float(printed(visitor.go("kmeans?data=upload&tab=code"))["inertia"]), 2) == metrics(visitor)[0]
    )


@pytest.mark.parametrize(
    "link",
    [
        *(f"data={name}&clusters=5" for name in SOURCES),
        "data=typed&pts=1_1~2_1~3_1~5_4&clusters=2&start=own&centres=1_1~3_1",
        "data=typed&pts=0~1~2&clusters=2&start=own&centres=1~100",
        "data=typed&pts=5_4~9_7~8_3~3_6~7_7~8_5&clusters=2&start=own&centres=5_4~9_7&assign=manhattan",
    ],
)
def test_the_inertia_of_kmeans(visit, printed, link):
    visitor = visit(f"kmeans?{link}&tab=code")
    assert number(float(printed(visitor)["inertia"]), 2) == metrics(visitor)[0]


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
