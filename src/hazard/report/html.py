"""A page as HTML, in which all text stays text."""

from collections.abc import Iterable, Sequence
from html import escape

from hazard.report.page import Block, Heading, Table


def as_html(page: Iterable[Block]) -> str:
    """A page for a notebook."""
    return "".join(map(_block, filter(None, page)))


def _block(block: Block) -> str:
    if isinstance(block, Table):
        head, body = _row("th", block.headers), "".join(_row("td", row) for row in block.rows)
        return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"
    return (
        f"<p><b>{_text(block)}</b></p>" if isinstance(block, Heading) else f"<p>{_text(block)}</p>"
    )


def _row(tag: str, cells: Sequence[object]) -> str:
    return f"<tr>{''.join(f'<{tag}>{_text(cell)}</{tag}>' for cell in cells)}</tr>"


def _text(value: object) -> str:
    # A notebook would take what lies between two dollar signs for mathematics.
    return escape(str(value)).replace("$", "<span>$</span>")
