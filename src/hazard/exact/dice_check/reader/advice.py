"""The options to suggest for a table that is in doubt, where its columns leave only one way."""

import re
from collections.abc import Sequence

from hazard.core.dice import FACES
from hazard.exact.dice_check.reader.columns import Column, Role, face_named

_LABEL = re.compile(r"(?i)(which )?(die|set|group|team|colou?r|student)")
_REPEAT = re.compile(r"(?i)(roll|throw|trial)[\W_]*\d+")


def suggest(columns: Sequence[Column]) -> dict[str, str]:
    """Options that use every column that may bear on the dice, or else none."""
    columns = [each for each in columns if not each.is_aside]
    by = [e for e in columns if not e.figures or e.role is Role.PLAYER or _LABEL.fullmatch(e.name)]
    rest = [each for each in columns if each not in by]
    rest = [each for each in rest if each.role is not Role.TOTAL or not rest[len(FACES) :]]
    past_six = [each for each in rest if max(each.figures) > FACES[-1]]
    lists_faces = past_six and past_six == rest[1:] and rest[0].figures == [*FACES]
    uses = {}
    if past_six and sorted(face_named(each.name) or 0 for each in rest) == [*FACES]:
        uses = {"by": by, "count": rest}
    elif lists_faces or (by and [each.role for each in rest[1:]] == [Role.COUNT]):
        uses = {"by": by, "faces": rest[:1], "count": rest[1:]}
    elif by and (not rest[1:] or all(_REPEAT.fullmatch(each.name) for each in rest)):
        uses = {"by": by, "faces": rest}  # Other columns may be dice, which --by would pool.
    elif past_six == rest and all(len(e.sample) >= 12 and e.role is not Role.COUNT for e in rest):
        uses = {"by": by, "totals": rest}
    return {key: _typed(each) for key, each in uses.items() if each and rest and not by[1:]}


def _typed(columns: Sequence[Column]) -> str:
    """Some columns as an option gives them, in a way that any shell passes on."""
    names, numbers = [e.name for e in columns], [e.at + 1 for e in columns]
    if names == [*map(str, FACES)]:
        return "1-6"
    if len(set(names)) == len(names) < 3 and all(re.fullmatch(r"\w{1,30}", n) for n in names):
        return ",".join(names)
    is_range = columns[2:] and numbers[-1] - numbers[0] < len(numbers)
    return f"{numbers[0]}-{numbers[-1]}" if is_range else ",".join(map(str, numbers))
