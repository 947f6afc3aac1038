"""Was it the dice, or was it me? A game's result, split into luck, choices and fees."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from heapq import nlargest
from itertools import accumulate
from typing import Any, Protocol, get_args

from hazard.core.dice import FAIR, Dice
from hazard.core.errors import DiceError, HazardError
from hazard.core.moves import Move, Throw
from hazard.core.names import name_key
from hazard.core.rules import Rules
from hazard.core.wording import printable
from hazard.exact.decisions import Attempt, Mistake, judge_attempt
from hazard.exact.luck import Gain, Kind, LuckCount, Swing
from hazard.exact.review_words import attempt_words, gain_words, split_rows, swing_words
from hazard.exact.tutor import mistake_words
from hazard.records.dice import load_dice
from hazard.records.explain import conditions_and_fee
from hazard.records.history import History
from hazard.records.json_values import json_fields
from hazard.records.money import CHIPS_IN_A_POUND
from hazard.records.notation import tidy
from hazard.records.record import Entry, Note
from hazard.records.setup import Setup
from hazard.report.page import Block, Heading, Table
from hazard.report.picture import BRASS, INK, OXBLOOD, SLATE, Axis, Line, Panel, Picture
from hazard.report.result import Result

KINDS: tuple[Kind, ...] = get_args(Kind)
_SWINGS_KEPT = 5
_MISTAKES_SHOWN = 5
_PLAYERS_DRAWN = 12


@dataclass(frozen=True, slots=True)
class Review(Result):
    """The finished rounds of a game, leavers included.

    `by_kind` splits each player's result among casting, fading, raises and side bets. `swings` are
    the throws that mattered most, and `running` has each round's results. A game played for a goal
    has an `attempt`. Luck and choices are reckoned with the `dice` that the record names.
    """

    rules: Rules
    players: Mapping[str, Gain]
    by_kind: Mapping[str, Mapping[Kind, Gain]]
    swings: tuple[Swing, ...]
    running: tuple[Mapping[str, Gain], ...] = field(repr=False)
    attempt: Attempt | None = None
    dice: Dice = FAIR

    def sentence(self, player: str | None = None) -> str:
        """The review in one sentence: for this player, or for whoever the dice moved most."""
        if self.attempt:
            return attempt_words(self.attempt)
        if not self.running:
            return "No round was finished, so neither the dice nor anyone's choices counted."
        named = (name for name in self.players if name_key(name) == name_key(player or ""))
        player = next(named, None) or max(self.players, key=lambda n: abs(self.players[n].luck))
        return gain_words(player, self.players[player], self.rules)

    def has_fees(self) -> bool:
        """Whether the house took anything."""
        return any(result.fees for result in self.players.values())

    def footnote(self) -> str:
        """How to read the table of luck and choices."""
        if self.attempt:
            return "Luck and choices count money. The score counts the chance of the goal."
        return "Choices are what the bets were worth when they were made."

    @property
    def marked(self) -> tuple[Mistake, ...]:
        """The costliest mistakes of an attempt at a goal."""
        return self.attempt.mistakes[:_MISTAKES_SHOWN] if self.attempt else ()

    def costliest(self) -> Iterator[Block]:
        """The worst decisions of an attempt at a goal, with the better moves."""
        if self.marked:
            yield Heading("The costliest decisions")
            yield from map(mistake_words, self.marked)

    def page(self) -> Iterator[Block]:
        """The sentence, each player's result, and the throws that mattered."""
        yield Heading(conditions_and_fee(self.rules, self.dice, as_at_table=True))
        yield self.sentence()
        yield from self.costliest()
        if self.running:
            heads = ("Player", "Net", "Luck", "Choices", *["Fees"] * self.has_fees())
            yield Table(heads, (row[: len(heads)] for row in self._rows()))
            yield self.footnote()
        if self.swings:
            yield Heading("The throws that swung the game")
            yield from (swing_words(swing, self.rules) for swing in self.swings)

    def sheet(self) -> Table:
        """Each player's result, in chips."""
        rows = (
            (name, each.net, float(each.luck), float(each.choices), each.fees)
            for name, each in self.players.items()
        )
        return Table(("player", "net", "luck", "choices", "fees"), rows)

    def as_json(self) -> dict[str, Any]:
        """What `hazard review --json` prints."""
        found = {"box_fee": self.rules.box_fee, **json_fields(self, "players")}
        if self.attempt:
            found |= json_fields(self.attempt, "par", "given_away")
            keys = "round", "made", "better", "cost"
            found["decisions"] = [json_fields(each, *keys) for each in self.attempt.mistakes]
        return found

    def picture(self) -> Picture:
        """Each player's net, luck and choices, round by round. The most moved come first."""
        names = sorted(self.players, key=lambda name: -abs(self.players[name].net))
        title = "Was it the dice, or was it me?"
        if self.attempt:
            title = printable(f"{self.sentence()} {self.footnote()}")
        title += f"\n{conditions_and_fee(self.rules, self.dice, as_at_table=True)}"
        columns = 1 if len(names) < 2 else 2 if len(names) < 7 else 3
        return Picture(title, [*map(self._panel, names[:_PLAYERS_DRAWN])], columns, shared=True)

    def _rows(self) -> Iterator[tuple[str, ...]]:
        for name, whole in self.players.items():
            own, *kinds = split_rows(name, whole, self.by_kind[name], self.rules)
            yield own
            yield from ((f"  {kind}", *figures) for kind, *figures in kinds)

    def _panel(self, name: str) -> Panel:
        totals = [*accumulate((each.get(name, Gain()) for each in self.running), initial=Gain())]
        rounds = range(len(totals))
        unit, chips = ("Chips", 1) if self.rules.money == "chips" else ("Pounds", CHIPS_IN_A_POUND)
        lines = [
            Line(rounds, [each.net / chips for each in totals], "Net", INK),
            Line(rounds, [float(each.luck / chips) for each in totals], "Luck", BRASS, "--"),
            Line(rounds, [float(each.choices / chips) for each in totals], "Choices", OXBLOOD),
        ]
        if self.has_fees():
            lines.append(Line(rounds, [-each.fees / chips for each in totals], "Fees", SLATE, ":"))
        return Panel(printable(name), lines, Axis("Rounds played", "whole"), Axis(f"{unit} gained"))


class _Recorded(Protocol):
    def record(self) -> str: ...


def review(game: _Recorded, *, goal: int | None = None, rounds: int | None = None) -> Review:
    """Review a `Game`. A challenge, or a lone caster with a `goal` and `rounds`, is judged too."""
    return review_history(History.read(game.record(), "the game"), goal, rounds)


def review_history(history: History, goal: int | None = None, rounds: int | None = None) -> Review:
    """Review a game in play or from a record, in time proportional to its length."""
    reviewer = Reviewer(history.rules)
    for entry in history.entries:
        reviewer.enter(entry)
    return reviewer.review(goal, rounds)


class Reviewer:
    """Takes a record an entry at a time, so that a server can attend to its tables in between."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._setup, self._count = rules, Setup(), LuckCount(rules)
        self._moves: list[Move] = []

    def enter(self, entry: Entry) -> None:
        """Follow the next move or note."""
        if not isinstance(entry, Note):
            self._count.follow(entry)
            self._moves.append(entry)
        elif entry.key == "loaded":
            self._load(entry)
        else:
            self._setup = self._setup.with_note(entry)

    def review(self, goal: int | None = None, rounds: int | None = None) -> Review:
        """The game so far, judged for this goal or for a challenge's own."""
        if (goal is None) != (rounds is None):
            raise HazardError("bad-options", "give both a goal and a number of rounds, or neither")
        rules, count, attempt = self._rules, self._count, None
        if goal is None and self._setup.challenge:
            goal, rounds = self._setup.target, self._setup.rounds
        if goal is not None and rounds is not None:
            attempt = judge_attempt(rules, self._moves, count.dice, goal, rounds)
        names = count.names.values()
        by_kind = {name: {kind: count.totals[name, kind] for kind in KINDS} for name in names}
        players = {name: sum(kinds.values(), Gain()) for name, kinds in by_kind.items()}
        felt = (each for each in count.swings if any(map(round, each.luck.values())))
        swings = tuple(nlargest(_SWINGS_KEPT, felt, key=lambda s: max(map(abs, s.luck.values()))))
        return Review(rules, players, by_kind, swings, tuple(count.running), attempt, count.dice)

    def _load(self, note: Note) -> None:
        """Take the dice that a note names, unless others have been thrown."""
        try:
            named = load_dice(tidy(note.value))
        except DiceError as error:
            raise DiceError(error.code, f"in the note @loaded, {error.message}") from error
        if named != self._count.dice and any(isinstance(move, Throw) for move in self._moves):
            cause = "@loaded changes the dice after a throw, and a review takes one pair"
            raise DiceError("bad-dice", f"{cause}; if it holds throughout, move it to the top")
        self._count.dice = named
