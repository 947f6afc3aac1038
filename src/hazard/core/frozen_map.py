"""An immutable mapping whose changed copies cost about the same however large it grows.

The rules put no limit on side bets, nor on how many people come and go in a round. Copying
a dict at each such move would make a long record take quadratic time.
"""

from collections.abc import Hashable, Iterator, Mapping
from typing import Generic, TypeAlias, TypeVar

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

# A hash trie: a leaf is a small dict, and a branch is indexed by one digit of the key's hash.
_Node: TypeAlias = "dict[K, V] | tuple[_Node[K, V], ...]"
_BITS = 6
_WIDTH = 1 << _BITS
_DEEPEST = 8


class FrozenMap(Mapping[K, V], Generic[K, V]):
    """A mapping in no particular order, which shares most of itself with its copies."""

    __slots__ = ("_root", "_size")

    def __init__(self, root: "_Node[K, V] | None" = None, size: int = 0) -> None:
        self._root: _Node[K, V] = {} if root is None else root
        self._size = size

    def __getitem__(self, key: K) -> V:
        node, depth = self._root, 0
        while isinstance(node, tuple):
            node, depth = node[_digit(key, depth)], depth + 1
        return node[key]

    def __iter__(self) -> Iterator[K]:
        pending = [self._root]
        while pending:
            node = pending.pop()
            if isinstance(node, tuple):
                pending.extend(node)
            else:
                yield from node

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"FrozenMap({dict(self)})"

    def plus(self, key: K, value: V) -> "FrozenMap[K, V]":
        """A copy in which `key` has this value."""
        return FrozenMap(_changed(self._root, key, {key: value}), len(self) + (key not in self))

    def minus(self, key: K) -> "FrozenMap[K, V]":
        """A copy without `key`."""
        return FrozenMap(_changed(self._root, key, {}), len(self) - (key in self))


def _digit(key: Hashable, depth: int) -> int:
    # Skipping the lowest digit keeps a run of numbers in one leaf, so copies share far more.
    return (hash(key) >> _BITS * (depth + 1)) % _WIDTH


def _changed(node: "_Node[K, V]", key: K, entry: dict[K, V], depth: int = 0) -> "_Node[K, V]":
    if isinstance(node, tuple):
        children, at = list(node), _digit(key, depth)
        children[at] = _changed(node[at], key, entry, depth + 1)
        return tuple(children)
    leaf = node.copy()
    leaf.pop(key, None)
    leaf.update(entry)
    if len(leaf) <= _WIDTH or depth == _DEEPEST:
        return leaf
    branch: tuple[dict[K, V], ...] = tuple({} for _ in range(_WIDTH))
    for held, value in leaf.items():
        branch[_digit(held, depth)][held] = value
    return branch
