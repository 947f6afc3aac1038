"""The options that say which columns of a table hold what."""

import re
from collections.abc import Iterable, Mapping, Sequence

# Names, or numbers from 1: in a sequence, or in one string such as "red,4-6".
ColumnsLike = str | int | Sequence[str | int]
# For each option that the user gave, its columns' names or numbers.
Options = Mapping[str, Sequence[str | int]]


def column_options(given: Mapping[str, ColumnsLike | None], one_die: bool = False) -> Options:
    """The names and numbers in each option that was given."""
    options: dict[str, Sequence[str | int]] = {"one-die": []} if one_die else {}
    for key, value in given.items():
        if isinstance(value, str):
            options[key] = [name for each in value.split(",") for name in _spread(each.strip())]
        elif value is not None:
            options[key] = [*value] if isinstance(value, Iterable) else [value]
    return options


def _spread(given: str) -> list[str]:
    ends = re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", given)
    numbers = range(int(ends[1]), int(ends[2]) + 1) if ends else ()
    return [*map(str, numbers)] or [given]
