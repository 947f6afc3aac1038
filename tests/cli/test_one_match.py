"""The library, the terminal and a web room play the same game."""

from itertools import count

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hazard import Game, players
from hazard.core.rules import RULE_SETS
from hazard.match.characters import CHARACTERS
from tests.rooms.world import World

ROUNDS = 12
_files = count()


def in_a_room(rules, kinds, purse, seed):
    world = World()
    table = world.table(rules=rules, buy_in=purse, seed=seed, rounds=ROUNDS)
    for kind in kinds:
        table.ask("add_bot", table.tokens["host"], kind)
    watcher = table.page()
    while not table.state()["reckoning"]:
        world.wait(30)
        watcher.heard()
    record = table.record()
    world.close()
    return Game.from_record(record)


@settings(max_examples=16, suppress_health_check=list(HealthCheck))
@given(
    rules=st.sampled_from(list(RULE_SETS)),
    kinds=st.lists(st.sampled_from(list(CHARACTERS)), min_size=2, max_size=5),
    purse=st.sampled_from([2, 40, 600]),
    seed=st.integers(0, 1000),
)
def test_the_same_bots_make_the_same_moves_everywhere(hazard, rules, kinds, purse, seed):
    file, seats = f"{next(_files)}.hazard", [word for kind in kinds for word in ("--bot", kind)]
    options = ("--rules", rules, "--purse", purse, "--seed", seed, "--rounds", ROUNDS)
    hazard("play", file, *options, *seats, "--bots", 0)
    at_the_terminal = Game.load(file)
    cast = dict(zip(at_the_terminal.purses, (getattr(players, k) for k in kinds), strict=True))
    game = Game(rules, dict.fromkeys(cast, purse), seed=seed)
    game.run(cast, rounds=ROUNDS)
    assert len(game.rounds) == ROUNDS
    assert game.moves == at_the_terminal.moves == in_a_room(rules, kinds, purse, seed).moves


def test_a_tavern_stake_is_shared_by_all_the_bots():
    game = Game("tavern", dict.fromkeys(CHARACTERS, 1000), seed=1)
    game.run({name: name for name in CHARACTERS}, rounds=1)
    assert [move.amount for move in game.moves[4:8]] == [30, 10, 10, 10]
