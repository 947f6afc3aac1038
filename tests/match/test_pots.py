"""A pot that is shared equally, and whose faders are those who were called in."""

import pytest

from hazard import Game, IllegalMoveError, players
from hazard.core.rules import Rules
from hazard.match.actions import Answer
from hazard.match.planning import plan_acts
from hazard.match.turns import pot_covers

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay")


def tavern(*purses, **settings):
    return Game(Rules.named("tavern", **settings), dict(zip(NAMES, purses, strict=False)), seed=1)


@pytest.mark.parametrize(
    ("purses", "limit", "stake"),
    [
        ((12,) * 6, 0, 5),
        ((1000,) * 5, 0, 28),
        ((1000, 1000, 1000, 2), 0, 6),
        ((1000,) * 4, 20, 18),
        ((3, 12, 12, 12, 12, 12), 0, 3),
    ],
)
def test_people_and_bots_stake_what_the_faders_can_share(purses, limit, stake):
    game = tavern(*purses, max_stake=limit)
    assert game.legal_moves("Ann")[0].suggested == players.cautious(game, "Ann").amount == stake


def test_shares_stay_equal_and_all_who_are_in_put_in_as_purses_run_out():
    game, fewest = tavern(*[12] * 6), 5
    while len(game.rounds) < 60 and not game.match.table.over:
        game.say(game.caster, "ok")
        called = []
        while (name := game.awaited[0]) != game.caster:
            game.say(name, "in")
            called.append(name)
        assert dict(game.match.table.bets.covers) == dict.fromkeys(called, 1)
        fewest, played = min(fewest, len(called)), len(game.rounds)
        while len(game.rounds) == played:
            game.say(game.caster, "throw")
    assert fewest < 4


def test_nobody_is_in_once_there_is_a_fader_for_every_chip():
    game = tavern(*[12] * 4)
    game.play("Ann: stake 2")
    for answer in ("Bob: in", "Cat: in"):
        game.play(answer)
    with pytest.raises(IllegalMoveError, match="no share of a pot"):
        game.say("Dan", "in")


def test_someone_who_cannot_afford_a_grown_share_is_told_that_they_are_out():
    game = tavern(100, 100, 4, 100)
    game.play("Ann: stake 12")
    for answer in ("Bob: in", "Dan: out"):
        game.play(answer)
    game.match.make(Answer("Cat", is_in=True))
    [remark] = plan_acts(game.match, *pot_covers(game.match)).remarks
    assert remark.words.startswith("Cat is out after all")
