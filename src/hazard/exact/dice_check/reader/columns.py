"""A table's columns: which row names them, and what a name says that its column holds."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from itertools import pairwise

from hazard.core.dice import FACES
from hazard.core.errors import NotationError
from hazard.core.wording import quote
from hazard.exact.dice_check.reader.rows import Cells, figures, is_marked

_TITLE = re.compile(r"(?!\d\W|\w\W+\d\b).*([^\W\d_]{3}|\d{4})")  # Not a spoilt throw, as 3,x is.
_NAMES = re.compile(r"(?i)(?:die|dice|face) [1-9ab]\b|\S+ (?:die|face)\b(?! \d)|\S+")


class Role(Enum):
    """The meanings of names. The first that fits wins."""

    NUMBER = r"n|num|number|throws|rolls"  # A count, if its figures bear that out.
    COUNT = r"(.* )?(counts?|freq\w*|times|tally|occurrences|observed|qty|quantity|how \w+)\b.*" + (
        r"|(number|num|no|n|#|total)( of)? (throws|rolls)"
    )
    TOTAL = r"(.* )?(total|sum)s?\b.*|score|2 d 6"
    LONE = r"(which )?(die|dice)|face|result|outcome|value"  # Beside a face, "die" says which.
    DIE = r"(die|dice|d) (# )?(\d+|[a-f]|one|two)\b.*|[ab]|" + (
        r"(first|second|1 st|2 nd|(high|low)(er)?|left|right|red|white|blue|green|black)"
        r"( (die|dice|roll|throw))?"
    )
    LIKELY = r"(face|roll|throw) (# )?(\d+|[a-f]|one|two)\b.*|\w+ (die|face)|[xy]"
    INDEX = r"#|i|id|no|nr|(index|idx|row|throw|roll|trial|round|unnamed)\b.*"
    NOTE = r"(.* )?(date|time|timestamp|note|comment|remark)s?\b.*"
    PLAYER = r"(.* )?(game|session|player|caster)s?\b.*|name"
    NUMBERED = r"(\w+ )?\d+"
    UNKNOWN = ".*"


@dataclass(frozen=True)
class Column:
    """A column's place from 0, its name if it has one, and its first cells that are not blank."""

    at: int
    name: str
    sample: Cells = field(compare=False, repr=False)
    role: Role = field(compare=False, repr=False)

    @cached_property
    def figures(self) -> list[int]:
        return [figure for cell in self.sample for figure in figures(cell)]

    @cached_property
    def is_paired(self) -> bool:
        return 2 * sum(len(figures(cell)) == 2 for cell in self.sample) >= len(self.sample) > 0

    @property
    def is_running(self) -> bool:
        """Whether the figures count the rows, but for a few gaps."""
        steps = [abs(b - a) for a, b in pairwise(self.figures)]
        is_short = set(steps) == {1} and self.figures[0] < 2 and len(steps) < len(FACES)
        return steps.count(1) > 0.8 * len(steps) and (is_short or max(self.figures) > FACES[-1])

    @property
    def is_aside(self) -> bool:
        """Whether it plainly says nothing of the dice. A `roll` may be an index or a face."""
        return (
            (self.role is Role.INDEX and self.is_running)
            or self.role is Role.NOTE
            or not self.sample
        )

    def __str__(self) -> str:
        return f"column {self.at + 1}" + (f" {quote(self.name)}" if self.name else "")


def find_header(head: Sequence[Cells], spaced: bool, asked: set[str]) -> tuple[int, Cells]:
    """The first row below the titles and the header, and the names, blank if there are none.

    `asked` holds the options that were given, and the names in them.
    """
    head = [cells[: max(n for n, cell in enumerate(cells, start=1) if cell)] for cells in head]
    shapes = [frozenset(at for at, cell in enumerate(cells) if figures(cell)) for cells in head]
    data = [at for at, shape in enumerate(shapes) if shape]
    data = [at for at in data if not is_marked(head[at])] or data
    [((shape, width), _)] = Counter((shapes[n], len(head[n])) for n in data[::-1]).most_common(1)
    above = head[: next(at for at in data if shapes[at] >= shape) + 1]
    tallied = "count" in asked or any(n not in FACES for c in head[data[-1]] for n in figures(c))
    headers = []
    for at, cells in enumerate(above):
        is_comment = is_marked(cells) and (spaced or width < 3 or cells[0] != "#")
        names = (*filter(None, (cells[0].lstrip("# "), *cells[1:])),) if is_comment else cells
        names = (*_NAMES.findall(" ".join(names)),) if spaced and len(names) > width else names
        words = [name for name in names if name and not figures(name)]
        known = [each for each in words if each.casefold() in asked or role(each) != Role.UNKNOWN]
        has_die = any(role(each) in (Role.DIE, Role.LIKELY) for each in known)
        if numbers := sorted(n for name in names for n in figures(name)):
            # Dice and faces are numbered from 1, and pandas numbers its columns from 0.
            is_named = (any(map(str.isalpha, known)) and not has_die) or (
                tallied and len(numbers) >= len(FACES)
            )
            counts_up = len(numbers) > 1 and numbers == [*range(1, len(numbers) + 1)]
            fits = (counts_up and is_named) or names[:3] == ("", "0", "1")
        elif is_comment or (spaced and (len(names) > width or "one-die" in asked)):
            fits = has_die and len(known) == len(names) >= width  # NumPy puts # before a header.
        elif width == 1:
            fits = names[0].isalnum() or bool(_TITLE.match(names[0]))
        else:
            fits = len(names) >= max(len(shape) - 1, 2)
        headers += [(bool(known), at, names)] * fits
    if headers:
        _, at, names = max(headers)
        # With a name missing, as R leaves one out, the rest may be over the wrong columns.
        names = names if len(names) > max(shape) else ("?",) * width
        return at + 1, names + ("",) * (width - len(names))
    for at, cells in enumerate(above):
        in_place = len(cells) <= width and any(len(cells[n]) < 3 for n in shapes[at] & shape)
        if in_place or not (is_marked(cells) or _TITLE.match(" ".join(cells))):
            break
    return at, ("",) * width


def role(name: str) -> Role:
    """The meaning of a name, however it is spelled: Die 1, die_1, DIE1."""
    return next(each for each in Role if re.fullmatch(each.value, _words(name)))


def face_named(name: str) -> int | None:
    """The face that a name such as 5, Fives or face_5 stands for."""
    words = _words(name)
    for face, word in enumerate(("one", "two", "three", "four", "five", "six", "seven"), start=1):
        words = re.sub(rf"\b{word}(e?s)?\b", str(face), words)
    found = re.fullmatch(r"(?!col)(?:\D+ )?(\d+)(?: 0| \D+)?", words)
    return int(found[1]) if found else None


def check_sides(highest: Mapping[str, int], others: Iterable[str] = ()) -> None:
    """Refuse a die that is named as d4 is. Beside a d3, or with a 5 its `highest`, it is die 4."""
    numbers = {n for name in (*highest, *others) for n in re.findall(r"\bd (\d+)", _words(name))}
    for name, face in highest.items():
        found = re.search(r"\bd (\d+)|\b(\d+) side[ds]\b", _words(name))
        sides = int(found[1] or found[2]) if found else len(FACES)
        if sides not in (0, 1, len(FACES)) and str(sides - 1) not in numbers and face <= sides:
            cause = f"{quote(name)} names a die of {sides} sides"
            raise NotationError("unclear-columns", f"{cause}, and only six-sided dice are tested")


def _words(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:100]).lower()
    return " ".join(re.findall(r"[^\W\d_]+|\d+|#", spaced))
