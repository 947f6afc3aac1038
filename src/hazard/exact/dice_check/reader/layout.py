"""Which columns of a table hold the throws: as the user says, or as is beyond doubt."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from hazard.core.dice import FACES
from hazard.core.errors import NotationError
from hazard.core.wording import listed, quote
from hazard.exact.dice_check.options import Options
from hazard.exact.dice_check.reader.columns import Column, Role, check_sides, face_named

PAIR = ("first", "second")


@dataclass(frozen=True)
class Layout:
    """The columns for each option. Counts with no faces or totals are those of the faces 1 to 6."""

    faces: tuple[Column, ...] = ()
    count: tuple[Column, ...] = ()
    by: tuple[Column, ...] = ()
    totals: tuple[Column, ...] = ()
    one_die: bool = False

    @property
    def used(self) -> tuple[Column, ...]:
        return (*self.faces, *self.count, *self.totals, *self.by)

    @property
    def width(self) -> int:
        """How many faces or totals a row has."""
        return sum(1 + each.is_paired for each in self.faces) or len(self.totals)

    @cached_property
    def dice(self) -> Sequence[str]:
        """What to call the die of each face in a row, or of each column of counts."""
        columns = self.count if self.faces and self.count[1:] else self.faces
        if self.one_die or not columns:
            return [""] * max(self.width, len(self.count))
        if self.width > len(self.faces):
            return PAIR if self.width == 2 else [str(n + 1) for n in range(self.width)]
        names = [each.name for each in columns]
        if len(columns) == 1:  # A heading such as Result is no die's name.
            return names if columns[0].role in (Role.DIE, Role.UNKNOWN) else [""]
        are_apart = all(names) and len(set(names)) == len(names)
        return names if are_apart else [f"column {each.at + 1}" for each in columns]


def find_layout(columns: Sequence[Column], options: Options) -> Layout:
    """Follow the options. What they leave unsaid must be beyond doubt."""
    digits = {str(each) for option in options.values() for each in option if str(each).isdigit()}
    numbered = not digits <= {column.name for column in columns}
    found = {k: tuple(_find(e, columns, numbered) for e in options[k]) for k in options}
    layout = asked = Layout(one_die=found.pop("one-die", None) is not None, **found)
    rest = [each for each in columns if (each.name or each.sample) and each not in asked.used]
    if asked.totals and (asked.faces or asked.by or asked.one_die):
        raise _unclear("--totals takes no --faces, --by or --one-die")
    has_faces = any(sorted(e.figures) == [*FACES] and e.role is Role.LONE for e in rest)
    if not asked.width and len(asked.count) == len(FACES) and not has_faces:
        layout = replace(asked, count=_in_order_of_faces(asked.count, rest))
    elif not asked.width:
        layout = _presume(rest, asked)
    highest = {e.name: max(e.figures, default=0) * (e in layout.faces) for e in layout.used}
    check_sides(highest, (each.name for each in columns))
    if layout.width > asked.width and (doubt := next(_doubts(layout, rest), None)):
        raise _unclear(doubt)
    if len(set(layout.used)) < len(layout.used):
        raise _unclear("the options name a column twice")
    if layout.by and layout.one_die:
        raise _unclear("--by takes no --one-die")
    if layout.count[1:] and (layout.width > 1 or layout.totals):
        raise _unclear("a column of counts for each die needs just one face a row")
    if layout.count and layout.totals[1:]:
        raise _unclear("--count needs just one total a row")
    return layout


def _is_numbering(column: Column, dice: Sequence[Column]) -> bool:
    """Whether one of some columns that might be dice is likelier to number players or rows."""
    thrown = [*zip(*(each.figures for each in dice), strict=False)]
    if len(thrown) < 2 * len(FACES):
        return column.figures == [*FACES]
    # Where the lower face is always noted in the same column, a high one is rare there.
    lower = sum(n == min(t) for n, t in zip(column.figures, thrown, strict=False)) / len(thrown)
    highest = max(column.figures)
    by_luck = (1 - max(1 - highest / len(FACES), 0) ** (1 + (lower > 0.8))) ** len(thrown)
    # A list of every throw, or one that has been sorted, is in order throughout.
    orderly = [each for each in dice if all(b - a < 2 for a, b in pairwise(each.figures))]
    in_turn = column in orderly and orderly != [*dice] and thrown[29:] and thrown != sorted(thrown)
    return bool(in_turn) or (highest < max(map(max, thrown)) and by_luck < 0.005)


def _find(wanted: str | int, columns: Sequence[Column], numbered: bool) -> Column:
    by_number = not isinstance(wanted, str) or (numbered and wanted.isdigit())
    keys = [str(e.at + 1) if by_number else e.name.casefold() or None for e in columns]
    if (times := keys.count(str(wanted).casefold())) != 1:
        raise _unclear(f"{'more than one' if times else 'no'} column is {quote(wanted)}")
    return columns[keys.index(str(wanted).casefold())]


def _in_order_of_faces(count: tuple[Column, ...], rest: Sequence[Column]) -> tuple[Column, ...]:
    """Six columns of counts, in the order that their names give if they give one."""
    count += tuple(each for each in rest if face_named(each.name) == len(FACES) + 1)
    faces = [face_named(each.name) for each in count]
    if any(faces) and sorted(face or 0 for face in faces) != [*FACES]:
        raise _unclear(f"{listed(count, 'and')} do not name the faces 1 to 6, once each")
    return tuple(sorted(count, key=lambda each: face_named(each.name) or 0))


def _presume(columns: Sequence[Column], asked: Layout) -> Layout:
    """The layout that the names give, or with none the places. Any other figures are counts."""

    def having(*roles: Role) -> list[Column]:
        return [each for each in columns if each.role in roles]

    faces = having(Role.DIE, Role.LIKELY) or [each for each in columns if each.is_paired]
    if any(each.name for each in columns):
        lone = having(Role.LONE, *[Role.INDEX, Role.UNKNOWN] * (len(columns) == 1))
        faces = faces or having(Role.NUMBERED) or lone[:1]
    faces = faces or [each for each in columns[:2] if not any(e.name for e in columns)]
    faces = faces[::-1] if [each.name[-1:] for each in faces] == ["2", "1"] else faces
    others = having(Role.COUNT, Role.NUMBER, Role.LONE, Role.NUMBERED, Role.UNKNOWN)
    count = [e for e in others if (e.figures or e.role is Role.COUNT) and e not in faces]
    # Beside a count, a total may be a running one, which says nothing of the faces.
    totals = [e for e in having(Role.TOTAL) if e.figures and not (faces and (count or asked.count))]
    if not faces and (len(totals) != 1 or asked.by or asked.one_die):
        raise _unclear("cannot tell which columns hold the throws")
    return replace(asked, faces=(*faces,), count=(*asked.count, *count), totals=(*totals,))


def _doubts(layout: Layout, columns: Sequence[Column]) -> Iterator[str]:
    """What is presumed of a column must be plain from its name, or borne out by its figures."""
    keys = layout.faces or layout.totals
    for each in columns:
        if each in layout.faces:
            if 2 * sum(n in FACES for n in each.figures) < len(each.sample):
                yield f"{each} does not hold faces from 1 to 6"
            if each.role is Role.DIE:
                continue
            if layout.faces[1:] and _is_numbering(each, layout.faces):
                yield f"{each} may not be a die, for it looks like a numbering"
            if layout.faces[2:] and not layout.one_die:
                yield "the columns may be several dice, or one die thrown again and again"
        elif each in layout.count:
            if layout.count[1:] or not _is_count(each, layout):
                yield f"cannot tell what {each} holds"
        elif layout.width < 2 and not (each in keys or each.is_aside or each.role is Role.PLAYER):
            yield f"{each} may name the die, or hold throws"


def _is_count(column: Column, layout: Layout) -> bool:
    """Whether a column is plainly a count, or stands where each throw is listed once."""
    keys = layout.faces or layout.totals
    thrown = [*zip(*(each.sample for each in (*keys, *layout.by)), strict=False)]
    once = len(set(thrown)) == len(thrown)
    if column.role is Role.COUNT:
        return once if layout.width < 2 or column.is_running else True
    if column.is_running or (column.name and column.role is not Role.NUMBER):
        return False
    rows = zip(column.figures, *(each.figures for each in keys), strict=False)
    is_total = 2 * sum(n == sum(faces) for n, *faces in rows) > len(thrown)
    may_be_die = set(column.figures) <= set(FACES)
    # Tallies that were joined end to end list each throw again, but in order.
    joined = sum(a < b for a, b in pairwise(thrown)) > 0.8 * len(thrown) and not may_be_die
    is_shifted = may_be_die and layout.width > 1 and keys[0].is_running
    return (once or joined) and not (is_total or is_shifted)


def _unclear(cause: str) -> NotationError:
    return NotationError("unclear-columns", cause)
