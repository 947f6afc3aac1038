"""The one way from a reply to JSON, for the server and the app alike.

A dataclass is sent as its fields, unless `sent_as` has chosen its keys. A field named `flat` is
not a key itself, but gives all of its own. OpenAPI reads the same declarations.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from hazard.records.json_values import plainer

T = TypeVar("T")

FLAT = "flat"
_NEW_WORD = re.compile(r"\B(?=[A-Z])")


class Shape(NamedTuple):
    """The name of a schema, and the attribute or the function that gives each of its keys."""

    name: str
    keys: Mapping[str, str | Callable[[Any], object]]


_CHOSEN: dict[type, Shape] = {}


def sent_as(name: str, cls: type[T], /, *own: str, **more: str | Callable[[T], object]) -> None:
    """Send a class as these of its `own` attributes, and `more` keys, renamed or worked out."""
    _CHOSEN[cls] = Shape(name, {**{key: key for key in own}, **more})


def shape_of(cls: Any) -> Shape:
    """How a dataclass is sent."""
    return _CHOSEN.get(cls) or Shape(cls.__name__, {each.name: each.name for each in fields(cls)})


def kind_of(cls: type) -> str:
    """What tells a class from the rest of its union: `RoundEnded` is "round-ended"."""
    return _NEW_WORD.sub("-", cls.__name__).lower()


def to_json(value: object) -> str:
    """Compact JSON. A fraction is a string such as "244/495", and bytes are hexadecimal."""
    return _ENCODER.encode(value)


def _plainer(value: Any) -> Any:
    if (getters := _getters(value.__class__)) is None:
        return plainer(value)
    keys = {key: get(value) for key, get in getters}
    return _plainer(keys.pop(FLAT)) | keys if FLAT in keys else keys


@cache
def _getters(cls: Any) -> list[tuple[str, Callable[[Any], object]]] | None:
    if not is_dataclass(cls):
        return None
    sources = shape_of(cls).keys.items()
    return [(key, attrgetter(each) if isinstance(each, str) else each) for key, each in sources]


_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_plainer)
