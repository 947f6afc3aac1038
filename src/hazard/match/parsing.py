"""What a person's line means, at the terminal, at a web table or to `Game.say`."""

import re
from dataclasses import replace

from hazard.core import moves
from hazard.core.errors import IllegalMoveError, NotationError
from hazard.core.stakes import uncovered
from hazard.core.wording import did_you_mean, listed, quote
from hazard.exact.bet_values import best_main
from hazard.match.actions import Act, Action, Answer, CashOut, Hint, Undo
from hazard.match.advice import advise
from hazard.match.legal_moves import LegalMove
from hazard.match.match import Match
from hazard.match.permissions import allowed_moves, require_allowed
from hazard.match.pots import is_in_or_out
from hazard.match.turns import Turn
from hazard.records.notation import VERBS, parse_line, parse_move, tidy

# What a person may say besides the moves of a record.
OTHER_VERBS = ("ok", "in", "out", "undo", "cash-out", "hint")

_VERBS = (*OTHER_VERBS, *VERBS)
_BARE_VALUE = re.compile(r"[0-9£]|l ?[0-9]")
_FACES = re.compile(r"[0-9]([ +-]+| ?, ?| and )[0-9]( [a-z]+)?")


def split_line(line: str) -> tuple[str | None, str]:
    """The name before a colon, if there is one, and the words."""
    if len(line.strip().splitlines()) > 1:
        raise NotationError("bad-move", "say one line at a time")
    name, colon, words = tidy(line).partition(":")
    return (name.strip(), words.strip().lower()) if colon else (None, name.lower())


def read_action(turn: Turn, player: str, words: str) -> Action:
    """What a player means, who may leave out the verb or the amount."""
    match, words = turn.match, spelt_out(turn, player, words)
    verb, caster = words.partition(" ")[0], match.table.caster
    if verb not in _VERBS:
        raise NotationError(
            "unknown-move", f"{quote(verb)} is not a move; {did_you_mean(verb, _VERBS)}"
        )
    if verb in ("throw", "no-throw") and match.setup.dice == "real" and caster in match.bots:
        player = caster  # People throw real dice for the bots.
    elif player in match.bots:
        raise IllegalMoveError("is-a-bot", f"{player} is a bot, and plays for itself")
    return _at_pot(match, parse_action(player, _completed(match, player, words)))


def spelt_out(turn: Turn, player: str | None, words: str) -> str:
    """A bare number, `ok`, yes or no as the move that it stands for from this player."""
    if turn.match.setup.dice == "real" and _FACES.fullmatch(words):
        return f"throw {words}"
    if turn.question and player in turn.asked and words in ("y", "yes", "take"):
        return f"take {turn.question.number}"
    if words in ("n", "no", "skip"):
        return "out"
    if words != "ok" and not _BARE_VALUE.match(words):
        return re.sub(r"^(call|no)[ _](?=dice|throw)", r"\1-", words)
    advice = advise(turn, player) if player else None
    if words == "ok":
        if advice is None:
            raise IllegalMoveError("nothing-to-answer", "there is nothing for you to decide now")
        if advice.is_test:
            told = "in a challenge the choice is yours: type a move, or hint"
            raise IllegalMoveError("not-in-a-challenge", told)
        return advice.words
    is_real = turn.match.setup.dice == "real"
    if advice and advice.verb in ("stake", "cover", "main", "buy", *["throw"] * is_real):
        return f"{advice.verb} {words}"
    may_raise = turn.match.table.position.chance and turn.match.table.rules.odds != "none"
    example = "raise 10" if may_raise else "stake 10"
    if advice and advice.verb in ("in", "out"):
        raise NotationError("no-verb", f'say "in" or "out", or what to do with {quote(words)}')
    raise NotationError("no-verb", f"say what to do with {quote(words)}, as in {example}")


def parse_action(player: str, words: str) -> Action:
    """Read an action that is spelt in full."""
    match tidy(words).lower():
        case "in" | "out" as word:
            return Answer(player, is_in=word == "in")
        case "undo":
            return Undo(player)
        case "cash-out":
            return CashOut(player)
        case "hint":
            return Hint()
        case _:
            return parse_move(player, words)


def trusted_act(match: Match, given: object) -> Act:
    """A line, a legal move or an answer from a program, which may move for anyone."""
    if isinstance(given, LegalMove):
        given = f"{given.player}: {given.words()}" if given.player else given.words()
    if isinstance(given, str):
        name, words = split_line(given)
        if words not in ("in", "out"):
            return (
                parse_move(_only_player(match, words), words) if name is None else parse_line(given)
            )
        given = Answer(name or "", is_in=words == "in")
    if not isinstance(given, Answer):
        raise NotationError("bad-move", f"{quote(given)} is not a move, or the words of one")
    answer = replace(given, player=match.table.seated(given.player))
    match.table.require_fader(answer.player, "go in" if answer.is_in else "sit out")
    if answer.is_in:
        require_allowed(Turn(match), answer)
    return answer


def _only_player(match: Match, words: str) -> str:
    """The one player who could make a move that has no name before it."""
    verb, seated = words.partition(" ")[0], match.table.ledger.purses
    able = [name for name in seated if any(m.verb == verb for m in allowed_moves(match, name))]
    if len(able) == 1:
        return able[0]
    why = f"{listed(able)} could make it" if able else "nobody could make it now"
    example = f"{next(iter(able or seated), 'Ann')}: {words if able else 'stake 10'}"
    raise NotationError(
        "no-player", f"say whose move {quote(words)} is, as in {quote(example)}; {why}"
    )


def _completed(match: Match, player: str, words: str) -> str:
    """A bare verb with its suggested amount. A bare cover keeps its own meaning: all of it."""
    if words == "main":
        return f"main {best_main(match.table.rules)}"
    if words == "sit":
        return f"sit {match.purse_for(player) or match.buy_in()}"
    if words == "raise" and match.table.rules.odds == "none":
        return "raise 1"  # So that the refusal says there are none, and not how to write one.
    if words not in ("stake", "raise", "buy"):
        return words
    return next((m.words() for m in allowed_moves(match, player) if m.verb == words), words)


def _at_pot(match: Match, action: Action) -> Action:
    """At an evenly split pot, a cover means "in", unless it is a real sum on a real table."""
    table = match.table
    in_or_out = is_in_or_out(table.rules) and table.betting_open and table.bets.stakes
    if not (in_or_out and isinstance(action, moves.Cover)) or action.player == table.caster:
        return action
    if action.amount is not None and match.setup.dice == "real":
        return action
    if action.amount is not None and action.amount < uncovered(table) // len(table.faders):
        raise IllegalMoveError("in-or-out", "this pot is split evenly, so say in or out")
    return Answer(action.player, is_in=True)
