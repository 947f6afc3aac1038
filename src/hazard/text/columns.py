"""Which columns of a table hold the throws: as the user says, or as is beyond doubt."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from itertools import pairwise

from hazard.core.dice import FACES
from hazard.core.errors import NotationError
from hazard.core.wording import quote
from hazard.text.rows import Cells, figures

# For each field of a `Layout` that the user gave, names or numbers from 1.
Options = Mapping[str, Sequence[str | int]]

_MOST_LISTED = 50
_OPTIONS = """Say what the columns hold, by name or number:
  --faces A,B   the faces, with a column for each die
  --count C     how often each row fell; or a column of counts for each die
  --by D        the column that names the die
  --totals T    the totals of two dice"""


class Role(Enum):
    """What a column's name says that it holds. The first that fits wins."""

    NUMBER = r"n|num|number|throws|rolls"  # A count, unless its figures say otherwise.
    COUNT = r"(.* )?(counts?|freq\w*|times|tally|occurrences|observed|qty|quantity|how \w+)\b.*" + (
        r"|(number|num|no|n|#|total)( of)? (throws|rolls)"
    )
    TOTAL = r"(.* )?(total|sum)s?\b.*|score"
    LONE = r"(which )?die|face|result|outcome|value"  # Beside a face, "die" says which die.
    DIE = r"(die|dice|face|d|roll|throw) (# )?(\d+|[a-f]|one|two)\b.*|\w+ (die|face)|[abxy]|" + (
        r"(first|second|1 st|2 nd|(high|low)(er)?|left|right|red|white|blue|green|black)"
        r"( (die|dice|roll|throw))?"
    )
    INDEX = r"#|i|id|no|nr|(index|idx|row|throw|roll|trial|round|unnamed)\b.*"
    NOTE = r"(.* )?(date|time|timestamp|game|session|player|caster|note|comment|remark)s?\b.*|name"
    UNKNOWN = ".*"


def role(name: str) -> Role:
    """The meaning of a name, however it is spelled: Die 1, die_1, DIE1."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:100]).lower()
    words = " ".join(re.findall(r"[^\W\d_]+|\d+|#", spaced))
    return next(each for each in Role if re.fullmatch(each.value, words))


@dataclass(frozen=True)
class Column:
    """A column's place from 0, its name if it has one, and its first cells that are not blank."""

    at: int
    name: str
    sample: Cells = field(compare=False, repr=False)

    @cached_property
    def figures(self) -> list[int]:
        return [figure for cell in self.sample for figure in figures(cell)]

    @cached_property
    def is_paired(self) -> bool:
        return 2 * sum(len(figures(cell)) == 2 for cell in self.sample) >= len(self.sample) > 0

    @property
    def lists_faces(self) -> bool:
        return sorted(self.figures) == [*FACES]

    def __str__(self) -> str:
        return f"column {self.at + 1}" + (f" {quote(self.name)}" if self.name else "")


@dataclass(frozen=True, slots=True)
class Layout:
    """The columns for each option. Totals beside faces are only checked against them."""

    faces: tuple[Column, ...] = ()
    count: tuple[Column, ...] = ()
    by: tuple[Column, ...] = ()
    totals: tuple[Column, ...] = ()

    @property
    def used(self) -> tuple[Column, ...]:
        return (*self.faces, *self.count, *self.by, *self.totals)

    @property
    def width(self) -> int:
        """How many faces a row has."""
        return sum(1 + each.is_paired for each in self.faces)


def find_layout(columns: Sequence[Column], options: Options) -> Layout:
    """Follow the options. If they do not say where the throws are, that must be plain."""
    digits = {str(each) for option in options.values() for each in option if str(each).isdigit()}
    numbered = not digits <= {column.name for column in columns}
    asked = Layout(**{k: tuple(_find(e, columns, numbered) for e in options[k]) for k in options})
    if len(set(asked.used)) < len(asked.used):
        raise _unclear("the options name a column twice", columns)
    if len(asked.by) > 1 or (asked.totals and len(asked.faces + asked.by + asked.totals) > 1):
        raise _unclear("--by takes one column; so does --totals, with no --faces or --by", columns)
    rest = [each for each in columns if each not in asked.used]
    across = len(asked.count) == len(FACES) and not any(each.lists_faces for each in rest)
    layout = asked if asked.faces or asked.totals or across else _plain(rest, asked)
    if layout is None:
        raise _unclear("cannot tell for certain which columns hold the throws", columns)
    if len(layout.count) > 1 and (layout.width > 1 or layout.totals):
        raise _unclear("a column of counts for each die needs just one face a row", columns)
    return layout


def _find(wanted: str | int, columns: Sequence[Column], numbered: bool) -> Column:
    by_number = not isinstance(wanted, str) or (numbered and wanted.isdigit())
    keys = [str(each.at + 1) if by_number else each.name.casefold() or None for each in columns]
    if (times := keys.count(str(wanted).casefold())) != 1:
        raise _unclear(f"{'more than one' if times else 'no'} column is {quote(wanted)}", columns)
    return columns[keys.index(str(wanted).casefold())]


def _plain(columns: Sequence[Column], asked: Layout) -> Layout | None:
    def having(*roles: Role) -> list[Column]:
        return [each for each in columns if role(each.name) in roles]

    counts, totals = having(Role.COUNT), [each for each in having(Role.TOTAL) if each.figures]
    rest = [each for each in columns if each.figures and each not in counts + totals]
    faces = [each for each in rest if each.is_paired]
    if any(each.name for each in columns):
        # The first column has no name where pandas or R has numbered the rows.
        passed = having(Role.NOTE) + (having(Role.INDEX) if columns[1:] else [])
        rest = [each for each in rest if (each.at or each.name) and each not in passed]
        names, lone = {each.name for each in rest}, having(Role.LONE)
        alike = len({name.rstrip("0123456789") for name in names}) == 1 < len(names)
        lone = [each for each in lone if each.name == lone[0].name]
        faces = having(Role.DIE) or faces or (rest if alike or len(columns) == 1 else lone)
        faces = faces[::-1] if [each.name[-1:] for each in faces] == ["2", "1"] else faces
    else:
        faces = faces[:1] or [each for each in columns if each.sample][:2]
        if not faces or faces != rest[: len(faces)] or (rest[1:] and faces[0].lists_faces):
            return None
        if _is_numbering(faces[0]) and (rest[2:] or max(faces[0].figures) not in FACES):
            return None
    spare = [each for each in rest if each not in faces]
    if len([*asked.count[:1], *counts, *spare]) > 1 or any(_may_not_count(e, faces) for e in spare):
        return None
    layout = Layout(tuple(faces), (*asked.count, *counts, *spare), asked.by, tuple(totals))
    if layout.width > 1:
        # Beside a count, a total may be a running one, which says nothing of the faces.
        return replace(layout, totals=()) if layout.count else layout
    # Beside a single column of throws, another might name the die, or hold the real throws.
    harmless = having(Role.NOTE) + [e for e in having(Role.INDEX) if _is_numbering(e)]
    others = any(e.sample and e not in (*layout.used, *harmless) for e in columns)
    like_totals = any(min(e.figures, default=0) > 1 and max(e.figures) > 6 for e in faces)
    is_alone = len(faces + totals) == 1 and not (totals and asked.by)
    return layout if is_alone and not others and not like_totals else None


def _may_not_count(column: Column, faces: Sequence[Column]) -> bool:
    """Whether a spare column has a name that is not a count's, or might be something else."""
    thrown = [*zip(*(map(figures, each.sample) for each in faces), strict=False)]
    sums = sum(sum(map(sum, t)) == n for t, n in zip(thrown, column.figures, strict=False))
    repeats = len(set(thrown)) < len(thrown)  # A table of counts has each throw once.
    like_a_die = repeats and len(set(column.figures)) > 3 and max(column.figures) in FACES
    misnamed = role(column.name) is not Role.NUMBER if column.name else like_a_die
    return misnamed or 2 * sums > len(thrown) or _is_numbering(column, repeats)


def _is_numbering(column: Column, gaps: bool = True) -> bool:
    steps = [b - a for a, b in pairwise(column.figures)]
    if len(steps) < len(FACES):
        return set(steps) == {1} and column.figures[0] in (0, 1)
    return set(steps) in ({1}, {-1}) or (gaps and 10 * sum(n > 0 for n in steps) > 9 * len(steps))


def _unclear(doubt: str, columns: Sequence[Column]) -> NotationError:
    listing = [f"  {e}: {quote(', '.join(e.sample[:8]))}" for e in columns if e.name or e.sample]
    lines = (f"{doubt}. The table begins:", *listing[:_MOST_LISTED], _OPTIONS)
    return NotationError("unclear-columns", "\n".join(lines))
