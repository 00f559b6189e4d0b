"""The Code tab: the source that really runs, with the line of the current step marked."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from functools import cache
from itertools import groupby
from types import ModuleType

import streamlit as st
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

Part = Callable[..., object] | ModuleType


def show_source(*parts: Part, mark: str = "") -> None:
    """Functions, classes or modules, in the order given. `mark` names a step: see `marked_lines`."""
    marked = any(marked_lines(_source(part)[0], mark) for part in parts)
    st.caption(
        "This is the code that runs, read from its file."
        + (" The marked line is the step on show." if marked else "")
    )
    files = (
        f"<p>{path}</p>{'<br>'.join(_listing(part, mark) for part in group)}"
        for path, group in groupby(parts, _path)
    )
    st.html(f'<div class="source" tabindex="0">{"".join(files)}</div>')


@cache
def marked_lines(source: str, mark: str) -> frozenset[int]:
    """The lines, from 1, of each `yield` that holds the text `mark`, or else of each call of that name."""
    nodes = list(ast.walk(ast.parse(source)))
    yields = [node for node in nodes if isinstance(node, ast.Yield) and mark in _constants(node)]
    calls = [node for node in nodes if isinstance(node, ast.Call) and _name(node) == mark]
    found: list[ast.expr] = [*(yields or calls)] if mark else []
    return frozenset(line for node in found for line in range(node.lineno, (node.end_lineno or 0) + 1))


def _constants(node: ast.AST) -> list[object]:
    return [part.value for part in ast.walk(node) if isinstance(part, ast.Constant)]


def _name(call: ast.Call) -> str:
    return ast.unparse(call.func).split(".")[-1]


def _path(part: Part) -> str:
    module = part.__name__ if isinstance(part, ModuleType) else part.__module__
    return f"{module.replace('.', '/')}.py"


@cache
def _source(part: Part) -> tuple[str, int]:
    """Its text, and the number of its first line in its file."""
    lines, first = inspect.getsourcelines(part)
    return textwrap.dedent("".join(lines)), max(first, 1)


@cache
def _listing(part: Part, mark: str) -> str:
    source, first = _source(part)
    colored = highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)).splitlines()
    marked = marked_lines(source, mark)
    lines = (
        _line(markup, first + place, len(text) - len(text.lstrip()), marked=place + 1 in marked)
        for place, (text, markup) in enumerate(zip(source.splitlines(), colored, strict=True))
    )
    return "".join(lines)


def _line(markup: str, number: int, indent: int, *, marked: bool) -> str:
    """On a narrow screen a long line wraps, and stays inside its `indent`."""
    tag = "mark" if marked else "div"
    return f'<{tag} data-line="{number}" style="--indent: {indent}ch">{markup}</{tag}>'
