"""A short table for a notebook."""

from collections.abc import Iterable, Sequence
from html import escape


def html_table(caption: str, headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A captioned table, in which all text stays text."""
    head, body = _row("th", headers), "".join(_row("td", row) for row in rows)
    return f"<p>{_text(caption)}</p><table><thead>{head}</thead><tbody>{body}</tbody></table>"


def _row(tag: str, cells: Sequence[object]) -> str:
    return f"<tr>{''.join(f'<{tag}>{_text(cell)}</{tag}>' for cell in cells)}</tr>"


def _text(value: object) -> str:
    # A notebook would take what lies between two dollar signs for mathematics.
    return escape(str(value)).replace("$", "<span>$</span>")
