"""Who a line typed at the shared prompt is from, and how it might go on."""

from difflib import get_close_matches

from hazard.core.errors import NotationError
from hazard.core.names import clean_name
from hazard.core.wording import did_you_mean, listed, quote
from hazard.live.game import LiveGame
from hazard.match.actions import Action, Advice, Undo
from hazard.match.parsing import OTHER_VERBS, read_action, spelt_out, split_line
from hazard.records.money import show_move
from hazard.records.notation import VERBS

COMMANDS = ("help", "odds", "rules", "next", "quit")
_WORDS = (*VERBS, *OTHER_VERBS, "no", *COMMANDS)
_CASTERS_VERBS = ("main", "throw", "no-throw", "pass")


def interpret(live: LiveGame, line: str, advice: Advice | None) -> tuple[Action, str | None]:
    """Read `Bob: cover 20`, or the same with the name, the verb or the amount left out.

    It also says how the line was read, if that gave a plain number where sums are in pounds.
    """
    name, typed = split_line(line)
    asked = live.table.find(name) if name is not None else advice.player if advice else None
    words = spelt_out(live.turn, asked, typed)
    action, shown = _action(live, name, words, advice), show_move(words, live.table.rules)
    reading = f"A plain number is shillings, so that is {shown}. For pounds, type £ or L first."
    return action, None if typed == "ok" or shown == words else reading


def _action(live: LiveGame, name: str | None, words: str, advice: Advice | None) -> Action:
    verb = words.partition(" ")[0]
    if verb not in _WORDS and (friend := live.table.find(verb)):
        example = f"{friend}: {words.partition(' ')[2] or 'cover'}"
        raise NotationError("no-colon", f"put a colon after the name, as in {quote(example)}")
    if verb not in _WORDS:
        known = [each for each in _WORDS if each != "raise" or live.table.rules.odds != "none"]
        hint = (
            did_you_mean(verb, known) if get_close_matches(verb, known) else "help lists the moves"
        )
        raise NotationError("unknown-move", f"{quote(verb)} is not a move; {hint}")
    if name is not None:
        player = clean_name(name) if verb == "sit" else live.table.seated(name)
        return read_action(live.turn, player, words)
    if verb == "undo":
        return Undo()
    return read_action(live.turn, _likely_player(live, verb, advice), words)


def suggestions(live: LiveGame, typed: str) -> list[str]:
    """Whole moves, commands and names that a line might go on to be."""
    name, colon, _ = typed.partition(":")
    named = live.table.find(name.strip())
    players = [named] if colon and named else live.match.people
    # In a challenge, an amount that was filled in would look like advice.
    offered = [each for player in players for each in live.legal(player)]
    legal = [
        each.move if live.match.setup.challenge else show_move(each.words(), live.table.rules)
        for each in offered
    ]
    if live.table.rules.dice_calls:
        legal.append("call-dice")
    if not (live.match.setup.challenge or live.match.setup.is_guided):
        legal.append("undo")
    names = [f"{player}: " for player in live.match.people] if len(live.match.people) > 1 else []
    return list(dict.fromkeys([*legal, *(() if colon else (*COMMANDS, *names))]))


def _likely_player(live: LiveGame, verb: str, advice: Advice | None) -> str:
    """Whoever a move without a name must be from. A guess between friends is never made."""
    people, caster = live.match.people, live.table.caster
    if verb == "sit" or not people:
        raise NotationError("no-player", "say who is sitting down, as in Dan: sit")
    throws_for_bot = live.match.setup.dice == "real" and verb in ("throw", "no-throw")
    if caster and verb in _CASTERS_VERBS and (caster in people or throws_for_bot):
        return caster
    verb = "cover" if verb == "fade" else verb
    able = [name for name in people if any(m.verb == verb for m in live.legal(name))]
    if len(people) == 1 or len(able) == 1:
        return (able or people)[0]
    if advice and verb != "call-dice" and (advice.player in able or not able):
        return advice.player
    raise NotationError("no-player", f"say who, as in {people[0]}: {verb} ({listed(people)})")
