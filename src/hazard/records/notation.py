"""The move language, which the terminal, records and programs all speak."""

import re
from functools import lru_cache
from typing import assert_never, cast

from hazard.core import moves
from hazard.core.errors import NotationError
from hazard.core.moves import Move
from hazard.core.names import clean_name
from hazard.core.wording import did_you_mean, quote
from hazard.records.money import parse_amount

LONGEST_LINE = 1000

# Each verb, with an example to show when it is used wrongly.
VERBS = {
    "sit": "sit 100",
    "buy": "buy 100",
    "leave": "leave",
    "stake": "stake 10",
    "cover": "cover 10",
    "fade": "fade 10",
    "withdraw": "withdraw",
    "main": "main 7",
    "throw": "throw 3 4",
    "no-throw": "no-throw floor or no-throw struck",
    "call-dice": "call-dice",
    "raise": "raise 10",
    "offer": "offer 30 to 20 on lose",
    "take": "take 1",
    "cancel": "cancel 1",
    "pass": "pass",
}

_WITH_AMOUNT = {"sit": moves.Sit, "buy": moves.Buy, "stake": moves.Stake, "raise": moves.Raise}
_WITH_NUMBER = {"main": moves.CallMain, "take": moves.Take, "cancel": moves.Cancel}
_ALONE = {
    "leave": moves.Leave,
    "withdraw": moves.Withdraw,
    "call-dice": moves.CallDice,
    "pass": moves.Pass,
}
_VERB_OF = {
    kind: verb for kinds in (_WITH_AMOUNT, _WITH_NUMBER, _ALONE) for verb, kind in kinds.items()
}

# Every kind of space, but not the line breaks and controls that Python also counts as space.
_SPACES = re.compile(r"[^\S\x0a-\x1f\x85\u2028\u2029]+")
_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_TWO_WORD_VERB = re.compile(r"^(no(?=[ _]throw)|call(?=[ _]dice))[ _]")
_AND = r"(?: ?[-,+&] ?| and | )"
_THROW = re.compile(rf"(?:([0-9]+){_AND}([0-9]+))? ?([a-z]+)?")
_OFFER = re.compile(rf"(.+?) to (.+?) on ([a-z]+)(?: ([0-9]+(?:(?:{_AND}| or )[0-9]+)*))?")


def tidy(line: str) -> str:
    """A line without its comment, and with each run of spaces made one."""
    if len(line) > LONGEST_LINE:
        raise NotationError(
            "long-line", f"a line may have {LONGEST_LINE:,} characters; this has {len(line):,}"
        )
    spaced = _SPACES.sub(" ", line).strip()
    return "" if spaced.startswith("#") else f"{spaced} ".partition(" # ")[0].rstrip()


@lru_cache(maxsize=4096)  # A long record repeats a few lines very many times.
def parse_line(line: str) -> Move:
    """Read a line such as `Ann: stake 10`."""
    text = tidy(line)
    name, colon, words = text.partition(":")
    if not colon:
        raise NotationError(
            "no-player",
            f"{quote(text)} is not a move; give a name and a colon first, as in Ann: stake 10",
        )
    return parse_move(clean_name(name), words)


def parse_move(player: str, words: str) -> Move:
    """Read one player's move, such as `stake 10`."""
    text = _TWO_WORD_VERB.sub(r"\1-", tidy(words).lower().translate(_DASHES))
    verb, _, rest = text.partition(" ")
    if verb not in VERBS:
        raise NotationError(
            "unknown-move", f"{quote(verb)} is not a move; {did_you_mean(verb, VERBS)}"
        )
    move = _build(player, verb, rest)
    if move is None:
        given = f"cannot read {quote(text)}" if rest else f"{verb} is incomplete"
        hint = " (a comment needs a space after its #)" if " #" in rest else ""
        raise NotationError("bad-move", f"{given}; write it as in {VERBS[verb]}{hint}")
    return move


def _build(player: str, verb: str, rest: str) -> Move | None:
    if " #" in rest:
        return None
    if verb in _ALONE:
        return None if rest else cast(Move, _ALONE[verb](player))
    if verb in ("cover", "fade"):
        return moves.Cover(player, parse_amount(rest) if rest else None)
    if verb == "throw":
        return _build_throw(player, rest)
    if not rest:
        return None
    if verb in _WITH_AMOUNT:
        return cast(Move, _WITH_AMOUNT[verb](player, parse_amount(rest)))
    if verb in _WITH_NUMBER:
        number = re.fullmatch(r"#?([0-9]+)", rest)
        return number and cast(Move, _WITH_NUMBER[verb](player, int(number[1])))
    if verb == "no-throw":
        return moves.NoThrow(player, cast(moves.Fault, rest))
    return _build_offer(player, rest)


def _build_throw(player: str, rest: str) -> Move:
    found = _THROW.fullmatch(rest)
    if found is None:
        raise moves.missing_faces()
    faces = (int(found[1]), int(found[2])) if found[1] else None
    return moves.Throw(player, faces, cast(moves.Manner | None, found[3]))


def _build_offer(player: str, rest: str) -> Move | None:
    found = _OFFER.fullmatch(rest)
    if found is None:
        return None
    amount, against = parse_amount(found[1]), parse_amount(found[2])
    totals = tuple(map(int, re.findall("[0-9]+", found[4] or "")))
    return moves.Offer(player, amount, against, cast(moves.Proposition, found[3]), totals)


def spell(move: Move) -> str:
    """A move in its plainest words, without the player."""
    words: tuple[object, ...]
    match move:
        case moves.Sit() | moves.Buy() | moves.Stake() | moves.Raise():
            words = (_VERB_OF[type(move)], move.amount)
        case moves.Take() | moves.Cancel():
            words = (_VERB_OF[type(move)], move.number)
        case moves.Leave() | moves.Withdraw() | moves.CallDice() | moves.Pass():
            words = (_VERB_OF[type(move)],)
        case moves.Cover():
            words = ("cover", move.amount)
        case moves.CallMain():
            words = ("main", move.main)
        case moves.Throw():
            words = ("throw", *(move.faces or ()), move.manner)
        case moves.NoThrow():
            words = ("no-throw", move.fault)
        case moves.Offer():
            words = ("offer", move.amount, "to", move.against, "on", move.on, *move.totals)
        case _:
            assert_never(move)
    return " ".join(str(word) for word in words if word is not None)


def spell_line(move: Move) -> str:
    """A move as a line of a record."""
    return f"{move.player}: {spell(move)}"
