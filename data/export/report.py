"""A report as one HTML file that needs no other, and is fit to print. All text is escaped here."""

import base64
from collections.abc import Iterable, Sequence
from html import escape

STYLE = """
@page { margin: 16mm; }
body { font: 11pt/1.45 system-ui, sans-serif; color: #1c2a30; background: white; overflow-wrap: break-word; }
h1 { font-size: 20pt; margin: 0 0 0.5em; }
h2 { font-size: 14pt; margin: 1.4em 0 0.4em; break-after: avoid; }
h2 + p { break-after: avoid; }
img { display: block; max-width: 100%; margin: 0.6em 0; break-inside: avoid; }
table { border-collapse: collapse; width: 100%; font-size: 9.5pt; }
th, td { text-align: left; vertical-align: top; padding: 0.25em 0.8em 0.25em 0; max-width: 24em; }
tr { break-inside: avoid; border-bottom: 1px solid #d5dcdf; }
@media screen { body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; } div { overflow-x: auto; } }
"""
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def document(title: str, parts: Iterable[str]) -> bytes:
    """`parts` come from the other functions here."""
    return (
        '<!doctype html>\n<html lang="en-GB">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        f"<title>{escape(title)}</title>\n<style>{STYLE}</style>\n<h1>{escape(title)}</h1>\n"
        + "\n".join(parts)
        + "\n</html>\n"
    ).encode()


def heading(text: str) -> str:
    return f"<h2>{escape(text)}</h2>"


def paragraph(text: str, lead: str = "") -> str:
    """`lead` comes first, in bold."""
    return f"<p><b>{escape(lead)}</b> {escape(text)}</p>" if lead else f"<p>{escape(text)}</p>"


def table(columns: Sequence[tuple[str, Sequence[str]]]) -> str:
    names, cells = zip(*columns, strict=True)
    body = "".join(_row("td", row) for row in zip(*cells, strict=True))
    return f"<div><table><thead>{_row('th', names)}</thead><tbody>{body}</tbody></table></div>"


def figure(svg: str, title: str) -> str:
    """As an image, a drawing can run no script, and its ids cannot clash with another's."""
    content = base64.b64encode(svg.encode()).decode()
    return f'<img alt="{escape(title)}" src="data:image/svg+xml;base64,{content}">'


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"
