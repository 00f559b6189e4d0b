"""Each answer of the lesson holds in the view that it links to."""

import re
from urllib.parse import urlencode

import pytest

from data.lesson_files import BUNDLED, lesson_paths, read_lesson
from ui.frame.lesson import PAGE_NAMES

LESSON = read_lesson(lesson_paths()[BUNDLED], PAGE_NAMES).questions

# In the lesson's order, the words that the view must show. Those after a "then" follow one more change.
EVIDENCE = [
    ["The 2 nearest neighbours of (5, 2.6) are all versicolor"],
    ["Prediction, k = 1", "Test accuracy 64.4%", "then k=15", "Prediction, k = 15", "Test accuracy 73.3%"],
    ["At p = 3, (4, 4) is nearer", "(5, 1) 4 ", "(4, 4) 3.7798", "p ≈ 2.409", "then p=2", "(4, 4) 4.2426"],
    ["Training rows, k = 1 94.3%"],
    ["runs from 3 to 37"],
    ["flyer miles makes up over 99.9%", "20.0% raw, 5.0% with min-max"],
    ["By raw pixels, 7 of 540 test digits are misread"],
    ["Nearest to (3, 4.5): (2, 3) at 1.8028", "entered 4 of 6 nodes", "prune the far side and its 2 points"],
    ["Among 1,000 points a search enters 1.5% of the nodes in 2 dimensions, and 100.0% in 32"],
    ["The elbow suggests K = 3; the silhouette suggests K = 2 (0.705), with a lower peak at K = 4"],
    ["No natural groups", "mean 0.4"],
    ["the clusters place 50."],
    ["Indexed PNG, 64 colours", "The JPEG is smaller than the indexed PNG, and closer to the original"],
    [
        "relies most on late deliveries and direct debit",
        "Test accuracy 83.5% Baseline accuracy 73.5%",
        "then model=textbook",
        "Test accuracy 81.8%",
    ],
    ["3 groups. A valley parts each from its neighbours", "The adjusted Rand index is 0.015"],
]
NUMBER = r"\d+(?:[.,]\d+)*%?"


@pytest.mark.parametrize(
    ("question", "evidence"), list(zip(LESSON, EVIDENCE, strict=True)), ids=range(len(LESSON))
)
def test_the_answer_holds_in_its_view(visit, question, evidence):
    address = f"{question.page}?{urlencode(question.settings | {'ask': 0})}"
    visitor = visit(address)
    for words in evidence:
        if words.startswith("then "):
            visitor.go(f"{address}&{words.removeprefix('then ')}")
        else:
            assert words in visitor.text
    assert set(re.findall(NUMBER, question.answer)) <= set(re.findall(NUMBER, " ".join(evidence)))


def test_the_home_page_links_to_every_question_and_page(visit):
    visitor = visit()
    links = {(link.proto.page, link.proto.query_string) for link in visitor.app.get("page_link")}
    for number, question in enumerate(LESSON, 1):
        assert (question.page, f"{urlencode(question.settings)}&lesson=tour&question={number}") in links
    assert {question.page for question in LESSON} == set(PAGE_NAMES)
    assert visitor.n_pictures == 2
