"""The requests that change nothing. The pages work out neither rules nor odds for themselves."""

from functools import lru_cache, partial
from itertools import islice
from typing import Annotated

from hazard.core.dice import TOTALS
from hazard.core.moves import Proposition
from hazard.exact import round_odds
from hazard.exact.rules_card import card_html, card_title
from hazard.exact.trial import LEAST_ROUNDS, MOST_ROUNDS, Trial, play_trial
from hazard.records.record import write_entries, write_record
from hazard.rooms.errors import NoTableError
from hazard.rooms.inputs import Amount, Valid
from hazard.rooms.lobby import Lobby
from hazard.rooms.replies.chart import Winnings, winnings
from hazard.rooms.replies.odds import Odds, TableOdds, Terms, of_round, of_table, terms
from hazard.rooms.replies.review import ReviewReply
from hazard.rooms.replies.rules import (
    Card,
    Choices,
    DescribedRules,
    choices,
    described,
    named_rules,
)
from hazard.rooms.replies.seats import legal_json
from hazard.rooms.replies.shaking import PastProof, past_proof
from hazard.rooms.replies.table import TableReply, table_reply
from hazard.rooms.room import Room
from hazard.rooms.steps import Steps, one_step

_LINES_A_STEP = 500
_round_odds = lru_cache(maxsize=64)(round_odds)  # A class asks about the same few.

_Dice = Annotated[str, Valid(max_length=300)]
_Total = Annotated[int, Valid(ge=TOTALS[0], le=TOTALS[-1])]


async def table(room: Room, key: str | None = None) -> TableReply:
    """The table as it stands and, given a seat's token, that seat's `legal` moves."""
    player = room.holder(key) if key else None
    reply = table_reply(room.id, room.live, room.public_state())
    if key:
        reply["legal"] = [legal_json(each) for each in room.live.legal(player)] if player else []
    return reply


async def record(room: Room) -> Steps[str]:
    """The whole record, which `hazard replay` reads."""
    history = room.live.history.fork()

    def steps() -> Steps[str]:
        parts, entries = [write_record(history.rules, ())], iter(history.entries)
        while lines := write_entries(islice(entries, _LINES_A_STEP)):
            parts.append(lines)
            yield
        return "".join(parts)

    return steps()


async def review(room: Room) -> Steps[ReviewReply]:
    """Each player's result, split into luck and choices."""
    return room.review().steps()


async def proof(room: Room, attempt: int) -> PastProof:
    """The proof of one attempt with shaken dice, for a page that slept through it."""
    if (found := past_proof(room.live, attempt)) is None:
        raise NoTableError("no-proof", "this table has no proof of that attempt")
    return found


async def chart(room: Room) -> Steps[Winnings]:
    """The winnings over the game, for a chart."""
    return one_step(partial(winnings, room.live.history.fork(), room.state.seq))


async def table_odds(room: Room) -> TableOdds:
    """The caster's chance as of change `seq`, and the value of each bet on offer."""
    return of_table(room.live.table, room.state.seq)


async def fair_terms(
    room: Room,
    on: Proposition,
    totals: list[_Total] | None = None,
    near: Amount = 1,
    amount: Amount | None = None,
    against: Amount | None = None,
) -> Terms:
    """Fair terms of about `near` for a side bet, or a verdict on `amount` to `against`."""
    own = (amount or near, against or near) if amount or against else None
    return terms(room.live.match, on, totals or [], near, own)


async def list_choices() -> Choices:
    """The rule sets, settings and bots that a table may have."""
    return choices()


async def describe_rules(rules: str = "english", set: list[str] | None = None) -> DescribedRules:
    """A rule set in words, with any house rules given as `set=key=value`."""
    return described(named_rules(rules, set or ()))


async def card(rules: str = "english", set: list[str] | None = None) -> Card:
    """The one-page card of a rule set, with any house rules."""
    chosen = named_rules(rules, set or ())
    return {"title": card_title(chosen), "html": card_html(chosen)}


async def odds(
    rules: str = "english", set: list[str] | None = None, dice: _Dice = "fair"
) -> Steps[Odds]:
    """The exact odds of a round, and their working, for any rules and dice."""

    def steps() -> Steps[Odds]:
        exact = _round_odds(named_rules(rules, set or ()), dice)
        yield
        return of_round(exact)

    return steps()


async def trial(
    lobby: Lobby,
    *,
    rules: str = "english",
    set: list[str] | None = None,
    dice: _Dice = "fair",
    rounds: Annotated[int, Valid(ge=LEAST_ROUNDS, le=MOST_ROUNDS)] = 1000,
    seed: int | None = None,
) -> Steps[Trial]:
    """Play so many rounds, and give the running win rate."""

    def steps() -> Steps[Trial]:
        exact = _round_odds(named_rules(rules, set or ()), dice)
        return (yield from play_trial(exact, rounds, seed, lobby.limits.throws_by_trial))

    return steps()
