"""What to tell someone whose table of throws is in doubt: its columns, and options to try."""

import re
from collections.abc import Iterator, Sequence

from hazard.core.dice import FACES, TOTALS
from hazard.core.wording import quote
from hazard.text.columns import Column, likely_labels

_MOST_LISTED = 12
_OPTIONS = "Columns are given by name or number to --faces, --count, --by and --totals; see --help."


def advice(doubt: str, columns: Sequence[Column]) -> str:
    """A doubt, the columns, and the options that seem to fit them."""
    columns = [each for each in columns if each.name or each.sample]
    listing = [f"  {e}: {quote(', '.join(e.sample[:8]))}" for e in columns[:_MOST_LISTED]]
    listing += [f"  and {len(columns) - len(listing)} more"] * (len(columns) > len(listing))
    tries = [f"If {when}, try {what}" for when, what in _tries(columns)]
    return "\n".join((f"{doubt}. The table begins:", *listing, *tries, _OPTIONS))


def _tries(columns: Sequence[Column]) -> Iterator[tuple[str, str]]:
    rest = [each for each in columns if each.figures and not each.is_aside]
    dice = [each for each in rest if each.share(FACES) > 0.9]
    totals = [each for each in rest if each.share(TOTALS) > 0.9]
    tally = [each for each in rest[:1] if each.lists_faces]
    labels = likely_labels(dice)
    dice = [each for each in dice if each not in labels]
    others = [each for each in {*columns} - {*dice} if each.sample and not each.is_aside]
    if [(each.name or each.sample[0])[-1] for each in rest] == [*"123456"] and others:
        yield "the columns count the faces 1 to 6", f"--count {_typed(rest)}"
    elif tally and rest[1:]:
        yield "it is a tally", f"--faces {_typed(tally)} --count {_typed(rest[1:])}"
    elif dice:
        faces = f"--faces {_typed(dice)}"
        if dice[2:]:
            yield (
                "they are all one die's throws",
                f"{faces} " * bool(dice[0].name or others) + "--one-die",
            )
        for each in others if len(others) == 1 else ():
            if len(set(each.sample)) <= min(len(each.sample) / 3, 10):
                yield f"{each} names the die or the set", f"--by {_typed(others)} {faces}"
            elif each.figures and not each.is_running:
                yield f"{each} is how often it fell", f"{faces} --count {_typed(others)}"
        yield "each column of faces is a die" if dice[1:] else "only the faces matter", faces
        if len(dice) == len(labels) == 1:
            yield "both are dice", f"--faces {_typed(sorted(dice + labels, key=rest.index))}"
    elif totals:
        count = f" --count {_typed(rest[1:])}" * (totals[0].is_running and len(rest) == 2)
        yield f"{totals[0]} has the totals of two dice", f"--totals {_typed(totals[:1])}{count}"
    elif rest and all(set(cell) <= set("123456") for each in rest for cell in each.sample):
        yield "each digit is a throw of one die", "--one-die"


def _typed(columns: Sequence[Column]) -> str:
    """Some columns as an option gives them, in a way that any shell passes on."""
    names, numbers = [e.name for e in columns], [e.at + 1 for e in columns]
    if columns[2:] and numbers[-1] - numbers[0] < len(numbers) and not names[0].isdigit():
        return f"{numbers[0]}-{numbers[-1]}"
    if len(set(names)) < len(names) or not all(re.fullmatch(r"[\w ]{1,30}", n) for n in names):
        return ",".join(map(str, numbers))
    return f'"{",".join(names)}"' if " " in "".join(names) else ",".join(names)
