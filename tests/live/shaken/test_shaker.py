from hazard import moves
from hazard.live.game import LiveGame
from hazard.live.planning import plan
from hazard.live.shaken.shaker import fresh_secret
from hazard.live.timing import Clocks, Pace, Shake
from tests.live.driving import Driver


def ready_to_throw():
    game = Driver(people=("Ann", "Bob"), bots=0, house={"dice_calls": 0}, dice="shaken")
    game.do("Ann: stake 10", "Bob: cover", "Ann: main 7")
    flow = Clocks(shake=Shake(secret=fresh_secret()))
    live = LiveGame(game.live.history, Pace(), lambda: game.now, clocks=flow, table_id="00" * 16)
    return game, live


def test_closing_a_second_device_leaves_the_first_shaking():
    _, live = ready_to_throw()
    live.shaker.take_commitment(live.clocks.shake, "Bob", 1, "ab" * 32, "his phone")
    live.shaker.take_commitment(live.clocks.shake, "Bob", 1, "cd" * 32, "his laptop")
    assert plan(live, moves.Throw("Ann")).clocks.shake.pinned[1] == "cd" * 32
    live.shaker.forget("his laptop")
    assert plan(live, moves.Throw("Ann")).clocks.shake.pinned[1] == "ab" * 32


def test_the_wait_for_secrets_runs_from_when_the_sealing_is_shown():
    game, live = ready_to_throw()
    live.shaker.take_commitment(live.clocks.shake, "Bob", 1, "ab" * 32, "his phone")
    game.now = 100
    verdict = plan(live, moves.Throw("Ann"))
    game.now = 105  # The disk was slow.
    live.commit(verdict)
    assert live.due().at == 107
