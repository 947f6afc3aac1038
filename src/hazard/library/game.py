"""`Game`: the library's one mutable object."""

from collections.abc import Mapping
from itertools import count
from os import PathLike, fspath
from typing import TYPE_CHECKING

from hazard.bots.characters import CHARACTERS
from hazard.core.dice import Dice
from hazard.core.errors import HazardError
from hazard.core.events import Event, RoundEnded
from hazard.core.moves import Move, Sit
from hazard.core.odds import price
from hazard.core.raises import open_lots
from hazard.core.round import Position
from hazard.core.rules import Rules
from hazard.core.stakes import uncovered
from hazard.core.table import SideBet
from hazard.core.wording import quote
from hazard.exact.outcomes import dice_for_play
from hazard.exact.reviews import review_history
from hazard.library.asking import InCharacter, Player
from hazard.library.bets import Bet, bets_on
from hazard.library.players import load_player
from hazard.library.running import Runner
from hazard.library.state import GameState
from hazard.play.history import History
from hazard.play.legal import LegalMove, legal_moves
from hazard.play.setup import Setup
from hazard.text.calls import call
from hazard.text.dice import DiceLike
from hazard.text.explain import conditions
from hazard.text.files import read_bytes
from hazard.text.html import html_table
from hazard.text.money import show_amount, show_gain
from hazard.text.notation import parse_line
from hazard.text.record import Note
from hazard.text.settings import RulesLike, load_rules

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Game:
    """A table, its history and its dice.

    `rules` is a `Rules`, a rule set's name or a TOML file, and `players` gives each purse in
    seat order. A throw without faces gets them from the system's entropy, or from `seed`;
    with `real_dice` it is refused. The `dice` may be loaded.
    """

    def __init__(
        self,
        rules: RulesLike = "english",
        players: Mapping[str, int] | None = None,
        *,
        seed: int | None = None,
        real_dice: bool = False,
        dice: DiceLike = "fair",
    ) -> None:
        rules = load_rules(rules)
        loaded = dice_for_play(rules, dice, real_dice)
        setup = Setup(dice="real" if real_dice else "box", loaded=loaded, seed=seed)
        self._state = GameState(History(rules, setup.notes()), setup)
        self.play(*(Sit(name, purse) for name, purse in (players or {}).items()))

    @classmethod
    def from_record(cls, record: str | bytes, *, source: str = "record") -> "Game":
        """Replay the text of a record, ready to play on. `source` names it in errors."""
        history = History.read(record, source)
        return cls._holding(GameState(history, Setup.of(history.entries)))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Game":
        """Replay a record file, ready to play on."""
        return cls.from_record(read_bytes(path), source=fspath(path))

    def play(self, *moves: Move | str) -> list[Event]:
        """Make moves, typed or as lines such as `Ann: stake 10`, and return what happened.

        If one is refused, none of them is made.
        """
        events: list[Event] = []
        state = self._state
        answered, heard = state.turn.answered, state.turn.heard
        for made, move in enumerate(moves):
            try:
                events += state.make(parse_line(move) if isinstance(move, str) else move).events
            except HazardError:
                for _ in range(made):
                    state.undo()
                state.turn.answered, state.turn.heard = answered, heard
                raise
        return events

    def sit_out(self, player: str) -> None:
        """Stop waiting for a fader, who lets the present bet and offers go by."""
        table = self._history.table
        table.require_fader(name := table.seated(player), "sit out")
        self._state.require_own()
        self._state.turn.hear(name)

    def run(self, players: Mapping[str, Player | str], *, rounds: int | None = None) -> list[Event]:
        """Let `players` move for their seats, and return what happened.

        It stops after so many more `rounds`, or when a seat without a player is awaited, real
        dice must be thrown, or nobody can or will play.
        """
        if rounds is not None and (type(rounds) is not int or rounds < 0):
            raise HazardError("bad-count", f"rounds is a whole number, not {quote(rounds)}")
        self._state.require_own()
        if not isinstance(players, Mapping):
            raise HazardError("bad-options", 'give each player its seat, as in {"Ann": player}')
        seats = {self._history.table.seated(n): load_player(each) for n, each in players.items()}
        runner = Runner(self, self._state, seats)
        for _ in count() if rounds is None else range(rounds):
            if not runner.play_round():
                break
        return runner.events

    def fork(self, *, seed: int | None = None) -> "Game":
        """An independent game from here on, with fresh luck. It throws its own dice."""
        return self._holding(self._state.fork(seed))

    def sensible_move(self, player: str) -> Move | None:
        """What a careful player would do in this seat now. None is to sit out, or to wait."""
        name = self._history.table.seated(player)
        if name not in self.awaited:
            return None
        return InCharacter(CHARACTERS["cautious"])(self, name)

    def call(self, event: Event) -> str:
        """What the groom-porter says of an event."""
        return call(event, self.rules)

    def legal_moves(self, player: str) -> list[LegalMove]:
        """What a player may do now."""
        return legal_moves(self._history.table, player)

    def undo(self) -> Move:
        """Take back the latest move, whatever it was, and return it."""
        return self._state.undo()

    def record(self) -> str:
        """The game so far, as the text of a record."""
        return self._history.record()

    def plot(self) -> "Figure":
        """Each player's net, luck and choices, round by round. Needs the `analysis` extra."""
        return review_history(self._history).plot()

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
        caption = f"{conditions(rules, self.dice)}. {now}."
        return html_table(caption, ("Player", "Purse", "On the table", "Net"), rows)

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._history.rules

    @property
    def dice(self) -> Dice:
        """How the game's own dice are loaded, if at all."""
        return self._state.setup.loaded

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
        table = self._history.table
        return [] if table.over else self._state.turn.waiting(table) or [table.caster or ""]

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
        return self._state.events()

    @property
    def _history(self) -> History:
        return self._state.history

    @classmethod
    def _holding(cls, state: GameState) -> "Game":
        game = cls.__new__(cls)
        game._state = state
        return game
