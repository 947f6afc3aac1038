"""What a line typed at the shared prompt means, and who it is from."""

import re
from difflib import get_close_matches

from hazard.core import moves
from hazard.core.errors import IllegalMoveError, NotationError
from hazard.core.names import clean_name
from hazard.core.stakes import uncovered
from hazard.core.wording import listed, mend, quote
from hazard.exact.bet_values import best_main
from hazard.live.actions import LIVE_VERBS, Action, Answer, Undo, parse_action
from hazard.live.advice import Advice
from hazard.live.game import LiveGame
from hazard.play.pots import is_in_or_out
from hazard.text.notation import VERBS, parse_move

COMMANDS = ("help", "odds", "rules", "next", "quit")
_SYNONYMS = {"no": "out", "skip": "out"}
_WORDS = (*VERBS, *LIVE_VERBS, *_SYNONYMS, *COMMANDS)
_CASTERS_VERBS = ("main", "throw", "no-throw", "pass")
_BARE_VALUE = re.compile(r"[0-9£]|l ?[0-9]")


def interpret(live: LiveGame, line: str, advice: Advice | None) -> Action:
    """Read `Bob: cover 20`, or the same with the name, the verb or the amount left out."""
    name, colon, words = line.partition(":")
    words = (words if colon else name).strip().lower()
    if _BARE_VALUE.match(words):
        words = f"{_verb_for_value(live, words, advice)} {words}"
    words = re.sub(r"^(call|no) (?=dice|throw)", r"\1-", words)
    words = _SYNONYMS.get(words, words)
    if live.agenda.asked():
        yes = f"take {live.flow.question}"
        words = {"y": yes, "yes": yes, "take": yes, "n": "out", "no": "out"}.get(words, words)
    verb = words.partition(" ")[0]
    if verb not in _WORDS and (friend := live.table.find(verb)):
        example = f"{friend}: {words.partition(' ')[2] or 'cover'}"
        raise NotationError("no-colon", f"put a colon after the name, as in {quote(example)}")
    if verb not in _WORDS:
        hint = mend(verb, _WORDS) if get_close_matches(verb, _WORDS) else "help lists the moves"
        raise NotationError("unknown-move", f"{quote(verb)} is not a move; {hint}")
    if verb == "sit" and colon:
        return parse_move(clean_name(name), words if " " in words else f"sit {live.buy_in}")
    if verb == "undo":
        return Undo(live.table.seated(name.strip()) if colon else None)
    player = live.table.seated(name.strip()) if colon else _likely_player(live, verb, advice)
    if player in live.bots and not (live.setup.dice == "real" and verb in ("throw", "no-throw")):
        raise IllegalMoveError("is-a-bot", f"{player} is a bot, and plays for itself")
    return _at_pot(live, parse_action(player, _completed(live, player, words)))


def suggestions(live: LiveGame, typed: str) -> list[str]:
    """Whole moves, commands and names that a line might go on to be."""
    name, colon, _ = typed.partition(":")
    named = live.table.find(name.strip())
    players = [named] if colon and named else live.people
    legal = [each.words() for player in players for each in live.legal(player)]
    if live.table.rules.dice_calls:
        legal.append("call-dice")
    names = [f"{player}: " for player in live.people] if len(live.people) > 1 else []
    return list(dict.fromkeys([*legal, "undo", *(() if colon else (*COMMANDS, *names))]))


def _verb_for_value(live: LiveGame, words: str, advice: Advice | None) -> str:
    if live.setup.dice == "real" and re.fullmatch(
        r"[0-9]([ +-]+| ?, ?| and )[0-9]( [a-z]+)?", words
    ):
        return "throw"
    verb = advice.verb if advice else ""
    if verb in ("stake", "cover", "main", "buy") or (verb == "throw" and live.setup.dice == "real"):
        return verb
    raise NotationError("no-verb", f"say what to do with {quote(words)}, as in raise 10")


def _likely_player(live: LiveGame, verb: str, advice: Advice | None) -> str:
    """Whoever a move without a name must be from. A guess between friends is never made."""
    people, caster = live.people, live.table.caster
    if verb == "sit" or not people:
        raise NotationError("no-player", "say who is sitting down, as in Dan: sit")
    throws_for_bot = live.setup.dice == "real" and verb in ("throw", "no-throw")
    if caster and verb in _CASTERS_VERBS and (caster in people or throws_for_bot):
        return caster
    verb = "cover" if verb == "fade" else verb
    able = [name for name in people if any(m.verb == verb for m in live.legal(name))]
    if len(people) == 1 or len(able) == 1:
        return (able or people)[0]
    if advice and verb != "call-dice" and (advice.player in able or not able):
        return advice.player
    raise NotationError("no-player", f"say who, as in {people[0]}: {verb} ({listed(people)})")


def _completed(live: LiveGame, player: str, words: str) -> str:
    """A bare verb with its suggested amount. A bare cover keeps its own meaning: all of it."""
    if words == "main":
        return f"main {best_main(live.table.rules)}"
    legal = (each for each in live.legal(player) if each.move == words not in ("cover", "offer"))
    return next((each.words() for each in legal), words)


def _at_pot(live: LiveGame, move: Action) -> Action:
    """At an evenly split pot, a cover means "in", unless it is a real sum on a real table."""
    table = live.table
    in_or_out = is_in_or_out(table.rules) and table.betting_open and table.bets.stakes
    if not (in_or_out and isinstance(move, moves.Cover)) or move.player == table.caster:
        return move
    if move.amount is not None and live.setup.dice == "real":
        return move
    if move.amount is not None and move.amount < uncovered(table) // len(table.faders):
        raise IllegalMoveError("in-or-out", "this pot is split evenly, so say in or out")
    return Answer(move.player, is_in=True)
