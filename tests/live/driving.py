"""A live game with a clock that the test turns."""

from hazard import Rules
from hazard.live.game import LiveGame
from hazard.live.planning import plan
from hazard.live.timing import Pace
from hazard.match.new_game import open_game
from hazard.records.notation import parse_line
from hazard.records.setup import Setup


class Driver:
    def __init__(self, rules="english", people=("Ann",), bots=3, pace=None, house=None, **setup):
        self.now = 0.0
        setup = Setup(**{"seed": 1, "buy_in": 1000, **setup})
        history = open_game(Rules.named(rules, **house or {}), setup, people, bots)
        self.live = LiveGame(history, pace or Pace(), lambda: self.now)

    @property
    def table(self):
        return self.live.table

    def do(self, *actions):
        for action in actions:
            change = plan(self.live, parse_line(action) if isinstance(action, str) else action)
            self.live.commit(change)
        return change

    def step(self):
        due = self.live.due()
        self.now = max(self.now, due.at)
        self.live.commit(change := plan(self.live, due.action))
        return change

    def settle(self, until=lambda: False):
        """Let the table act until it can only wait, and return its moves."""
        made = []
        while self.live.due() is not None and not until():
            made += [step.move for step in self.step().steps]
            assert len(made) < 50_000
        return made

    def legal(self, player):
        return [each.move for each in self.live.legal(player)]
