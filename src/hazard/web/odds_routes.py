"""The API's answers about chances. The pages work out none for themselves."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from fastapi.concurrency import run_in_threadpool

from hazard.exact import RoundOdds, round_odds
from hazard.rooms.replies import odds as odds_view
from hazard.rooms.replies.rules import Json
from hazard.rooms.replies.trial import LEAST_ROUNDS, MOST_ROUNDS, play_trial
from hazard.web.routes import REFUSALS, NamedRules, address_of, lobby_of

router = APIRouter(prefix="/api", responses=REFUSALS)


# A plain function is run off the event loop, where long fractions delay no table.
def _odds(rules: NamedRules, dice: Annotated[str, Query(max_length=300)] = "fair") -> RoundOdds:
    return round_odds(rules, dice)


AskedOdds = Annotated[RoundOdds, Depends(_odds)]


@router.get("/odds")
def round_and_working(odds: AskedOdds) -> Json:
    """The exact odds of a round, and their working, for any rules and dice."""
    return odds_view.of_round(odds)


@router.get("/odds/trial")
async def trial(
    request: Request,
    odds: AskedOdds,
    rounds: Annotated[int, Query(ge=LEAST_ROUNDS, le=MOST_ROUNDS)] = 1000,
    seed: int | None = None,
) -> Json:
    """Play so many rounds, and give the running win rate."""
    lobby = lobby_of(request)
    lobby.trials.admit(address_of(request))
    return await run_in_threadpool(play_trial, odds, rounds, seed, lobby.limits.throws_by_trial)


@router.get("/tables/{table_id}/odds")
async def table_odds(table_id: str, request: Request) -> Json:
    """The caster's chance as of change `seq`, and the worth of each bet on offer."""
    room = await lobby_of(request).room(table_id)
    return {"seq": room.table.standing.seq} | odds_view.of_table(room.live.table)
