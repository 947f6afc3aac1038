"""The HTTP API for rules and odds. The pages work out neither for themselves."""

from functools import lru_cache
from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import Field

from hazard.core.dice import TOTALS
from hazard.core.moves import Proposition
from hazard.core.rules import LARGEST_AMOUNT, Rules
from hazard.exact import round_odds
from hazard.rooms.replies.odds import Odds, TableOdds, Terms, of_round
from hazard.rooms.replies.rules import Choices, DescribedRules, choices, described, named_rules
from hazard.rooms.replies.trial import LEAST_ROUNDS, MOST_ROUNDS, Trial
from hazard.rooms.steps import Steps
from hazard.web.routes import api_router, service, slowly

router = api_router()
_round_odds = lru_cache(maxsize=64)(round_odds)  # A class asks about the same few.


async def _named_rules(
    rules: str = "english", settings: Annotated[list[str] | None, Query(alias="set")] = None
) -> Rules:
    return named_rules(rules, settings or ())


NamedRules = Annotated[Rules, Depends(_named_rules)]


AskedDice = Annotated[str, Query(max_length=300)]
Total = Annotated[int, Field(ge=TOTALS[0], le=TOTALS[-1])]


@router.get("/choices", name="choices")
async def list_choices() -> Choices:
    """The rule sets, settings and bots that a table may have."""
    return choices()


@router.get("/rules")
async def describe_rules(rules: NamedRules) -> DescribedRules:
    """A rule set in words, with any house rules given as `set=key=value`."""
    return described(rules)


@router.get("/odds")
async def round_and_working(request: Request, rules: NamedRules, dice: AskedDice = "fair") -> Odds:
    """The exact odds of a round, and their working, for any rules and dice."""

    def steps() -> Steps[Odds]:
        odds = _round_odds(rules, dice)
        yield
        return of_round(odds)

    return await slowly(request, steps())


@router.get("/odds/trial")
async def trial(
    request: Request,
    rules: NamedRules,
    dice: AskedDice = "fair",
    rounds: Annotated[int, Query(ge=LEAST_ROUNDS, le=MOST_ROUNDS)] = 1000,
    seed: int | None = None,
) -> Trial:
    """Play so many rounds, and give the running win rate."""

    def steps() -> Steps[Trial]:
        return (yield from service(request).trial(_round_odds(rules, dice), rounds, seed))

    return await slowly(request, steps())


@router.get("/tables/{table_id}/odds")
async def table_odds(table_id: str, request: Request) -> TableOdds:
    """The caster's chance as of change `seq`, and the value of each bet on offer."""
    return await service(request).odds(table_id)


@router.get("/tables/{table_id}/terms")
async def terms(
    table_id: str,
    request: Request,
    on: Proposition,
    totals: Annotated[list[Total] | None, Query()] = None,
    near: Annotated[int, Query(ge=1, le=LARGEST_AMOUNT)] = 1,
) -> Terms:
    """Fair terms for a side bet, in which neither side puts up much more than `near`."""
    return await service(request).terms(table_id, on, totals or [], near)
