from dataclasses import replace

from hazard import moves
from hazard.play.flow import Pace, Shake
from hazard.play.shaken import ShakenGame, fresh_secret
from tests.play.driving import Driver


def test_the_wait_for_secrets_runs_from_when_the_verdict_is_shown():
    game = Driver(people=("Ann", "Bob"), bots=0, house={"dice_calls": 0})
    game.do("Ann: stake 10", "Bob: cover", "Ann: main 7")
    live = ShakenGame(game.live.history, Pace(reveal=2), lambda: game.now, "00" * 16)
    live.flow = replace(live.flow, shake=Shake(secret=fresh_secret()))
    live.pledge("Bob", 1, "ab" * 32, "his phone")
    game.now = 100
    verdict = live.plan(moves.Throw("Ann"))
    game.now = 105  # The disk was slow.
    live.commit(verdict)
    assert live.due().at == 107
