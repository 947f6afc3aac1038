"""Events as they are sent: the library's fields, a `kind`, and the groom-porter's `call`."""

from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict, assert_never

from hazard.core import events
from hazard.core.engine import Step
from hazard.core.moves import Fault, Manner, Offer, Proposition
from hazard.core.round import Position, Reason
from hazard.core.rules import Rules
from hazard.records.calls import call, verdict


class PositionJson(TypedDict):
    """How far a round has come."""

    main: int | None
    chance: int | None


class OfferJson(TypedDict):
    """A side bet in which `player` puts up `amount`, and a taker `against`."""

    player: str
    amount: int
    against: int
    on: Proposition
    totals: tuple[int, ...]


class _Event(TypedDict):
    call: str


class _ByPlayer(_Event):
    player: str


class _WithAmount(_ByPlayer):
    amount: int


class PlayerEvent(_ByPlayer):
    """A player called dice, or ran out of time."""

    kind: Literal["dice-called", "timed-out"]


class MoneyEvent(_WithAmount):
    """A player brought chips, bet them on the caster, or paid the fee."""

    kind: Literal["sat", "bought", "staked", "raised", "fee-paid"]


class Left(_WithAmount):
    """A player cashed out."""

    kind: Literal["left"]
    net: int


class Covered(_WithAmount):
    """A fader bet against the stake or the raise."""

    kind: Literal["covered"]
    of: Literal["stake", "raise"]


class Returned(_WithAmount):
    """Chips went back to their owner."""

    kind: Literal["returned"]
    cause: events.ReturnCause


class MainCalled(_ByPlayer):
    """The caster called the main."""

    kind: Literal["main-called"]
    main: int


class Thrown(_ByPlayer):
    """A throw counted."""

    kind: Literal["thrown"]
    faces: tuple[int, int]
    manner: Manner | None
    position: PositionJson
    result: PositionJson | Reason
    verdict: str


class ThrowVoided(_ByPlayer):
    """A throw did not count."""

    kind: Literal["throw-voided"]
    fault: Fault


class Offered(_Event):
    """A fader offered a side bet."""

    kind: Literal["offered"]
    number: int
    offer: OfferJson


class Taken(_ByPlayer):
    """A fader took an offer."""

    kind: Literal["taken"]
    number: int
    offer: OfferJson


class SideBetWon(_Event):
    """A side bet was settled."""

    kind: Literal["side-bet-won"]
    number: int
    winner: str
    loser: str
    amount: int


class RoundEnded(_Event, PositionJson):
    """A round was won or lost."""

    kind: Literal["round-ended"]
    caster: str
    total: int
    reason: Reason
    gains: Mapping[str, int]
    fee: int
    purses: Mapping[str, int]
    run: int
    won: bool


class BoxPassed(_ByPlayer):
    """A hand ended."""

    kind: Literal["box-passed"]
    to: str | None
    cause: events.PassCause


TableEvent = (
    PlayerEvent | MoneyEvent | Left | Covered | Returned | MainCalled | Thrown | ThrowVoided
    | Offered | Taken | SideBetWon | RoundEnded | BoxPassed
)  # fmt: skip


def of_steps(steps: Iterable[Step]) -> list[TableEvent]:
    """All that these steps brought about."""
    return [_event(event, step.table.rules) for step in steps for event in step.events]


def offer_json(offer: Offer) -> OfferJson:
    """An offer's terms."""
    return {
        "player": offer.player,
        "amount": offer.amount,
        "against": offer.against,
        "on": offer.on,
        "totals": offer.totals,
    }


def _event(event: events.Event, rules: Rules) -> TableEvent:
    said = call(event, rules)
    match event:
        case events.Sat(player, amount):
            return MoneyEvent(kind="sat", call=said, player=player, amount=amount)
        case events.Bought(player, amount):
            return MoneyEvent(kind="bought", call=said, player=player, amount=amount)
        case events.Staked(player, amount):
            return MoneyEvent(kind="staked", call=said, player=player, amount=amount)
        case events.Raised(player, amount):
            return MoneyEvent(kind="raised", call=said, player=player, amount=amount)
        case events.FeePaid(player, amount):
            return MoneyEvent(kind="fee-paid", call=said, player=player, amount=amount)
        case events.Left(player, amount, net):
            return Left(kind="left", call=said, player=player, amount=amount, net=net)
        case events.Covered(player, amount, of):
            return Covered(kind="covered", call=said, player=player, amount=amount, of=of)
        case events.Returned(player, amount, cause):
            return Returned(kind="returned", call=said, player=player, amount=amount, cause=cause)
        case events.MainCalled(player, main):
            return MainCalled(kind="main-called", call=said, player=player, main=main)
        case events.Thrown():
            return _thrown(event, said, rules)
        case events.ThrowVoided(player, fault):
            return ThrowVoided(kind="throw-voided", call=said, player=player, fault=fault)
        case events.DiceCalled(player):
            return PlayerEvent(kind="dice-called", call=said, player=player)
        case events.Offered(number, offer):
            return Offered(kind="offered", call=said, number=number, offer=offer_json(offer))
        case events.Taken(player, number, offer):
            terms = offer_json(offer)
            return Taken(kind="taken", call=said, player=player, number=number, offer=terms)
        case events.SideBetWon(n, winner, loser, amount):
            return SideBetWon(
                kind="side-bet-won", call=said, number=n, winner=winner, loser=loser, amount=amount
            )
        case events.RoundEnded():
            return _round_ended(event, said)
        case events.BoxPassed(player, to, why):
            return BoxPassed(kind="box-passed", call=said, player=player, to=to, cause=why)
        case _:
            assert_never(event)


def _thrown(thrown: events.Thrown, said: str, rules: Rules) -> Thrown:
    return {
        "kind": "thrown",
        "call": said,
        "player": thrown.player,
        "faces": thrown.faces,
        "manner": thrown.manner,
        "position": _position(thrown.position),
        "result": _position(thrown.result)
        if isinstance(thrown.result, Position)
        else thrown.result,
        "verdict": verdict(thrown, rules),
    }


def _round_ended(ended: events.RoundEnded, said: str) -> RoundEnded:
    return {
        "kind": "round-ended",
        "call": said,
        "caster": ended.caster,
        "main": ended.main,
        "chance": ended.chance,
        "total": ended.total,
        "reason": ended.reason,
        "gains": ended.gains,
        "fee": ended.fee,
        "purses": ended.purses,
        "run": ended.run,
        "won": ended.won,
    }


def _position(position: Position) -> PositionJson:
    return {"main": position.main, "chance": position.chance}
