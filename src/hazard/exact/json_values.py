"""Exact figures as JSON can hold them."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from fractions import Fraction
from typing import Any

from hazard.records.figures import exact


def json_value(value: object) -> Any:
    """A dataclass as its fields, and a fraction as a string such as "244/495", at any depth."""
    if isinstance(value, Fraction):
        return exact(value)
    if isinstance(value, Mapping):
        return {str(key): json_value(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [json_value(each) for each in value]
    if is_dataclass(value):
        return json_fields(value, *(each.name for each in fields(value)))
    return value


def json_fields(value: object, *names: str) -> dict[str, Any]:
    """These attributes of a value, under their own names."""
    return {name: json_value(getattr(value, name)) for name in names}
