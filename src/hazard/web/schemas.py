"""What a client may say on a socket. Keys that are not declared are ignored."""

from typing import Annotated, Literal

from pydantic import BaseModel, Discriminator, Field, TypeAdapter

from hazard.core.rules import SEATS


class Hello(BaseModel, strict=True):
    """The tokens that a client holds, a sign of life, or a withdrawal from the next shake."""

    type: Literal["hello", "ping", "withdraw"]
    tokens: list[str] = Field(default_factory=list, max_length=24)


class Shaking(BaseModel, strict=True):
    """A seat's commitment or its secret, for one attempt with shaken dice."""

    type: Literal["commit", "reveal"]
    attempt: int
    seat: Annotated[int, Field(ge=0, lt=SEATS)]
    value: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


SOCKET_MESSAGE = TypeAdapter[Hello | Shaking](Annotated[Hello | Shaking, Discriminator("type")])
