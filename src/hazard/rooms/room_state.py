"""What is saved of a table besides its record."""

import json
from dataclasses import dataclass, fields, replace
from typing import Any

from hazard.core.events import BoxPassed, Thrown
from hazard.live.flow import Change, Flow, Shake


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    """A table's latest `seq` and timers. A move that has not `seen` the `barrier` is stale.

    `throwing` is the receipt of the request that waits for the dice to land.
    """

    seq: int = 0
    barrier: int = 0
    turn_timer: int
    flow: Flow
    throwing: str | None = None
    rematch: str | None = None

    def after(self, change: Change) -> "Standing":
        """The standing that a change leads to."""
        seq = self.seq + 1
        bars = any(isinstance(event, Thrown | BoxPassed) for event in change.events)
        return replace(
            self,
            seq=seq,
            barrier=seq if bars else self.barrier,
            flow=change.flow,
            throwing=None if change.flow.lands_at is None else self.throwing,
        )

    def dumps(self) -> str:
        """This standing as JSON."""
        return json.dumps(self, default=lambda v: {f.name: getattr(v, f.name) for f in fields(v)})

    @staticmethod
    def loads(text: str) -> "Standing":
        """A standing from its JSON."""
        values = json.loads(text)
        if shake := values["flow"].get("shake"):
            values["flow"]["shake"] = Shake(**_with_tuples(shake))
        return Standing(**values | {"flow": Flow(**_with_tuples(values["flow"]))})


def _with_tuples(values: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(each) if isinstance(each, list) else each for key, each in values.items()}
