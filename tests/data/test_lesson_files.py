from pathlib import Path

import pytest

from algos import InputError
from data.lesson_files import Question, read_lesson

PAGES = ["knn", "kmeans"]


@pytest.fixture
def read(tmp_path):
    def read_(content):
        (path := tmp_path / "week 3.md").write_bytes(
            content if isinstance(content, bytes) else content.encode()
        )
        return read_lesson(path, PAGES)

    return read_


def test_a_lesson_as_notepad_saves_it(read):
    text = "\ufeff# Week 3\nRead first.\n\n"
    text += "## Why é?\nLook closely.\n\n/knn?k=1\n\nOne.\n\n### More\nTwo.\n##Then?\n/kmeans"
    lesson = read(text.replace("\n", "\r\n"))
    assert lesson[:3] == ("week 3", "Week 3", "Read first.")
    assert lesson.questions == [
        Question("Why é?", "Look closely.", "knn", {"k": "1"}, "One.\n\n### More\nTwo."),
        Question("Then?", "", "kmeans", {}, ""),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "/knn?k=3&pts=1_2_a%20b",
        "knn?k=3&pts=1_2_a+b",
        "  http://localhost:8501/knn?k=3&pts=1_2_a+b  ",
        "<https://example.org/course/knn/?k=3&pts=1_2_a+b#top>",
        "[Open it](/knn?k=3&pts=1_2_a+b)",
        "[Open it](knn?k=3&pts=1_2_a+b)",
    ],
)
def test_a_link_in_any_usual_form(read, line):
    [question] = read(f"## Q\n{line}\nA").questions
    assert question[2:] == ("knn", {"k": "3", "pts": "1_2_a b"}, "A")


def test_a_link_to_reading_may_stand_before_the_link_to_the_view(read):
    [question] = read("## Q\nhttps://example.org/notes\n/knn\nA").questions
    assert (question.detail, question.page) == ("https://example.org/notes", "knn")


def test_without_a_title_the_name_serves(read):
    assert read("Hello.\n## Q\n/knn")[1:3] == ("week 3", "Hello.")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it has no questions"),
        ("# Title\n### Q\n/knn", "it has no questions"),
        ("## A\n/knn\n## B\nNo link.", "question 2, “B”, has no link"),
        ("## A\n/knm?k=1", "links to /knm, which is no page. The pages are knn, kmeans"),
        ("##\n/knn", "question 1 has no words"),
        ("## é\n/knn".encode("cp1252"), "not UTF-8"),
        ("## A\n/knn".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(read, content, cause):
    with pytest.raises(InputError, match=rf"week 3\.md cannot be used: .*{cause}"):
        read(content)


def test_the_example_in_the_docs_is_a_lesson(tmp_path):
    docs = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text(encoding="utf-8")
    (path := tmp_path / "example.md").write_text(
        docs.split("```")[1].removeprefix("markdown"), encoding="utf-8"
    )
    questions = read_lesson(path, ["knn", "accuracy_vs_k"]).questions
    assert [question.settings for question in questions] == [{"k": "1", "ask": "1"}, {"k": "1"}]
