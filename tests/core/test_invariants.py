"""What must hold after any moves under any rules."""

from copy import deepcopy
from itertools import product

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from hazard import Game, IllegalMoveError, Rules, events, moves
from hazard.core.engine import allows
from hazard.core.rules import CHOICES, MAINS, RULE_SETS
from hazard.records.notation import parse_move

NAMES = ("Ann", "Bob", "Cat", "Dan")
PROGRESS = ("stake", "cover", "main", "raise", "throw", "take")

any_rules = st.builds(
    Rules,
    base=st.sampled_from(list(RULE_SETS)),
    mains=st.lists(st.sampled_from(MAINS), min_size=1, max_size=5),
    bank_cut=st.integers(0, 99),
    outs_to_pass=st.integers(1, 3),
    crabs_count=st.booleans(),
    box_fee=st.integers(0, 9),
    dice_calls=st.integers(0, 2),
    max_stake=st.integers(0, 30),
    **{key: st.sampled_from(values) for key, values in CHOICES.items()},
)
names, amounts, faces = st.sampled_from(NAMES), st.integers(1, 60), st.integers(1, 6)
any_move = st.one_of(
    *(st.builds(kind, names) for kind in (moves.Leave, moves.Withdraw, moves.CallDice, moves.Pass)),
    *(st.builds(kind, names, amounts) for kind in (moves.Sit, moves.Buy, moves.Stake, moves.Raise)),
    *(st.builds(kind, names, st.integers(1, 4)) for kind in (moves.Take, moves.Cancel)),
    st.builds(moves.Cover, names, st.none() | amounts),
    st.builds(moves.CallMain, names, st.sampled_from(MAINS)),
    st.builds(moves.Throw, names, st.tuples(faces, faces)),
    st.builds(moves.NoThrow, names, st.just("floor")),
    st.builds(moves.Offer, names, amounts, amounts, st.sampled_from(["win", "lose"])),
    st.builds(moves.Offer, names, amounts, amounts, st.just("next"), st.just((6, 7, 8))),
)


def table_of(game):
    return game.match.table


def chips_brought(happened):
    signs = {events.Sat: 1, events.Bought: 1, events.Left: -1}
    return sum(signs[type(event)] * event.amount for event in happened if type(event) in signs)


class AnyGame(RuleBasedStateMachine):
    @initialize(
        rules=any_rules,
        purses=st.lists(st.integers(1, 200), min_size=2, max_size=4),
        seed=st.integers(0, 10**6),
    )
    def sit_down(self, rules, purses, seed):
        self.game = Game(rules, seed=seed)
        self.past = []  # For each move that stands, the table before it and what happened.
        for name, purse in zip(NAMES, purses, strict=False):
            self.play(moves.Sit(name, purse))

    def play(self, move):
        before = table_of(self.game)
        self.past.append((before, self.game.play(move)))
        self.money_is_accounted_for()

    def offered(self):
        return [(name, legal) for name in NAMES for legal in self.game.legal_moves(name)]

    @rule(move=any_move)
    def any_move_is_made_or_changes_nothing(self, move):
        before = deepcopy(table_of(self.game)), self.game.record()
        try:
            self.play(move)
        except IllegalMoveError:
            assert (table_of(self.game), self.game.record()) == before

    @rule(luck=st.randoms(use_true_random=True))
    def play_on(self, luck):
        # Moves picked blindly seldom reach a chance, still less a third win.
        for _ in range(10):
            onward = [pair for pair in self.offered() if pair[1].move.startswith(PROGRESS)]
            if onward:
                name, legal = luck.choice(onward)
                self.play(f"{name}: {legal.words(luck.choice([legal.least, legal.suggested]))}")

    @precondition(lambda self: self.past)
    @rule()
    def undo_restores_the_table(self):
        self.game.undo()
        assert table_of(self.game) == self.past.pop()[0]

    @rule()
    def the_record_replays_to_the_same_table(self):
        replayed = Game.from_record(self.game.record().encode())
        assert table_of(replayed) == table_of(self.game)
        assert (replayed.rounds, replayed.record()) == (self.game.rounds, self.game.record())

    @invariant()
    def money_is_accounted_for(self):
        game, table = self.game, table_of(self.game)
        happened = [event for _, caused in self.past for event in caused]
        assert all(purse >= 0 for purse in game.purses.values())
        assert sum(game.purses.values()) + game.on_table + game.house == chips_brought(happened)
        on_the_side = sum(
            bet.offer.amount + (bet.offer.against if bet.taker else 0)
            for bet in table.side_bets.in_order()
        )
        assert game.on_table == sum(table.bets.by_player.values()) + on_the_side
        if game.rules.stakes != "bank":
            assert game.house == sum(e.amount for e in happened if isinstance(e, events.FeePaid))

    @invariant()
    def every_move_offered_is_accepted(self):
        for name, legal in self.offered():
            for amount in {legal.least, legal.greatest, legal.suggested}:
                words = "throw 3 4" if legal.move == "throw" else legal.words(amount)
                assert allows(table_of(self.game), parse_move(name, words)), (name, words)

    @invariant()
    def every_kind_of_move_that_is_accepted_is_offered(self):
        trials = ["sit 1", "buy 1", "leave", "stake 1", "cover", "withdraw", "main 7", "raise 6"]
        trials += ["throw 3 4", "call-dice", "offer 1 to 1 on win", "pass"]
        offered = {(name, legal.move.split()[0]) for name, legal in self.offered()}
        for name, words in product(NAMES, trials):
            if allows(table_of(self.game), parse_move(name, words)):
                assert (name, words.split()[0]) in offered


TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(max_examples=40, stateful_step_count=25)
