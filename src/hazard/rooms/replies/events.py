"""Events as they are sent: the library's fields, a `kind`, and the groom-porter's `call`."""

from collections.abc import Iterable
from dataclasses import dataclass

from hazard.core.engine import Step
from hazard.core.events import Event
from hazard.core.names import whom
from hazard.records.calls import call
from hazard.rooms.replies.encoding import kind_of


@dataclass(frozen=True, slots=True)
class TimedOut:
    """The turn timer made the caster's move."""

    player: str


@dataclass(frozen=True, slots=True)
class TableEvent:
    """Something that happened."""

    kind: str
    call: str
    flat: Event | TimedOut


def of_steps(steps: Iterable[Step]) -> list[TableEvent]:
    """All that these steps brought about."""
    return [
        TableEvent(kind_of(type(event)), call(event, step.table.rules), event)
        for step in steps
        for event in step.events
    ]


def timed_out(player: str) -> TableEvent:
    """The event that comes before a move made for a slow caster."""
    words = f"Time is up for {whom(player)}, so the groom-porter takes the box in hand."
    return TableEvent(kind_of(TimedOut), words, TimedOut(player))
