"""Luck, throw by throw.

A player's prospects are their expected purse if the round is thrown out with no more bets. A
throw's luck is their prospects after it, less the mean over every throw of the game's dice. That
mean is their prospects before it, so a bet's luck is its swing, from losing to winning, times the
change in its chance. Choices are the rest of the result.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, assert_never

from hazard.core import events
from hazard.core.dice import FAIR, Dice
from hazard.core.engine import apply
from hazard.core.errors import DiceError
from hazard.core.moves import Move
from hazard.core.names import name_key
from hazard.core.raises import raise_gains
from hazard.core.round import Position, Reason
from hazard.core.rules import Rules
from hazard.core.stakes import stake_gains
from hazard.core.table import Table
from hazard.exact.bet_values import cached_winning_chance
from hazard.records.explain import dice_words

Kind = Literal["casting", "fading", "raises", "side bets"]


@dataclass(frozen=True, slots=True)
class Gain:
    """What some bets gained. `net` is `luck` plus `choices`, less `fees`, exactly."""

    net: int = 0
    luck: Fraction = Fraction(0)
    fees: int = 0
    choices: Fraction = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "choices", self.net + self.fees - self.luck)

    def __add__(self, other: "Gain") -> "Gain":
        return Gain(self.net + other.net, self.luck + other.luck, self.fees + other.fees)


@dataclass(frozen=True, slots=True)
class Swing:
    """A throw in this `round`, and the `luck` that it brought each player."""

    round: int
    thrown: events.Thrown
    luck: Mapping[str, Fraction]


class LuckCount:
    """Adds up luck throw by throw, and counts a round only once it has finished."""

    def __init__(self, rules: Rules) -> None:
        self.dice: Dice = FAIR
        self.names: dict[str, str] = {}
        self.totals: dict[tuple[str, Kind], Gain] = defaultdict(Gain)
        self.swings: list[Swing] = []
        self.running: list[dict[str, Gain]] = []
        self._table = Table(rules)
        self._spellings: dict[str, str] = {}
        self._start_round()

    def follow(self, move: Move) -> None:
        """Count the next move of the game."""
        step = apply(self._table, move)
        for event in step.events:
            match event:
                case events.Sat(player):
                    self._spellings[player] = self.names.setdefault(name_key(player), player)
                case events.Taken():
                    self._take(event)
                case events.Thrown():
                    self._check_possible(*event.faces)
                    self._throw(event)
                case events.SideBetWon(_, winner, loser, amount):
                    self._count(winner, "side bets", Gain(amount))
                    self._count(loser, "side bets", Gain(-amount))
                case events.RoundEnded():
                    self._end_round(event)
                case events.BoxPassed():
                    self._start_round()
        self._table = step.table

    def _start_round(self) -> None:
        self._round: dict[tuple[str, Kind], Gain] = defaultdict(Gain)
        self._round_swings: list[Swing] = []
        # Running sums, so that a throw costs the same however many side bets stand.
        self._on_round: dict[str, int] = defaultdict(int)
        self._on_next: list[events.Taken] = []

    def _count(self, player: str, kind: Kind, result: Gain) -> None:
        self._round[self._spellings[player], kind] += result

    def _take(self, taken: events.Taken) -> None:
        offer, swing = taken.offer, taken.offer.amount + taken.offer.against
        match offer.on:
            case "next":
                self._on_next.append(taken)
                return
            case "win":
                backer, layer = offer.player, taken.player
            case "lose":
                backer, layer = taken.player, offer.player
            case _:
                assert_never(offer.on)
        self._on_round[backer] += swing
        self._on_round[layer] -= swing

    def _gains(self, won: bool) -> dict[tuple[str, Kind], int]:
        table = self._table
        stakes, raises = stake_gains(table, won), raise_gains(table, won)
        found: dict[tuple[str, Kind], int] = {(name, "raises"): n for name, n in raises.items()}
        for name, gain in stakes.items():
            found[name, "casting" if name in table.bets.stakes else "fading"] = gain
        return found

    def _check_possible(self, one: int, other: int) -> None:
        """Refuse a throw that the dice cannot make, since then they were not the dice in use."""
        first, second = self.dice.first, self.dice.second
        if not (first[one - 1] * second[other - 1] or first[other - 1] * second[one - 1]):
            raise DiceError(
                "bad-throw",
                f"round {len(self.running) + 1} has a throw of {one} and {other}, which the game's"
                f" {dice_words(self.dice)} cannot make, so its luck cannot be reckoned",
            )

    def _chance(self, reached: Position | Reason) -> Fraction:
        if isinstance(reached, Reason):
            return Fraction(reached.won)
        return cached_winning_chance(self._table.rules, reached, self.dice)

    def _throw(self, thrown: events.Thrown) -> None:
        luck: list[tuple[str, Kind, Fraction]] = []
        if change := self._chance(thrown.result) - self._chance(thrown.position):
            lost = self._gains(won=False)
            luck += [(*bet, change * (n - lost[bet])) for bet, n in self._gains(won=True).items()]
            luck += [(name, "side bets", change * swing) for name, swing in self._on_round.items()]
        for taken in self._on_next:
            offer = taken.offer
            surprise = (thrown.total in offer.totals) - self.dice.probability(*offer.totals)
            gain = surprise * (offer.amount + offer.against)
            luck += [(offer.player, "side bets", gain), (taken.player, "side bets", -gain)]
        self._on_next = []
        by_player: dict[str, Fraction] = defaultdict(Fraction)
        for player, kind, gain in luck:
            self._count(player, kind, Gain(luck=gain))
            by_player[self._spellings[player]] += gain
        if any(by_player.values()):
            self._round_swings.append(Swing(len(self.running) + 1, thrown, dict(by_player)))

    def _end_round(self, ended: events.RoundEnded) -> None:
        for bet, gain in self._gains(ended.won).items():
            self._count(*bet, Gain(gain))
        self._count(ended.caster, "casting", Gain(-ended.fee, fees=ended.fee))
        by_player: dict[str, Gain] = defaultdict(Gain)
        for (name, kind), result in self._round.items():
            self.totals[name, kind] += result
            by_player[name] += result
        self.running.append(dict(by_player))
        self.swings += self._round_swings
        self._start_round()
