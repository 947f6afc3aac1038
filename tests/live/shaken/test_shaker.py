from dataclasses import replace

from hazard import moves
from hazard.live.flow import Pace, Shake
from hazard.live.shaken.shaker import ShakenGame, fresh_secret
from tests.live.driving import Driver


def ready_to_throw():
    game = Driver(people=("Ann", "Bob"), bots=0, house={"dice_calls": 0})
    game.do("Ann: stake 10", "Bob: cover", "Ann: main 7")
    live = ShakenGame(game.live.history, Pace(reveal=2), lambda: game.now, "00" * 16)
    live.flow = replace(live.flow, shake=Shake(secret=fresh_secret()))
    return game, live


def test_closing_a_second_device_leaves_the_first_shaking():
    _, live = ready_to_throw()
    live.pledge("Bob", 1, "ab" * 32, "his phone")
    live.pledge("Bob", 1, "cd" * 32, "his laptop")
    assert live.plan(moves.Throw("Ann")).flow.shake.pinned["1"] == "cd" * 32
    live.withdraw("his laptop")
    assert live.plan(moves.Throw("Ann")).flow.shake.pinned["1"] == "ab" * 32


def test_the_wait_for_secrets_runs_from_when_the_verdict_is_shown():
    game, live = ready_to_throw()
    live.pledge("Bob", 1, "ab" * 32, "his phone")
    game.now = 100
    verdict = live.plan(moves.Throw("Ann"))
    game.now = 105  # The disk was slow.
    live.commit(verdict)
    assert live.due().at == 107
