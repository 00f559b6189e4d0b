"""A working as text to paste into homework: paragraphs of Markdown and tables, as Markdown or as LaTeX."""

import re
from collections.abc import Sequence
from typing import TypeAlias

Rows: TypeAlias = list[list[str]]  # The first holds the headings.

_FORMULA = re.compile(r"(?:max|[\d .,e+−×·/()|√²^=≈∞])*\d(?:max|[\d .,e+−×·/()|√²^=≈∞])*")
_SYMBOLS = {"−": "-", "×": r"\times ", "·": r"\cdot ", "²": "^2", "≈": r"\approx ", "∞": r"\infty "}
_SYMBOLS |= {"√": r"\surd ", "≤": r"\le ", "≥": r"\ge ", "≠": r"\ne ", "→": r"\to ", "✓": r"\surd "}
_ESCAPES = str.maketrans(
    {char: f"\\{char}" for char in "#$%&_{}"}
    | {char: f"${maths.strip()}$" for char, maths in (_SYMBOLS | {"<": "<", ">": ">", "|": "|"}).items()}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "[": "{[}",
        "*": "{*}",
    }
)


def to_markdown(parts: Sequence[str | Rows]) -> str:
    blocks = [part if isinstance(part, str) else _markdown_table(part) for part in parts]
    return "\n\n".join(blocks).replace("\u2060", "") + "\n"


def to_latex(parts: Sequence[str | Rows]) -> str:
    blocks = [_latex_paragraph(part) if isinstance(part, str) else _latex_table(part) for part in parts]
    return "\n\n".join(blocks).replace("\u2060", "") + "\n"


def _markdown_table(rows: Rows) -> str:
    head, *body = ([re.sub(r"[\\|*_`<\[$&~]", r"\\\g<0>", cell) for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in [head, ["---"] * len(head), *body])


def _latex_paragraph(markdown: str) -> str:
    """Bold is all the Markdown that a working uses."""
    pieces = [re.sub(r"\\(.)", r"\1", piece).translate(_ESCAPES) for piece in markdown.split("**")]
    return "".join(rf"\textbf{{{piece}}}" if place % 2 else piece for place, piece in enumerate(pieces))


def _latex_table(rows: Rows) -> str:
    head, *body = (" & ".join(map(_latex_cell, row)) + r" \\" for row in rows)
    return "\n".join(
        [rf"\begin{{tabular}}{{{'l' * len(rows[0])}}}", head, r"\hline", *body, r"\end{tabular}"]
    )


def _latex_cell(cell: str) -> str:
    if not _FORMULA.fullmatch(cell) or re.search(r"\^(?![\d(])", cell):
        return cell.translate(_ESCAPES)
    maths = re.sub(r"\^([\d.]+)|\^\(([^()]*)\)", r"^{\1\2}", cell)
    maths = re.sub(r"√\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)|√([\d.]+)", r"\\sqrt{\1\2}", maths)
    maths = re.sub(r"(?<=\d),(?=\d)", "{,}", maths.replace("max", r"\max"))
    return f"${maths.translate(str.maketrans(_SYMBOLS))}$"
