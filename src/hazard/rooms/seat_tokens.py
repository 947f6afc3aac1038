"""Which token holds which seat, and who has the host's powers. Tokens are known by their keys."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from hazard.core.names import name_key

_DEPARTED_KEPT = 24


class Link(NamedTuple):
    """An offer to move a player's seat to whichever device brings its code."""

    key: str
    expires: float
    by_host: bool
    made: float


@dataclass(frozen=True, slots=True)
class Seating:
    """`names` has the player for each live token.

    `hosts` are the players who sat with the host's token, or None if none ever has. `departed` has
    the latest leavers' keys, to know them again, and in case a leaving is undone. `links` are by
    player. Once the `host_moved` to another device, the host's token is dead.
    """

    names: Mapping[str, str] = field(default_factory=dict)
    hosts: tuple[str, ...] | None = None
    departed: Mapping[str, str] = field(default_factory=dict)
    links: Mapping[str, Link] = field(default_factory=dict)
    host_moved: bool = False

    def held_by(self, keys: Collection[str]) -> set[str]:
        """The players whose tokens these are."""
        return {name for key, name in self.names.items() if key in keys}

    def left_by(self, keys: Collection[str]) -> list[str]:
        """The leavers whose tokens these were, and who have not come back, the latest last."""
        back = set(map(name_key, self.names.values()))
        return [n for n, key in self.departed.items() if key in keys and name_key(n) not in back]

    def with_newcomer(self, name: str, key: str, is_host: bool) -> "Seating":
        """A newcomer's token. Taking a former host's name does not make them host."""
        others = tuple(each for each in self.hosts or () if each != name)
        hosts = (*others, name) if is_host else None if self.hosts is None else others
        return replace(self._with_token(name, key), hosts=hosts)

    def with_seat_moved(self, name: str, key: str) -> "Seating":
        """A seat on another device. A host's leaves no power behind, even in links to others."""
        moved = self._with_token(name, key)
        if name not in (self.hosts or ()):
            return moved
        links = {each: link for each, link in moved.links.items() if not link.by_host}
        return replace(moved, links=links, host_moved=True)

    def for_rematch(self) -> "Seating":
        """The same tokens with the same powers, at a new table."""
        return replace(self, departed={}, links={})

    def _with_token(self, name: str, key: str) -> "Seating":
        """A player's new token, which kills their old one and any link to their seat."""
        names = {old: each for old, each in self.names.items() if each != name} | {key: name}
        links = {each: link for each, link in self.links.items() if each != name}
        departed = {each: old for each, old in self.departed.items() if old != key}
        return replace(self, names=names, links=links, departed=departed)

    def among(self, seated: Collection[str], *, by_undo: bool = False) -> "Seating":
        """Leavers' tokens die, and come back to life if their leaving is undone."""
        everyone = {**self.departed, **{name: key for key, name in self.names.items()}}
        # Whoever's sitting is undone must not inherit the seat of a leaver of the same name.
        known = self.departed if by_undo else everyone
        gone = [(name, key) for name, key in known.items() if name not in seated]
        return replace(
            self,
            names={key: name for name, key in everyone.items() if name in seated},
            departed=dict(gone[-_DEPARTED_KEPT:]),
            links={name: link for name, link in self.links.items() if name in seated},
        )

    def host(
        self, people: Sequence[str], present: Collection[str], lately: Collection[str]
    ) -> str | None:
        """Whose seat has the host's powers, among `people` in the order that they sat.

        It is the host's own while they are `present`, or were `lately`, and otherwise that of the
        longest-seated person who is here.
        """
        if self.hosts is None:
            return None
        own = [name for name in people if name in self.hosts]
        choices = ((own, present), (own, lately), (people, present), (own, own))
        return next((name for names, among in choices for name in names if name in among), None)
