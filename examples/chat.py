"""A game for a chat room: a message comes in, the game is saved, and lines go out."""

import sys
from pathlib import Path

import hazard


def reply(save: Path, player: str, message: str) -> str:
    """Take a message such as "sit", "stake 10", "out", or "ok" for the sensible move."""
    game = (
        hazard.Game.load(save) if save.exists() else hazard.Game("gamester", turns=2, target=2000)
    )
    try:
        happened = game.say(player, message)
    except hazard.HazardError as error:
        return error.message
    draft = save.with_suffix(".draft")
    draft.write_text(game.record(), encoding="utf-8")
    draft.replace(save)
    return "\n".join([*map(game.call, happened), str(game)])


if __name__ == "__main__":
    print("Type a name and a message, as in Ann: sit. Then: ok, out, or a move such as stake 10")
    for line in sys.stdin:
        name, _, words = line.partition(":")
        print(reply(Path(sys.argv[1] if sys.argv[1:] else "chat.hazard"), name.strip(), words))
