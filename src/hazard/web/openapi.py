"""Showing the declared replies and socket messages in the OpenAPI document."""

from dataclasses import is_dataclass
from fractions import Fraction
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

import typing_extensions
from pydantic import Field

from hazard.rooms.replies.encoding import FLAT, kind_of, shape_of


def for_pydantic(hint: Any) -> Any:
    """The type of the JSON that `to_json` makes of a value, in a form that Pydantic reads."""
    if is_typeddict(hint) or is_dataclass(hint):
        return _declared(hint)
    origin = get_origin(hint)
    if origin is None or origin is Literal:
        return str if hint in (Fraction, bytes) else hint
    arguments = tuple(map(for_pydantic, get_args(hint)))
    if origin is tuple and arguments == (int, int):  # Many tools cannot read `prefixItems`.
        return Annotated[tuple[int, ...], Field(min_length=2, max_length=2)]
    generic: Any = Union if origin is UnionType else origin
    return generic[arguments if len(arguments) > 1 else arguments[0]]


@cache
def _declared(cls: Any) -> Any:
    if is_typeddict(cls):
        return _schema(cls.__name__, cls, get_type_hints(cls), cls.__optional_keys__)
    keys = _keys(cls)
    if FLAT not in keys:
        return _schema(shape_of(cls).name, cls, keys)
    kinds = [
        _schema(each.__name__, each, keys | _keys(each) | {"kind": Literal[kind_of(each)]})
        for each in get_args(keys.pop(FLAT))
    ]
    return reduce(or_, kinds)


def _keys(cls: Any) -> dict[str, Any]:
    """The type of each key of a dataclass. `FLAT` is left among them only if it is a union."""
    hints, keys = get_type_hints(cls), {}
    for key, source in shape_of(cls).keys.items():
        if isinstance(source, str) and source in hints:
            keys[key] = hints[source]
        else:
            function = getattr(cls, source).fget if isinstance(source, str) else source
            keys[key] = get_type_hints(function)["return"]
    return _keys(keys.pop(FLAT)) | keys if is_dataclass(keys.get(FLAT)) else keys


def _schema(name: str, cls: type, hints: dict[str, Any], optional: Any = ()) -> Any:
    keys = {key: for_pydantic(hint) for key, hint in hints.items()}
    make: Any = typing_extensions.TypedDict  # Pydantic cannot read Python 3.11's own.
    schema = make(name, keys | {key: NotRequired[keys[key]] for key in optional})
    schema.__doc__ = cls.__doc__
    return schema
