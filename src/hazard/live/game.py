"""Live play, written once for the terminal and the web. The core never has dice in the air."""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from hazard.bots.bot import Bot
from hazard.bots.characters import CHARACTERS, Character, bot_note, next_bot
from hazard.core import moves
from hazard.core.engine import allows, apply
from hazard.core.errors import IllegalMoveError
from hazard.core.moves import Move
from hazard.core.names import does
from hazard.core.stakes import uncovered
from hazard.core.table import Table
from hazard.core.throws import require_throw_possible
from hazard.core.wording import mend, quote
from hazard.live.actions import (
    Action,
    Answer,
    CashOut,
    Land,
    Repeat,
    SeatBot,
    SitOut,
    Stop,
    TimeOut,
    Together,
    Undo,
)
from hazard.live.agenda import Agenda
from hazard.live.buying import require_room_to_buy, room_to_buy
from hazard.live.flow import Change, Due, Flow, Pace, Remark, Tap
from hazard.live.pacing import after_answer, after_step, restarted
from hazard.live.pots import is_in_or_out
from hazard.live.repeat import Repeated, repeat_bets
from hazard.live.shaken.shaker import Shaker
from hazard.live.undo import latest_tap, plan_undo, with_tap
from hazard.play.history import History
from hazard.play.legal import LegalMove, legal_moves, usual_purse
from hazard.play.randomness import roll
from hazard.play.setup import Setup
from hazard.text.record import Entry, Note

_ALLOWED_IN_THE_AIR = (moves.CallDice, moves.Sit, moves.Buy, moves.Leave, CashOut, SeatBot, Land)


class LiveGame:
    """A game among people and bots, in time.

    `plan` works out an action without changing anything, and `commit` makes it so. A driver
    saves in between, and plans whatever is `due` when its time comes. Shaken dice need the
    `table_id` of a room whose pages can shake them; without one they fall as the box's do.
    """

    def __init__(
        self,
        history: History,
        pace: Pace,
        clock: Callable[[], float],
        guests: Sequence[Character] = (),
        *,
        flow: Flow | None = None,
        table_id: str | None = None,
    ) -> None:
        self.history = history
        self.pace = pace
        self.clock = clock
        self.setup = Setup.of(history.entries)
        self.buy_in = self.setup.buy_in or usual_purse(history.rules)
        self.bots: dict[str, Bot] = {}
        self._characters = {**CHARACTERS, **{guest.name: guest for guest in guests}}
        self.away: Collection[str] = ()
        self.flow = flow or restarted(Flow(), history.table, clock())
        self.shaker = (
            Shaker(history, table_id, pace.reveal, clock)
            if self.setup.dice == "shaken" and table_id
            else None
        )
        self._seed = secrets.randbits(64) if self.setup.seed is None else self.setup.seed
        self._find_bots()

    @property
    def table(self) -> Table:
        """The table as it stands."""
        return self.history.table

    @property
    def people(self) -> list[str]:
        """The seated players who are not bots."""
        return [name for name in self.table.ledger.purses if name not in self.bots]

    @property
    def finished(self) -> bool:
        """Whether the game has reached the ending that it was set up with."""
        return self.setup.is_reached(self.table, self.history.rounds)

    @property
    def agenda(self) -> Agenda:
        """Who is awaited now, and what is due."""
        return Agenda(self.table, self.flow, self.bots, self.pace, self.setup, self.away)

    def due(self) -> Due | None:
        """What the table will do next by itself."""
        if self.shaker and self.flow.shake.sealed and self.flow.lands_at is not None:
            return Due(self.shaker.result_at(self.flow.shake, self.flow.lands_at), Land())
        return None if self.finished else self.agenda.due()

    def legal(self, player: str) -> list[LegalMove]:
        """The moves to offer a player: the engine's, as live play narrows them."""
        if self.finished or self.flow.shake.sealed:
            return []
        legal = legal_moves(self.table, player, self.buy_in)
        if self.flow.lands_at is not None:
            return [each for each in legal if each.move == "call-dice"]
        hidden = () if self.setup.dice == "real" else ("call-dice", "no-throw")
        legal = [each for each in legal if each.verb not in hidden]
        if (room := room_to_buy(self.history, self.setup, self.buy_in, player)) is not None:
            legal = [each for each in legal if each.move != "buy"]
            legal += [LegalMove("buy", 1, room, 1, room)] if room else []
        if is_in_or_out(self.table.rules) and self.table.betting_open:
            # A scorekeeper must be able to enter whatever was really put in.
            legal = [each for each in legal if each.move != "cover" or self.setup.dice == "real"]
            legal += [LegalMove("in")] if self._may_join_pot(player) else []
        if player in self.agenda.undecided() or player in self.flow.inside:
            legal.append(LegalMove("out"))
        return legal

    def plan(self, action: Action) -> Change:
        """Work out what a person's action would do, or raise `IllegalMoveError`."""
        change = self.plan_own(action)
        if self.setup.dice != "real" or isinstance(action, Undo | Stop):
            return change
        return with_tap(change, action, self.flow, self.history, self.bots)

    def plan_own(self, action: Action) -> Change:
        """As `plan`, for an action that is `due`. It is undone along with the tap before it."""
        self._require_timely(action)
        match action:
            case Answer():
                return self._plan_answer(action)
            case SitOut(players):
                return self._plan_answers(*(Answer(player, is_in=False) for player in players))
            case Undo(player):
                tap = latest_tap(self.history, self.flow, self.bots, self.setup.dice)
                return plan_undo(self.history, self.flow, tap, player, self.clock())
            case CashOut(player):
                return self._plan_cash_out(self.table.seated(player))
            case Repeat(players):
                if not (again := self.repeatable(players)):
                    raise IllegalMoveError("nothing-to-repeat", "there are no bets to repeat now")
                return self._plan_moves(*again)
            case SeatBot(character):
                return self._plan_bot(character)
            case Together(together):
                return self._plan_moves(*together)
            case Stop():
                return Change(self.flow, notes=tuple(Setup(stopped=True).notes()))
            case Land():
                return self._plan_landing(self.flow.manner)
            case TimeOut():
                return self._plan_time_out()
            case moves.Throw(faces=None) if self.setup.dice != "real":
                return self._plan_launch(action)
            case moves.CallDice() if self.shaker:
                caller = apply(self.table, self._permitted(action)).move.player
                return Change(self.shaker.seal(self.flow, caller))
            case _:
                return self._plan_moves(self._permitted(action))

    def commit(self, change: Change) -> None:
        """Make a change that was planned from the present state."""
        for _ in change.undone:
            self.history.undo()
        if any(isinstance(move, moves.Sit | moves.Leave) for move in change.undone):
            self._find_bots()
        for note in change.notes:
            self.history.enter(note)
            self.setup = self.setup.with_note(note)
        for step in change.steps:
            self.history.add(step)
        for entry in change.entries:
            self._follow_bots(entry)
        if self.shaker:
            self.shaker.after_commit(self.flow.shake, change)
        self.flow = change.flow

    def undoable(self) -> Tap | None:
        """What the host's undo would take back now. Its `player` may undo it too."""
        try:
            self._require_timely(Undo())
            tap = latest_tap(self.history, self.flow, self.bots, self.setup.dice)
        except IllegalMoveError:
            return None
        return replace(tap, player=None) if self.finished else tap

    def repeatable(self, players: Collection[str]) -> list[Repeated]:
        """With real dice, how these players would repeat the last round's betting."""
        if self.setup.dice != "real" or self.finished:
            return []
        return repeat_bets(self.history, [name for name in self.people if name in players])

    @property
    def _caster(self) -> str:
        return self.table.caster or ""

    def _require_timely(self, action: Action) -> None:
        if self.finished and (self.setup.stopped or action != Undo()):
            raise IllegalMoveError("finished", "this game is finished")
        if self.flow.lands_at is not None and not isinstance(action, _ALLOWED_IN_THE_AIR):
            raise IllegalMoveError("in-the-air", "the dice are in the air; wait until they land")
        if self.flow.shake.pinned and isinstance(action, moves.Leave | CashOut):
            raise IllegalMoveError("in-the-air", "nobody may leave until the dice have landed")
        if self.flow.shake.sealed and isinstance(action, moves.CallDice):
            raise IllegalMoveError("not-in-the-air", "too late: the calls on this throw are closed")

    def _permitted(self, move: Move) -> Move:
        """Refuse what the engine would allow but this kind of game does not."""
        if self.setup.dice != "real":
            if isinstance(move, moves.Throw | moves.NoThrow):
                raise _dice_are_not_real()
            if isinstance(move, moves.CallDice) and self.flow.lands_at is None:
                apply(self.table, move)  # The engine's own refusal says more, if it has one.
                raise IllegalMoveError("not-in-the-air", "there are no dice in the air to call")
        if isinstance(move, moves.Sit | moves.Buy):
            require_room_to_buy(self.history, self.setup, self.buy_in, move)
        return move

    def _plan_launch(self, throw: moves.Throw) -> Change:
        table = self.table
        table.require_caster(table.seated(throw.player), "throw")
        require_throw_possible(table)
        if throw.manner not in (None, "coaxed"):
            raise _dice_are_not_real()
        if not any(table.calls_left(player) for player in table.ledger.purses):
            landed = self._plan_landing(throw.manner)
            return replace(landed, flow=replace(landed.flow, caster_absent=False))
        shake = self.shaker.pin(self.flow.shake) if self.shaker else self.flow.shake
        aloft = replace(self.flow, lands_at=self.clock() + self.pace.air, manner=throw.manner)
        return Change(replace(aloft, caster_absent=False, shake=shake))

    def _plan_time_out(self) -> Change:
        """The box passes if it can. Otherwise the groom-porter throws until the round ends."""
        if self.table.betting_open:
            return replace(self._plan_moves(moves.Pass(self._caster)), timed_out=self._caster)
        thrown = self._plan_launch(moves.Throw(self._caster))
        goes_on = not (thrown.steps and thrown.steps[0].table.betting_open)
        newly = None if self.flow.caster_absent else self._caster
        return replace(thrown, flow=replace(thrown.flow, caster_absent=goes_on), timed_out=newly)

    def _plan_landing(self, manner: moves.Manner | None) -> Change:
        if self.shaker is None:
            faces = roll(self.setup.seed, self.history.attempts)
            return self._plan_moves(moves.Throw(self._caster, faces, manner))
        if not self.flow.shake.sealed:
            return Change(self.shaker.seal(replace(self.flow, manner=manner)))
        shaken = self.shaker.result(self.flow)
        landed = self._plan_moves(shaken.move)
        flow = replace(landed.flow, shake=shaken.following)
        return Change(flow, landed.steps, shaken.notes, proof=shaken.proof)

    def _may_join_pot(self, player: str) -> bool:
        table = self.table
        if player not in table.faders or player in self.flow.inside or player in table.bets.covers:
            return False
        least_share = max(1, uncovered(table) // len(table.faders))
        return uncovered(table) > 0 and table.ledger.purses[player] >= least_share

    def _plan_answer(self, answer: Answer) -> Change:
        player = self.table.seated(answer.player)
        word = "in" if answer.is_in else "out"
        if LegalMove(word) not in self.legal(player):
            what = "no evenly split pot to join" if answer.is_in else "no bet to sit out"
            raise IllegalMoveError("nothing-to-answer", f"{does(player, 'has')} {what} now")
        return self._plan_answers(Answer(player, answer.is_in))

    def _plan_answers(self, *answers: Answer) -> Change:
        told = (
            does(each.player, "is") + (" in." if each.is_in else " out of this bet.")
            for each in answers
        )
        return replace(self._plan_moves(*answers), remarks=(Remark("answered", " ".join(told)),))

    def _plan_cash_out(self, player: str) -> Change:
        table, aloft = self.table, self.flow.lands_at is not None
        cancels = (moves.Cancel(player, number) for number in sorted(table.side_bets.until_throw))
        first: list[Move] = [] if aloft else [*cancels, moves.Withdraw(player)]
        return self._plan_moves(*(m for m in first if allows(table, m)), moves.Leave(player))

    def _plan_bot(self, character: str | None) -> Change:
        if character is not None and character not in CHARACTERS:
            raise IllegalMoveError(
                "unknown-bot", f"no bot is {quote(character)}; {mend(character, CHARACTERS)}"
            )
        name, character = next_bot(self.table.ledger.purses, character)
        seated = self._plan_moves(moves.Sit(name, self.buy_in))
        return replace(seated, notes=(bot_note(name, character),))

    def _plan_moves(self, *planned: Move | Answer) -> Change:
        table, flow, steps = self.table, self.flow, []
        for move in planned:
            if isinstance(move, Answer):
                flow = after_answer(flow, move.player, is_in=move.is_in)
                continue
            step = apply(table, move)
            table, flow = step.table, after_step(flow, table, step, self.pace, self.clock())
            steps.append(step)
        return Change(flow, tuple(steps))

    def _find_bots(self) -> None:
        self.bots = {}
        for entry in self.history.entries:
            self._follow_bots(entry)
        self.bots = {n: bot for n, bot in self.bots.items() if n in self.table.ledger.purses}

    def _follow_bots(self, entry: Entry) -> None:
        if isinstance(entry, Note) and entry.key == "bot":
            kind, _, name = entry.value.partition(" ")
            character = self._characters.get(kind, CHARACTERS["cautious"])
            self.bots[name] = Bot(name, character, self.history, self.buy_in, self._seed)
        elif isinstance(entry, moves.Leave):
            self.bots.pop(entry.player, None)


def _dice_are_not_real() -> IllegalMoveError:
    return IllegalMoveError(
        "dice-not-real", "this table's dice fall by themselves; just say throw, with no faces"
    )
