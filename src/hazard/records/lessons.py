"""The words of the game, explained to a newcomer as each arises."""

from typing import Literal

from hazard.core import events
from hazard.core.round import Position, Reason

Topic = Literal["main", "nick", "crabs", "chance"]


def lesson(event: events.Event) -> tuple[Topic, str] | None:
    """What an event can teach, if anything."""
    match event:
        case events.MainCalled(main=main) | events.Thrown(result=Position(int(main), None)):
            return (
                "main",
                f"{main} is the main. If the next throw is {main}, the caster wins: a nick.",
            )
        case events.Thrown(result=Reason.NICK):
            return "nick", "A nick: the caster wins at once, on the first throw after the main."
        case events.Thrown(result=Reason.CRABS):
            return "crabs", "Crabs: a first throw so low or so high that the caster loses at once."
        case events.Thrown(position=Position(_, None), result=Position(main, int(chance))):
            return (
                "chance",
                f"{chance} is the chance. Now the caster needs {chance} again before {main}.",
            )
        case _:
            return None
