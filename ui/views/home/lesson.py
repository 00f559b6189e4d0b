"""The lessons on the home page: the questions of one, and what is wrong with any that cannot be used."""

import streamlit as st

from data.lesson_files import Lesson, lesson_paths, read_lesson
from ui.frame.lesson import PAGE_NAMES, link_to
from ui.frame.page import contained
from ui.widgets import controls


def show_lessons() -> None:
    lessons = {}
    for name, path in lesson_paths().items():
        with contained():
            lessons[name] = read_lesson(path, PAGE_NAMES)
    titles = {name: lesson.title for name, lesson in lessons.items()}
    if len(titles) > 1:
        with st.container(width=440):
            controls.select("Lesson", "lesson", titles)
    if titles:
        _show_questions(lessons[controls.chosen("lesson", titles)])


def _show_questions(lesson: Lesson) -> None:
    st.markdown(f"## {lesson.title}\n{lesson.introduction}")
    rows = st.container(key="questions", gap="xsmall")
    for number, question in enumerate(lesson.questions, 1):
        ask, answer = rows.columns([3, 2], gap="xsmall")
        with ask:
            link_to(lesson, number, f"**{number}.** {question.ask}")
        if question.answer:
            answer.expander("Answer", type="compact").markdown(question.answer)
