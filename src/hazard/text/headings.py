"""What stands above a table of throws: titles, a header, and the meaning of its names."""

import re
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum

from hazard.text.rows import SPACES, Row, pair, whole


class Role(Enum):
    """What a column holds, with the words that say so. The first that fits a name wins."""

    UNSURE = r"^(n|num|number|throws|rolls)$"
    COUNT = r"\b(counts?|freq\w*|times|tally|occurrences|observed|qty|quantity|how \w+)\b|" + (
        r"\b(number|num|no|n|total)( of)? (throws|rolls)\b"
    )
    TOTAL = r"\b(total|sum|score)\b"
    FACE = r"\b(die|dice|face)\b|^(d|roll|throw) [12ab]$|" + (
        r"^(first|second|1 st|2 nd|(high|low)(er)?|left|right|red|white|blue|green|black|[abxy])$"
    )
    INDEX = r"^(#|i)$|\b(index|idx|id|no|nr|row|throw|roll|trial|round|game|session|unnamed)\b"
    NOTE = r"\b(date|time|timestamp|player|name|caster|notes?|comments?|remarks?)\b"
    UNKNOWN = ""


_WORD = re.compile(r"[^\W\d_]{3}")
_FOR_A_FACE = re.compile(
    r"one|two|three|four|five|six|n/?a|nan|null|none|#\S+|[^\w#]+|-?\d(?!st|nd)\S{0,3}",
    re.IGNORECASE,
)
_STARTS_AS_A_THROW = re.compile(
    r"\d[- +](?:\w|one|two|three|four|five|six)\b|\S \d\b|\d ?[-+] ?\w+$", re.IGNORECASE
)
_NAME_OF_TWO_WORDS = re.compile(r"\b(?:die|dice|face) [12ab]\b|\S+ (?:die|face)\b(?! [12ab]\b)|\S+")


def role(name: str) -> Role:
    """The meaning of a column's name, however it is spelled: Die 1, die_1, DIE1."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    words = " ".join(re.findall(r"[^\W\d_]+|\d+|#", spaced))
    return next(each for each in Role if re.search(each.value, words))


def is_throw(row: Row) -> bool:
    """Whether a row is plainly one of the table's own, be it good or bad."""
    figures = sum(2 if pair(cell) else whole(cell) is not None for cell in row.cells)
    if row.separator == SPACES:  # Prose has figures too: "Session 3 of 4".
        return figures >= 2 and sum(cell[:1].isalpha() for cell in row.cells) < figures
    return figures >= 2 and any(pair(cell) or (whole(cell) or 10) < 10 for cell in row.cells)


def split_heading(above: Sequence[Row], first: Row) -> tuple[Row | None, Sequence[Row]]:
    """The header among the rows above the first plain throw, and those that are bad throws."""
    for at in reversed(range(len(above))):
        header = _as_header(above[at], first)
        if header and any(role(name) is not Role.UNKNOWN for name in header.cells):
            return header, above[at + 1 :]
    header = _as_header(above[-1], first) if above else None
    return header, [row for row in above if _is_spoilt_throw(row, first)]


def _as_header(row: Row, first: Row) -> Row | None:
    if row.separator == SPACES and len(row.cells) != len(first.cells):
        row = replace(row, cells=tuple(_NAME_OF_TWO_WORDS.findall(str(row).lower())))
    if _is_spoilt_throw(row, first) or any(whole(cell) is not None for cell in row.cells):
        return None
    roles = [role(name) for name in row.cells]
    if row.separator == SPACES:
        # Words that merely number as many as the columns are a title.
        all_known = Role.UNKNOWN not in roles and first.separator == SPACES
        return row if all_known and len(roles) >= len(first.cells) else None
    if len(roles) == len(first.cells):
        return row
    short = all(len(name.split()) <= 2 for name in row.cells)
    return row if Role.COUNT in roles[1:] or (short and roles.count(Role.FACE) >= 2) else None


def _is_spoilt_throw(row: Row, first: Row) -> bool:
    """A title is made of words. What is more like the rows below must not pass for one."""
    cells = [cell for cell in row.cells if cell]
    if not any(map(str.isalpha, str(row))):
        return not re.fullmatch(r"\d{4}|\d+([-/.])\d+\1\d+( [\d:]+)?", str(row))  # A date.
    if row.separator == SPACES and _WORD.search(str(row)):
        if _STARTS_AS_A_THROW.match(str(row)):
            return True
        if first.separator != SPACES or len(cells) > len(first.cells):
            return False
    if len(cells) > 1 and len(set(cells)) == 1:
        return True
    counted = len(cells) == len(first.cells) > 2 and any(map(whole, cells))
    half_a_pair = len(cells) <= len(first.cells) and re.fullmatch(r"\w[-+]\w", cells[0])
    return bool(counted or half_a_pair) or any(
        _FOR_A_FACE.fullmatch(cell) and not re.fullmatch(r"\d{3,}", cell) for cell in cells
    )
