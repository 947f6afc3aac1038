"""Where a table of throws starts: below any titles, and perhaps a header."""

import re
from collections import Counter
from collections.abc import Sequence

from hazard.core.dice import FACES
from hazard.text.columns import Options, Role, role
from hazard.text.rows import Cells, figures

_NAMES = re.compile(r"(?i)(?:die|dice|face) [1-9ab]\b|\S+ (?:die|face)\b(?! \d)|\S+")
_WORD_OR_DATE = re.compile(r"[^\W\d_]{3}|^\d{4}\b|\d+([-/.])\d+\1\d+")
_NOT_A_NAME = re.compile(r" .* |^\d{3}|\d{4}|^\w-\w$")  # Prose, or half a throw.
_LIKE_A_THROW = re.compile(r"(?i)\d\W+(\w|one|two|three|four|five|six)\b|\w\W+\d\b")


def find_start(head: Sequence[Cells], spaced: bool, options: Options) -> tuple[int, Cells]:
    """Where the throws start, and the columns' names, which are blank if there is no header."""
    shapes = [frozenset(at for at, cell in enumerate(cells) if figures(cell)) for cells in head]
    [(shape, _)] = Counter(filter(None, reversed(shapes))).most_common(1)
    first = next(at for at, each in enumerate(shapes) if each >= shape)
    [(width, _)] = Counter(len(_trimmed(cells)) for cells in head[first:][::-1]).most_common(1)
    above = [_trimmed(cells) for cells in head[: first + 1]]
    names = [(*_NAMES.findall(" ".join(c)),) if spaced and len(c) > width else c for c in above]
    rank, at = max((_rank(each, width, spaced, options), at) for at, each in enumerate(names))
    if rank:
        # With a name missing, as R leaves one out, the rest may be over the wrong columns.
        found = names[at] if len(head[at]) > max(shape) else ("?",) * width
        return at + 1, found + ("",) * (width - len(found))
    # What might be a spoilt throw is left in the table, to be refused.
    for at, cells in enumerate(above):
        text = " ".join(cells)
        in_place = len(cells) <= width and any(len(cells[n]) < 3 for n in shapes[at] & shape)
        if in_place or _LIKE_A_THROW.match(text) or not _WORD_OR_DATE.search(text):
            break
    return at, ("",) * width


def _rank(cells: Cells, width: int, spaced: bool, options: Options) -> int:
    """How surely a row is the header, from 0 for not at all."""
    words = [cell for cell in cells if cell and not figures(cell)]
    roles = {role(word) for word in words}
    wanted = {str(each).casefold() for option in options.values() for each in option}
    asked = any(word.casefold() in wanted for word in words)
    labelled = any(w.isalpha() and role(w) in (Role.LONE, Role.INDEX, Role.NOTE) for w in words[:1])
    if numbers := [n for cell in cells for n in figures(cell)]:
        # Dice and faces are numbered from 1, and pandas numbers its columns from 0.
        counts_up = len(numbers) > 1 and numbers == [*range(1, len(numbers) + 1)]
        across = len(numbers) == len(options.get("count", ())) == len(FACES)
        return int((counts_up and (asked or labelled or across)) or cells[:3] == ("", "0", "1"))
    if spaced:  # Words that merely number as many as the columns are a title.
        fits = len(cells) >= min(width, 2) and Role.UNKNOWN not in roles
        return 2 * (fits or (len(cells) == width and labelled)) + 3 * asked
    if len(cells) < min(width, 2):
        return 0
    is_odd = len(set(words)) < len(words) or any(map(_NOT_A_NAME.search, words))
    return 3 if asked else 2 if roles - {Role.UNKNOWN} else int(not is_odd)


def _trimmed(cells: Cells) -> Cells:
    return cells[: max(at for at, cell in enumerate(cells, start=1) if cell)]
