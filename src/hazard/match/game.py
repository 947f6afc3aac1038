"""`Game`: a match's public face, and the library's one mutable object."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from itertools import chain, islice
from os import PathLike, fspath
from typing import TYPE_CHECKING

from hazard.core.dice import Dice
from hazard.core.errors import HazardError, IllegalMoveError, NotationError
from hazard.core.events import Event, RoundEnded
from hazard.core.moves import BaseMove, Move, Sit
from hazard.core.names import YOU, name_key
from hazard.core.odds import price
from hazard.core.raises import open_lots
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.core.stakes import uncovered
from hazard.core.table import SideBet
from hazard.core.wording import quote
from hazard.exact.outcomes import dice_for_play
from hazard.exact.reviews import review_history
from hazard.match import new_game
from hazard.match.actions import Act, Answer, PlannedChange, Remark
from hazard.match.advice import advise
from hazard.match.asking import AnyPlayer
from hazard.match.bets import Bet, bets_on
from hazard.match.board import board_text
from hazard.match.cast import Cast, noted_players
from hazard.match.challenges import DAILY, daily, find_challenge
from hazard.match.coaching import rounds_left
from hazard.match.finding import load_player
from hazard.match.legal_moves import LegalMove
from hazard.match.match import Match
from hazard.match.parsing import read_action, split_line, trusted_act
from hazard.match.permissions import allowed_moves, require_unfinished
from hazard.match.planning import plan
from hazard.match.reckoning import reckon
from hazard.match.turns import Turn, pot_covers, undecided
from hazard.records.calls import call
from hazard.records.dice import DiceLike
from hazard.records.explain import conditions_and_fee
from hazard.records.files import read_bytes
from hazard.records.forkable import ForkableList
from hazard.records.history import History
from hazard.records.money import show_amount, show_gain
from hazard.records.payments import Payment
from hazard.records.randomness import draw
from hazard.records.record import Note
from hazard.records.settings import RulesLike, load_rules
from hazard.records.setup import Setup
from hazard.report import page
from hazard.report.html import as_html

if TYPE_CHECKING:
    from hazard.report.drawing import StyledFigure


class Game:
    """A table, its history and its dice.

    `rules` is a `Rules`, a rule set's name or a TOML file, and `players` gives each purse in
    seat order. A throw without faces gets them from the system's entropy, or from `seed`;
    with `real_dice` it is refused. The `dice` may be loaded. The game ends after so many `rounds`
    or `turns`, at a `target` purse or, without `rebuy`, when too few have chips.
    """

    _events_at: tuple[int, int]  # The moves whose events have been gathered, and the undos by then.

    def __init__(
        self,
        rules: RulesLike = "english",
        players: Mapping[str, int] | None = None,
        *,
        seed: int | None = None,
        real_dice: bool = False,
        dice: DiceLike = "fair",
        rounds: int | None = None,
        turns: int | None = None,
        target: int | None = None,
        rebuy: bool = True,
    ) -> None:
        rules = load_rules(rules)
        if not hasattr(players or {}, "items"):
            raise HazardError("bad-options", 'give each player a purse, as in {"Ann": 100}')
        setup = Setup(
            dice="real" if real_dice else "box",
            loaded=dice_for_play(rules, dice, real_dice),
            seed=seed,
            rounds=rounds,
            turns=turns,
            target=target,
            rebuy=rebuy,
        )
        self._hold(Match(History(rules, setup.notes())))
        self.play(*(Sit(name, purse) for name, purse in (players or {}).items()))
        new_game.check_ending(setup, max(self.purses.values(), default=0), rules)

    @classmethod
    def quick(cls, *, seed: int | None = None) -> "Game":
        """The quick game, with one person seated as `You`."""
        return cls.around(Match(new_game.quick_game(seed)))

    @classmethod
    def challenge(cls, name: int | str, *, seed: int | None = None) -> "Game":
        """A challenge by its number or name, or `daily`, with its player seated as `You`."""
        found = daily(date.today()) if str(name).lower() == DAILY else find_challenge(str(name))
        history = new_game.open_game(found.rules, replace(found.setup, seed=seed), [YOU], bots=0)
        return cls.around(Match(history))

    @classmethod
    def from_record(cls, record: str | bytes, *, source: str = "record") -> "Game":
        """Replay the text of a record, ready to play on. `source` names it in errors."""
        return cls.around(Match(History.read(record, source)))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Game":
        """Replay a record file, ready to play on."""
        return cls.from_record(read_bytes(path), source=fspath(path))

    @classmethod
    def around(cls, match: Match) -> "Game":
        """The face of a match. This and `match` are for Hazard's own use."""
        game = cls.__new__(cls)
        game._hold(match)
        return game

    def play(self, *moves: Act | LegalMove | str) -> list[Event]:
        """Make trusted moves, typed or as lines such as `Ann: stake 10`, and return what happened.

        If one is refused, none of them is made.
        """
        events: list[Event] = []
        match, before = self.match, len(self._history.entries)
        try:
            for move in moves:
                act = move if isinstance(move, BaseMove) else trusted_act(match, move)
                events += match.make(act)
                if type(act) is Answer and not undecided(match):
                    events += chain.from_iterable(map(match.make, pot_covers(match)))
        except HazardError:
            if made := match.history.entries[before:]:
                match.commit(PlannedChange(undone=tuple(reversed(made))))
            raise
        return events

    def say(self, player: str, text: str) -> list[Event | Remark]:
        """Take one line from someone who is not trusted, and let the game's own bots reply.

        A refusal changes nothing. A hint is returned as a remark, for `call` to put into words.
        """
        match = self.match
        if not (isinstance(player, str) and isinstance(text, str)):
            raise NotationError("bad-move", "say takes a player's name and a line of text")
        require_unfinished(match)
        named, words = split_line(text)
        if named is not None and name_key(named) != name_key(player):
            raise IllegalMoveError("not-your-seat", "you may move only for yourself")
        name = player if words.partition(" ")[0] == "sit" else match.table.seated(player)
        turn, said = Turn(match), list[Event | Remark]()
        # A game that was saved in a bot's turn needs only a word to go on.
        if words != "ok" or name in match.bots or match.bots.keys().isdisjoint(turn.awaited[:1]):
            match.commit(change := plan(turn, read_action(turn, name, words)))
            said = [*change.events, *(each for each in change.remarks if each.kind == "hint")]
        return said + Cast(match, noted_players(match), self).play(for_people=True)

    def sit_out(self, player: str) -> None:
        """Stop waiting for a fader, who lets the present bet and offer go by."""
        self.play(Answer(player, is_in=False))

    def run(
        self, players: Mapping[str, AnyPlayer | str] | None = None, *, rounds: int | None = None
    ) -> list[Event]:
        """Let `players`, and the game's own bots, move for their seats, and return what happened.

        It stops at the ending or after so many more `rounds`, or when a seat without a player is
        awaited, real dice must be thrown, or nobody can or will play.
        """
        match, players = self.match, {} if players is None else players
        if rounds is not None and (type(rounds) is not int or rounds < 0):
            raise HazardError("bad-count", f"rounds is a whole number, not {quote(rounds)}")
        match.require_own()
        if not isinstance(players, Mapping):
            raise HazardError("bad-options", 'give each player its seat, as in {"Ann": player}')
        seats = {match.table.seated(name): load_player(each) for name, each in players.items()}
        seats = noted_players(match) | seats
        has_people = len(seats) < len(match.table.ledger.purses)
        # Otherwise only running out of chips could end it.
        will_stop = has_people or rounds is not None or match.setup.has_ending
        cast = Cast(match, seats, self, buying=will_stop)
        return cast.play(rounds, for_people=has_people and rounds is None)

    def fork(self, *, seed: int | None = None) -> "Game":
        """An independent game from here on, with fresh luck. It throws its own dice."""
        match, setup = self.match.fork(), self.match.setup
        if seed is not None:
            # Or a fork with the game's own seed would see the very throws that are to come.
            seed = draw(seed, f"fork:{setup.seed}:{match.history.attempts}") % 2**64
        elif setup.seed is not None:
            seed = secrets.randbits(64)  # The record's earlier seed must be overruled.
        notes = Setup(seed=seed).notes() + [Note("dice", "box")] * (setup.dice == "real")
        match.commit(PlannedChange(done=tuple(notes)))
        twin = self.around(match)
        twin._events, twin._events_at = self._events.fork(), self._events_at
        return twin

    def sensible_move(self, player: str) -> Act | None:
        """What a careful player would do now. None is to sit out, to wait, or to find for oneself.

        The last is wherever a challenge has a choice to make.
        """
        name, turn = self.match.table.seated(player), Turn(self.match)
        advice = advise(turn, name) if name in turn.awaited else None
        if advice is None or advice.verb == "out" or advice.is_test:
            return None
        return trusted_act(self.match, f"{name}: {advice.words}")

    def call(self, event: Event | Remark) -> str:
        """What the groom-porter says of an event."""
        return event.words if isinstance(event, Remark) else call(event, self.rules)

    def legal_moves(self, player: str) -> list[LegalMove]:
        """What a player may do now."""
        return [replace(each, player=player) for each in allowed_moves(self.match, player)]

    def undo(self) -> Move:
        """Take back the latest move, whatever it was, and return it."""
        undone = []
        for entry in self._history.latest_acts():
            undone.append(entry)
            if not isinstance(entry, Note):
                self.match.commit(PlannedChange(undone=tuple(undone)))
                return entry
        raise IllegalMoveError("nothing-to-undo", "there is no move to undo")

    def record(self) -> str:
        """The game so far, as the text of a record."""
        return self._history.record()

    def plot(self) -> "StyledFigure":
        """Each player's net, luck and choices, round by round. Needs the `analysis` extra."""
        return review_history(self._history).plot()

    def __str__(self) -> str:
        return board_text(self.match)

    def _repr_html_(self) -> str:
        table, rules = self._history.table, self.rules
        rows = (
            (
                name + " (caster)" * (name == self.caster),
                *(show_amount(each, rules) for each in (purse, table.ledger.laid[name])),
                show_gain(self._history.net(name), rules),
            )
            for name, purse in self.purses.items()
        )
        now = f"Round {len(self._history.rounds) + 1:,}, {self.position}"
        caption = f"{conditions_and_fee(rules, self.dice, as_at_table=True)}. {now}."
        return as_html([caption, page.Table(("Player", "Purse", "On the table", "Net"), rows)])

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._history.rules

    @property
    def dice(self) -> Dice:
        """How the game's own dice are loaded, if at all."""
        return self.match.setup.loaded

    @property
    def purses(self) -> dict[str, int]:
        """Each seated player's purse, in seat order."""
        return dict(self._history.table.ledger.purses)

    @property
    def on_table(self) -> int:
        """All the chips that lie on the table."""
        return self._history.table.ledger.on_table

    @property
    def house(self) -> int:
        """What the house has gained from fees and as the bank."""
        return self._history.table.ledger.house

    @property
    def caster(self) -> str | None:
        """Who has the box, or None at an empty table."""
        return self._history.table.caster

    @property
    def position(self) -> Position:
        """The main and the chance, as far as they are set."""
        return self._history.table.position

    @property
    def wins(self) -> int:
        """The caster's wins running."""
        return self._history.table.box.wins

    @property
    def outs(self) -> int:
        """The caster's outs running, which count towards losing the box."""
        return self._history.table.box.outs

    @property
    def bets(self) -> list[Bet]:
        """The stakes, raises and covers on the round."""
        return bets_on(self._history.table)

    @property
    def offers(self) -> list[SideBet]:
        """The side bets on the table, taken or not, oldest first."""
        return self._history.table.side_bets.in_order()

    @property
    def uncovered(self) -> int:
        """What faders must still put down to match the stake, or the raise."""
        table = self._history.table
        if table.betting_open:
            return uncovered(table)
        return (lots := open_lots(table)) and lots * price(table.rules, table.position).against

    @property
    def awaited(self) -> list[str]:
        """The faders who have a bet or an offer to answer, or else the caster."""
        return Turn(self.match).awaited

    @property
    def target(self) -> int | None:
        """The purse that ends the game, if one does."""
        return self.match.setup.target

    @property
    def rounds_left(self) -> int | None:
        """How many rounds may still be played, the one in hand included, if there is a limit."""
        return rounds_left(self._history, self.match.setup) if self.match.setup.rounds else None

    @property
    def finished(self) -> bool:
        """Whether the game has reached its ending."""
        return self.match.finished

    @property
    def winners(self) -> list[str]:
        """Who has won a finished game."""
        return reckon(self._history, self.match.setup).winners if self.finished else []

    @property
    def payments(self) -> list[Payment]:
        """The fewest payments that would square everyone now. The house is None."""
        reckoning = reckon(self._history, self.match.setup)
        return reckoning.payments + reckoning.unpaid

    @property
    def over(self) -> bool:
        """Whether no round can be played until someone sits or buys."""
        return self._history.table.over

    @property
    def moves(self) -> list[Move]:
        """The moves that stand, each throw with its faces."""
        return [entry for entry in self._history.entries if not isinstance(entry, Note)]

    @property
    def rounds(self) -> list[RoundEnded]:
        """The finished rounds, oldest first."""
        return list(self._history.rounds)

    @property
    def events(self) -> list[Event]:
        """All that has happened, oldest first."""
        # Few games are asked, so they are gathered only when wanted.
        history, (known, undos) = self._history, self._events_at
        if undos != history.undos:
            self._events, known = ForkableList[Event](), 0
        news = [step.events for step in islice(history.steps_back(), history.move_count - known)]
        for event in chain.from_iterable(reversed(news)):
            self._events.append(event)
        self._events_at = history.move_count, history.undos
        return list(self._events)

    def _hold(self, match: Match) -> None:
        self.match, self._history = match, match.history
        self._events, self._events_at = ForkableList[Event](), (0, 0)
