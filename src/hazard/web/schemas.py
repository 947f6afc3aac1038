"""The bodies that the API takes."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from hazard.core.rules import LARGEST_AMOUNT, SEATS
from hazard.records.setup import DiceKind
from hazard.rooms.limits import TURN_TIMER
from hazard.rooms.requests import MoveRequest

Amount = Annotated[int, Field(ge=1, le=LARGEST_AMOUNT)]
Seconds = Annotated[int, Field(ge=0, le=3600, description="The caster's time; 0 is no timer.")]
Secret = Annotated[
    str, Field(min_length=16, max_length=200, description="Random, and told to nobody else.")
]


class _Body(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class NewTable(_Body):
    """A table to open. Without `turns`, `rounds` or `target` the game is open-ended."""

    rules: str = Field(default="english", examples=["english"])
    set: dict[str, Any] = Field(default_factory=dict, examples=[{"box_fee": 0}])
    dice: DiceKind = "box"
    purse: Amount | None = None
    turns: Amount | None = None
    target: Amount | None = None
    rounds: Amount | None = None
    rebuy: bool = True
    rising_stake: Amount | None = None
    turn_timer: Seconds = TURN_TIMER


class NewSeat(_Body):
    """A player to seat, by default with the table's purse. The same `id` gets the same seat."""

    name: str = Field(examples=["Ann"])
    purse: Amount | None = None
    id: Secret | None = None


class NewLink(_Body):
    """The seat to move, by default one's own. Only the host names another `player`."""

    player: str | None = None


class Claim(_Body):
    """A seat link's `code`. The same `id` gets the same token again."""

    code: str
    id: Secret | None = None


class NewMove(_Body):
    """A move. The same `id` from the same token acts once. Only the host names a `player`."""

    id: Annotated[str, Field(min_length=1, max_length=200)] | int
    move: str = Field(examples=["stake 10"])
    seen: Annotated[int, Field(ge=0)] | None = None
    player: str | None = None
    tokens: list[str] = Field(default_factory=list, max_length=24)

    def request(self) -> MoveRequest:
        """The move as a room takes it."""
        return MoveRequest(self.id, self.move, self.player, self.seen, self.tokens)


class NewBot(_Body):
    """A bot to seat, by default of the next character in turn."""

    character: str | None = Field(None, examples=["shrewd"])


class TimerChange(_Body):
    """A new turn timer. Unless `start` is false, it runs even before the first stake."""

    turn_timer: Seconds
    start: bool = True


class Hello(_Body):
    """What a page says on its socket. A hello with `pings` promises one every few seconds."""

    type: Literal["hello", "ping", "withdraw"]
    tokens: list[str] = Field(default_factory=list, max_length=24)
    pings: bool = False


class Shaking(_Body):
    """A seat's commitment or its secret, for one attempt with shaken dice."""

    type: Literal["commit", "reveal"]
    attempt: int
    seat: Annotated[int, Field(ge=0, lt=SEATS)]
    value: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


SOCKET_MESSAGE: TypeAdapter[Hello | Shaking] = TypeAdapter(Hello | Shaking)
