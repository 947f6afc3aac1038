"""The game's values as JSON can hold them, for the studies and the replies alike."""

import json
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from hazard.records.figures import exact


def plainer(value: object) -> object:
    """What stands for a value that JSON has no form for. A fraction is a string, as "244/495"."""
    match value:
        case Mapping():
            return dict(value)
        case Fraction():
            return exact(value)
        case bytes():
            return value.hex()
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    raise TypeError(f"JSON cannot hold a {type(value).__name__}")


def json_value(value: object) -> Any:
    """A value as it would be read back from JSON."""
    return json.loads(json.dumps(value, default=plainer))


def json_fields(value: object, *names: str) -> dict[str, Any]:
    """These attributes of a value, likewise, under their own names."""
    return {name: json_value(getattr(value, name)) for name in names}
