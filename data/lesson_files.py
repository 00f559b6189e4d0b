"""Lessons: Markdown files of questions, each with a link to a view and an answer."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl

from algos import InputError

FOLDER = Path(__file__).with_name("lessons")
BUNDLED = "tour"
_QUESTION = re.compile(r"^##(?!#)(.*)$", re.MULTILINE)
# On a line of its own: a bare address, <address> or [words](address).
_LINK = re.compile(r"^ *(?:<|\[.*\]\()?((?:https?://|/|\w+\?(?=\w+=))\S*?)[>)]? *$", re.MULTILINE)


class Question(NamedTuple):
    ask: str
    detail: str  # What stands between the heading and the link.
    page: str
    settings: dict[str, str]
    answer: str


class Lesson(NamedTuple):
    name: str
    title: str
    introduction: str
    questions: list[Question]


def lesson_paths() -> dict[str, Path]:
    """By name, with an instructor's own first."""
    paths = [path for path in FOLDER.glob("[!.]*") if path.suffix.lower() == ".md"]
    return {path.stem: path for path in sorted(paths, key=lambda path: (path.stem == BUNDLED, path.stem))}


def read_lesson(path: Path, pages: Collection[str]) -> Lesson:
    """`pages` are the names that a link may lead to."""
    try:
        opening, *parts = _QUESTION.split(_text(path))
        if not parts:
            raise InputError("it has no questions. Begin each with a line such as: ## Your question?")
        pairs = enumerate(zip(parts[::2], parts[1::2], strict=True), 1)
        questions = [_question(number, ask.strip(), body, pages) for number, (ask, body) in pairs]
    except InputError as error:
        raise InputError(f"The lesson {path.name} cannot be used: {error}") from error
    first, _, rest = opening.strip().partition("\n")
    title, introduction = (first.lstrip("# "), rest) if first.startswith("#") else (path.stem, opening)
    return Lesson(path.stem, title.strip(), introduction.strip(), questions)


def _text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError("it is not UTF-8 text. Save it again with the encoding UTF-8.") from error
    except OSError as error:
        raise InputError(f"it cannot be opened ({error.strerror}).") from error


def _question(number: int, ask: str, body: str, pages: Collection[str]) -> Question:
    if not ask:
        raise InputError(f"question {number} has no words after its ##.")
    links = list(_LINK.finditer(body))
    for link in links:
        path, _, query = link[1].partition("#")[0].partition("?")
        if (page := path.rstrip("/").rpartition("/")[2]) in pages:
            detail, answer = body[: link.start()].strip(), body[link.end() :].strip()
            return Question(ask, detail, page, dict(parse_qsl(query)), answer)
    which = f"question {number}, “{ask}”,"
    if links:
        raise InputError(f"{which} links to {path}, which is no page. The pages are {', '.join(pages)}.")
    raise InputError(f"{which} has no link. Paste one from Copy link, on a line of its own.")
