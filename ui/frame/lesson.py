"""A lesson's question, kept in sight on the page that it opens."""

from pathlib import PurePath

import streamlit as st

from algos import InputError
from data.lesson_files import Lesson, lesson_paths, read_lesson
from ui.frame import link, modes
from ui.frame.pages import PAGES
from ui.text import literal

PAGE_NAMES = [PurePath(path).stem for path in PAGES if path != "app.py"]


def settings_of(lesson: Lesson, number: int) -> dict[str, str]:
    """The link of a question, counted from 1. Who is presenting goes on presenting."""
    place = {"lesson": lesson.name, "question": str(number)}
    return lesson.questions[number - 1].settings | place | ({"present": "1"} if modes.presenting() else {})


def link_to(lesson: Lesson, number: int, label: str, arrow: str = "forward") -> None:
    st.page_link(
        f"pages/{lesson.questions[number - 1].page}.py",
        label=label,
        icon=f":material/arrow_{arrow}:",
        icon_position="right" if arrow == "forward" else "left",
        query_params=settings_of(lesson, number),
    )


def show_question() -> None:
    try:
        lesson, number = _in_link()
    except InputError as error:
        st.error(literal(error))
        return
    question = lesson.questions[number - 1]
    with st.container(key="question", horizontal=True, vertical_alignment="center", gap="xsmall"):
        words = f"{number} of {len(lesson.questions)}. **{question.ask}**\n\n{question.detail}"
        st.markdown(words, width="stretch")
        if question.answer and not modes.asking():
            answer = st.popover("Answer", type="tertiary", key=f"answer {number}", on_change="rerun")
            if answer.open:
                answer.markdown(question.answer)
        if number > 1:
            link_to(lesson, number - 1, "Previous", "back")
        if number < len(lesson.questions):
            link_to(lesson, number + 1, "Next question")
        else:
            st.page_link("app.py", label="All questions", query_params={"lesson": lesson.name})


def opening_settings() -> dict[str, str]:
    """What Reset goes back to: in a lesson, the question as it opened."""
    try:
        return settings_of(*_in_link()) if link.get("question") else {}
    except InputError:
        return {}


def _in_link() -> tuple[Lesson, int]:
    name, paths = link.get("lesson"), lesson_paths()
    if name not in paths:
        raise InputError(f"This server has no lesson called “{name}”. The view that it links to is below.")
    lesson = read_lesson(paths[name], PAGE_NAMES)
    return lesson, int(min(max(link.number("question") or 1, 1), len(lesson.questions)))
