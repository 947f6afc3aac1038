"""A game against two bots, in the shape of a chat bot: a message comes in, and lines go out."""

import sys

import hazard
from hazard import players

BOTS = {"Sharpe": players.shrewd, "Rakewell": players.plunger}
game = hazard.Game("gamester", {"You": 100, "Sharpe": 100, "Rakewell": 100})


def reply(message: str) -> list[str]:
    """Take a move such as "stake 10", or "out" to sit out, or "ok" for the sensible one."""
    move = {"ok": game.sensible_move("You"), "out": None}.get(message, f"You: {message}")
    try:
        happened = game.play(move) if move else []
        if not move:
            game.sit_out("You")
    except hazard.HazardError as error:
        return [error.message]
    happened += game.run(BOTS)
    ending = "Your move." if "You" in game.awaited else "The game is over."
    return [*map(game.call, happened), ending]


if __name__ == "__main__":
    print("You have the box. Say ok, out, or a move such as: stake 10")
    for line in sys.stdin:
        print(*reply(line.strip()), sep="\n")
