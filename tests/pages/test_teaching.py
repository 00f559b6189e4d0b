"""Lessons on their pages, asking first, presenting, and figures."""

import html
import io
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pyarrow as pa
import pytest
from PIL import Image

from data import lesson_files
from ui.frame.lesson import PAGE_NAMES

ROOT = Path(__file__).parents[2]
TEACHING_PAGES = [name for name in PAGE_NAMES if name != "your_data"]


@pytest.fixture
def lessons(tmp_path, monkeypatch):
    monkeypatch.setattr(lesson_files, "FOLDER", tmp_path)
    (tmp_path / "mine.md").write_text(
        "# Mine\n## First?\n/knn?k=1&ask=1\nIslands.\n## Second?\n/kmeans\nBlobs."
    )
    return tmp_path


def links(visitor):
    return {
        each.proto.label: (each.proto.page, each.proto.query_string) for each in visitor.app.get("page_link")
    }


def rows(chart):
    return {
        each.name: pa.ipc.open_stream(each.data.data).read_all().to_pydict() for each in chart.proto.datasets
    }


def open_menu(visitor):
    visitor.app.session_state["present menu"] = True
    return visitor.run()


def test_a_faulty_lesson_is_reported_and_the_others_work(visit, lessons):
    (lessons / "other.md").write_text("## Where?")
    visitor = visit()
    assert "other.md cannot be used: question 1, “Where?”, has no link" in visitor.errors
    assert links(visitor)["**2.** Second?"] == ("kmeans", "lesson=mine&question=2")


def test_the_question_stays_through_changes_and_leads_on(visit, lessons):
    visitor = visit("knn?k=1&lesson=mine&question=1&present=1").set("slider", "k", 7)
    assert "1 of 2. First?" in visitor.text
    assert links(visitor)["Next question"] == ("kmeans", "lesson=mine&question=2&present=1")
    assert links(visit("kmeans?lesson=mine&question=99"))["Previous"] == (
        "knn",
        "k=1&ask=1&lesson=mine&question=1",
    )


def test_reset_returns_to_the_question(visit, lessons):
    visitor = visit("knn?k=9&p=1&lesson=mine&question=1").press("Reset")
    assert visitor.link == {"k": "1", "ask": "1", "lesson": "mine", "question": "1"}


def test_a_link_to_a_lesson_that_is_gone_still_shows_its_view(visit, lessons):
    visitor = visit("knn?lesson=../tour&question=1")
    assert "no lesson called “../tour”" in visitor.errors
    assert visitor.n_pictures


@pytest.mark.parametrize("page", TEACHING_PAGES)
def test_asking_first_leaves_no_result_on_the_page(visit, page):
    shown = visit(page)  # This fills the caches, which must not give the result away.
    finding = shown.app.get_by_key("finding").markdown[0].value
    asked = visit(f"{page}?ask=1")
    assert finding not in [each.value for each in asked.app.markdown]
    assert not (asked.app.metric or asked.app.tabs or asked.app.image)
    for chart in asked.app.get("vega_lite_chart"):
        assert rows(chart).keys() <= {"frame", "points", "hollow", "names", "starts", "query"}
    assert asked.press("Reveal").text == shown.text


@pytest.mark.parametrize(("page", "n_colors"), [("knn", 3), ("kmeans", 1), ("kd_tree", 1)])
def test_asking_first_keeps_classes_but_not_colours_that_the_algorithm_gave(visit, page, n_colors):
    [chart] = visit(f"{page}?ask=1").app.get("vega_lite_chart")
    assert len(set(rows(chart)["points"]["color"])) == n_colors


@pytest.mark.parametrize("address", ["kmeans?data=customers", "your_data?data=customers&tab=clusters"])
def test_asking_first_does_not_start_on_the_number_of_groups(visit, address):
    asked = visit(f"{address}&ask=1")
    assert asked.widget("slider", "clusters").value != 3
    assert "3 groups" not in asked.text
    assert asked.press("Reveal").widget("slider", "clusters").value == 3


@pytest.mark.parametrize("page", PAGE_NAMES)
def test_every_page_shows_real_source_in_a_code_tab(visit, page):
    visitor = visit(f"{page}?tab=code" + "&data=customers" * (page == "your_data"))
    [listing] = [each.proto.body for each in visitor.app.get("html") if 'class="source"' in each.proto.body]
    path, number, markup = re.search(r'<p>(.*?)</p><div data-line="(\d+)"[^>]*>(.*?)</div>', listing).groups()
    line = (ROOT / path).read_text(encoding="utf-8").splitlines()[int(number) - 1]
    assert path.startswith("algos/")
    assert html.unescape(re.sub("<[^>]*>", "", markup)).strip() == line.strip() != ""
    assert "Code" in [tab.label for tab in visitor.app.tabs]


@pytest.mark.parametrize("page", ["kmeans", "kd_tree"])
def test_a_stepper_marks_another_line_at_another_kind_of_step(visit, page):
    def marked(step):
        bodies = [each.proto.body for each in visit(f"{page}?tab=code&step={step}").app.get("html")]
        return tuple(re.findall(r'<mark data-line="(\d+)"', " ".join(bodies)))

    lines = {marked(step) for step in range(1, 5)}
    assert len(lines) > 1
    assert () not in lines


def test_reveal_stays_at_the_step(visit):
    assert visit("kmeans?step=2&ask=1").press("Reveal").link == {"step": "2"}


@pytest.mark.parametrize("page", ["normalisation", "knn"])
def test_one_visitors_presenting_leaves_anothers_charts_alone(visit, page):
    def is_enlarged(address):
        return "windowSize" in json.dumps(visit(address).app.get("vega_lite_chart")[0].proto.spec)

    assert is_enlarged(f"{page}?k=13&present=1")
    assert not is_enlarged(f"{page}?k=13")


@pytest.mark.parametrize("page", TEACHING_PAGES)
def test_every_chart_is_offered_and_the_main_one_has_its_title(visit, downloads, page):
    visitor = open_menu(visit(f"{page}?tab=space"))
    charts = visitor.app.get("vega_lite_chart")
    assert [button.label for button in visitor.app.download_button].count("SVG") == len(charts)
    main = next(make() for name, make in downloads.items() if name.endswith(".svg"))
    assert charts[0].proto.alt.lower() in " ".join(ElementTree.fromstring(main).itertext()).lower()


def test_a_legend_goes_only_with_the_charts_that_it_explains(visit, downloads):
    open_menu(visit("kmeans?tab=choose"))
    elbow, silhouettes = (
        next(make() for name, make in downloads.items() if name.startswith(start) and name.endswith("svg"))
        for start in ("inertia", "the_silhouette")
    )
    assert "cluster 1" not in elbow
    assert "cluster 1" in silhouettes


def test_a_figure_has_its_axes_legend_and_regions(visit, downloads):
    open_menu(visit("knn"))
    svg, png = (
        next(make() for name, make in downloads.items() if name.endswith(end)) for end in ("svg", "png")
    )
    words = set(ElementTree.fromstring(svg).itertext())
    assert {"sepal length (cm)", "sepal width (cm)", "setosa", "virginica", "hollow: test rows"} <= words
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    assert picture.width > 1920
    red, _, blue = picture.getpixel((picture.width // 6, picture.height // 6))
    assert blue > red + 20  # Setosa's region.
