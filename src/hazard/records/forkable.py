"""A list that changes only at its end, and is copied at a cost that does not grow with it."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeVar, overload

T = TypeVar("T")

_BLOCK = 512


class ForkableList(Sequence[T]):
    """Full blocks never change, so forks share them, and copy only the tail."""

    __slots__ = ("_blocks", "_tail")

    def __init__(self, *items: T) -> None:
        self._blocks: tuple[tuple[T, ...], ...] = ()
        self._tail = list(items)

    def __len__(self) -> int:
        return len(self._blocks) * _BLOCK + len(self._tail)

    def __iter__(self) -> Iterator[T]:
        return chain(*self._blocks, self._tail)

    def __reversed__(self) -> Iterator[T]:
        yield from reversed(self._tail)
        for block in reversed(self._blocks):
            yield from reversed(block)

    @overload
    def __getitem__(self, at: int) -> T: ...

    @overload
    def __getitem__(self, at: slice) -> list[T]: ...

    def __getitem__(self, at: int | slice) -> T | list[T]:
        if not self._blocks:
            return self._tail[at]
        if isinstance(at, slice):
            return [self[each] for each in range(len(self))[at]]
        block, place = divmod(range(len(self))[at], _BLOCK)
        return self._blocks[block][place] if block < len(self._blocks) else self._tail[place]

    def append(self, item: T) -> None:
        """Add an item at the end."""
        if len(self._tail) == _BLOCK:
            self._blocks, self._tail = (*self._blocks, tuple(self._tail)), []
        self._tail.append(item)

    def pop(self) -> T:
        """Take the last item."""
        if not self._tail:
            self._blocks, self._tail = self._blocks[:-1], list(self._blocks[-1])
        return self._tail.pop()

    def fork(self) -> "ForkableList[T]":
        """An independent copy."""
        twin = ForkableList(*self._tail)
        twin._blocks = self._blocks
        return twin
