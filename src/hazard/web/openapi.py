"""Showing the declared replies and socket messages in the OpenAPI document."""

from functools import cache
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


def for_pydantic(hint: Any) -> Any:
    """A type with each `TypedDict` in it remade, since Pydantic cannot read Python 3.11's own."""
    origin = get_origin(hint)
    if origin is None or origin is Literal:
        return _remade(hint) if is_typeddict(hint) else hint
    arguments = tuple(map(for_pydantic, get_args(hint)))
    if origin is tuple and arguments == (int, int):  # Many tools cannot read `prefixItems`.
        return Annotated[tuple[int, ...], Field(min_length=2, max_length=2)]
    generic: Any = Union if origin is UnionType else origin
    return generic[arguments if len(arguments) > 1 else arguments[0]]


@cache
def _remade(declared: Any) -> Any:
    keys = {key: for_pydantic(hint) for key, hint in get_type_hints(declared).items()}
    optional = {key: NotRequired[keys[key]] for key in declared.__optional_keys__}
    make: Any = typing_extensions.TypedDict
    remade = make(declared.__name__, keys | optional)
    remade.__doc__ = declared.__doc__
    return remade
