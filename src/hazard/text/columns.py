"""Which columns of a table hold the throws: as the user says, or as is beyond doubt."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from itertools import chain, pairwise
from operator import eq

from hazard.core.dice import FACES
from hazard.core.errors import NotationError
from hazard.core.wording import quote
from hazard.text.rows import Cells, figures

# For each option that the user gave, its columns' names or numbers from 1.
Options = Mapping[str, Sequence[str | int]]

_RARE = 0.01  # How seldom fair dice must look like a numbering, to be taken for one.


class Role(Enum):
    """What a column's name says that it holds. The first that fits wins."""

    NUMBER = r"n|num|number|throws|rolls"  # A count, unless its figures say otherwise.
    COUNT = r"(.* )?(counts?|freq\w*|times|tally|occurrences|observed|qty|quantity|how \w+)\b.*" + (
        r"|(number|num|no|n|#|total)( of)? (throws|rolls)"
    )
    TOTAL = r"(.* )?(total|sum)s?\b.*|score"
    LONE = r"(which )?die|face|result|outcome|value"  # Beside a face, "die" says which die.
    DIE = r"(die|dice|d) (# )?(\d+|[a-f]|one|two)\b.*|[ab]|" + (
        r"(first|second|1 st|2 nd|(high|low)(er)?|left|right|red|white|blue|green|black)"
        r"( (die|dice|roll|throw))?"
    )
    LIKELY = r"(face|roll|throw) (# )?(\d+|[a-f]|one|two)\b.*|\w+ (die|face)|[xy]"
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
    role: Role = field(compare=False, repr=False)

    @cached_property
    def figures(self) -> list[int]:
        return [figure for cell in self.sample for figure in figures(cell)]

    @cached_property
    def is_paired(self) -> bool:
        return 2 * sum(len(figures(cell)) == 2 for cell in self.sample) >= len(self.sample) > 0

    @property
    def lists_faces(self) -> bool:
        return sorted(self.figures) == [*FACES]

    @property
    def is_running(self) -> bool:
        """Whether the figures count the rows."""
        steps = [b - a for a, b in pairwise(self.figures)]
        if len(steps) < len(FACES):
            return set(steps) == {1} and self.figures[0] < 2
        return _mostly(abs(step) == 1 for step in steps) and max(self.figures) > FACES[-1]

    @cached_property
    def is_orderly(self) -> bool:
        """Whether many figures never skip on their way up, as in 1 1 2 2 and 1 2 3 1 2 3."""
        return len(self.figures) >= 30 and all(b - a < 2 for a, b in pairwise(self.figures))

    @property
    def is_aside(self) -> bool:
        """Whether it plainly says nothing of the dice. A `roll` may be an index or a face."""
        return self.role is Role.NOTE or (self.role is Role.INDEX and self.is_running)

    def share(self, allowed: range) -> float:
        return sum(n in allowed for n in self.figures) / max(len(self.figures), len(self.sample), 1)

    def __str__(self) -> str:
        return f"column {self.at + 1}" + (f" {quote(self.name)}" if self.name else "")


@dataclass(frozen=True, slots=True)
class Layout:
    """The columns for each option. Totals beside faces are only checked against them."""

    faces: tuple[Column, ...] = ()
    count: tuple[Column, ...] = ()
    by: tuple[Column, ...] = ()
    totals: tuple[Column, ...] = ()
    one_die: bool = field(default=False, kw_only=True)

    @property
    def used(self) -> tuple[Column, ...]:
        return (*self.faces, *self.count, *self.by, *self.totals)

    @property
    def width(self) -> int:
        """How many faces a row has."""
        return sum(1 + each.is_paired for each in self.faces)


def find_layout(columns: Sequence[Column], options: Options) -> Layout:
    """Follow the options. What they leave unsaid must be beyond doubt."""
    digits = {str(each) for option in options.values() for each in option if str(each).isdigit()}
    numbered = not digits <= {column.name for column in columns}
    found = {k: tuple(_find(e, columns, numbered) for e in options[k]) for k in options}
    layout = asked = Layout(one_die=found.pop("one-die", None) is not None, **found)
    rest = [each for each in columns if (each.name or each.sample) and each not in asked.used]
    # Six counts with no faces beside them are the six faces'.
    across = len(asked.count) == len(FACES) and not any(each.lists_faces for each in rest)
    if asked.totals and (len(asked.faces + asked.by + asked.totals) > 1 or asked.one_die):
        cause = "--totals takes one column, and no --faces, --by or --one-die"
        raise NotationError("unclear-columns", cause)
    if not (asked.faces or asked.totals or across):
        layout = _presume(rest, asked)
    doubts = chain(_doubts(layout, asked, rest) if layout is not asked else (), _faults(layout))
    if doubt := next(doubts, None):
        raise NotationError("unclear-columns", doubt)
    return layout


def _find(wanted: str | int, columns: Sequence[Column], numbered: bool) -> Column:
    by_number = not isinstance(wanted, str) or (numbered and wanted.isdigit())
    keys = [str(each.at + 1) if by_number else each.name.casefold() or None for each in columns]
    if (times := keys.count(str(wanted).casefold())) != 1:
        cause = f"{'more than one' if times else 'no'} column is {quote(wanted)}"
        raise NotationError("unclear-columns", cause)
    return columns[keys.index(str(wanted).casefold())]


def _faults(layout: Layout) -> Iterator[str]:
    if len(set(layout.used)) < len(layout.used):
        yield "the options name a column twice"
    if len(layout.by) + layout.one_die > 1:
        yield "--by takes one column, and no --one-die"
    if len(layout.count) > 1 and (layout.width > 1 or layout.totals):
        yield "a column of counts for each die needs just one face a row"
    for each in layout.faces:
        if each.sample and each.share(FACES) < 0.5:
            yield f"{each} does not hold faces from 1 to 6"


def _presume(columns: Sequence[Column], asked: Layout) -> Layout:
    """The layout that the names suggest, or else the places. Any other figures are counts."""

    def having(*roles: Role) -> list[Column]:
        return [each for each in columns if each.role in roles]

    rest = [e for e in having(Role.NUMBER, Role.LONE, Role.UNKNOWN) if e.figures]
    alike = rest if len({each.name.rstrip("0123456789") for each in rest}) == 1 else []
    faces = having(Role.DIE, Role.LIKELY) or [each for each in columns if each.is_paired]
    if any(each.name for each in columns):
        faces = faces or alike or having(Role.LONE, *[Role.INDEX] * (len(columns) == 1))[:1]
    else:
        faces = faces[:1] or [*columns[:2]]
    faces = faces[::-1] if [each.name[-1:] for each in faces] == ["2", "1"] else faces
    count = (*asked.count, *having(Role.COUNT), *(each for each in rest if each not in faces))
    # Beside a count, a total may be a running one, which says nothing of the faces.
    totals = [each for each in having(Role.TOTAL) if each.figures and not (faces and count)]
    return replace(asked, faces=tuple(faces), count=count, totals=tuple(totals))


def _doubts(layout: Layout, asked: Layout, columns: Sequence[Column]) -> Iterator[str]:
    """What is presumed of a column must be plain from its name, or borne out by its figures."""
    faces = layout.faces
    if not faces and (len(layout.totals) != 1 or asked.by or asked.one_die):
        yield "cannot tell which columns hold the throws"
    if faces[2:] and not asked.one_die and any(each.role is not Role.DIE for each in faces):
        yield "the columns may be several dice, or one die thrown again and again"
    for each in likely_labels(faces):
        yield f"{each} may not be a die, for it looks like a numbering"
    for each in columns:
        if each in layout.count and (layout.count[1:] or not _is_count(each, layout)):
            yield f"cannot tell what {each} holds"
        unused = each.sample and each not in (*(faces or layout.totals), *layout.count)
        if layout.width < 2 and unused and not each.is_aside:
            yield f"{each} may name the die, or hold throws"


def likely_labels(dice: Sequence[Column]) -> list[Column]:
    """Of some columns that might be dice, those more likely to number players, dice or rows."""
    thrown = [*zip(*(each.figures for each in dice), strict=False)]
    # A list of every throw, or one that has been sorted, is in order throughout.
    in_order = thrown == sorted(thrown) or all(each.is_orderly for each in dice)
    lowest, highest = [*map(min, thrown)], max(map(max, thrown), default=0)

    def is_label(each: Column) -> bool:
        if len(thrown) < 2 * len(FACES):
            return each.lists_faces or (each.is_running and len(thrown) > 5)
        # Where the lower face is always noted in the same column, a high one is rare there.
        lower = _mostly(map(eq, each.figures, lowest))
        by_luck = (1 - max(1 - max(each.figures) / len(FACES), 0) ** (1 + lower)) ** len(thrown)
        stops_short = max(each.figures) < highest and by_luck < _RARE / len(dice)
        return stops_short or (each.is_orderly and not in_order)

    return [each for each in dice if dice[1:] and each.role is not Role.DIE and is_label(each)]


def _is_count(column: Column, layout: Layout) -> bool:
    """Whether a column is plainly a count, or else stands where each throw is listed once."""
    keys = layout.faces or layout.totals
    thrown = [*zip(*(map(figures, each.sample) for each in keys), strict=False)]
    once, plain = len(set(thrown)) == len(thrown), column.role is Role.COUNT
    if column.name and column.role not in (Role.COUNT, Role.NUMBER):
        return False
    if layout.width < 2:
        return once and (plain or keys[0].lists_faces)
    if column.is_running:
        return plain and once and len(thrown) <= len(FACES)
    sums = sum(sum(map(sum, t)) == n for t, n in zip(thrown, column.figures, strict=False))
    # Tallies that were joined end to end list each throw again, but in order.
    joined = _mostly(a < b for a, b in pairwise(thrown)) and not column.is_orderly
    shifted = keys[0].is_running and column.share(FACES) == 1
    listed = once or joined or set(column.figures) == {1}
    return plain or (listed and not shifted and 2 * sums <= len(thrown))


def _mostly(found: Iterable[bool]) -> bool:
    tally = Counter(found)
    return tally[True] > 4 * tally[False]
