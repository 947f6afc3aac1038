import pytest

from hazard import IllegalMoveError, moves
from hazard.live.planning import plan
from hazard.live.timing import Hold, Land, Pace, TimeOut, Together
from hazard.match.actions import Answer, SeatBot, Undo
from hazard.match.reckoning import reckon
from tests.live.driving import Driver

TIMED = Pace(bot=1, bot_throw=3, air=2, betting=10, turn=45)
READY = ("Ann: stake 10", "Bob: cover 10", "Ann: main 7")


def friends(rules="english", people=("Ann", "Bob"), **options):
    return Driver(rules, people=people, bots=0, **options)


def refusal(game, action):
    before = game.table, game.live.clocks
    with pytest.raises(IllegalMoveError) as raised:
        game.do(action)
    assert (game.table, game.live.clocks) == before
    return raised.value.code


def test_planning_changes_nothing():
    game = friends()
    before = game.table
    assert plan(game.live, moves.Stake("Ann", 10)).steps[0].table != before
    assert game.table == before


def test_bots_leave_people_time_to_cover():
    game = Driver(people=("Ann", "Bob"), pace=TIMED)
    game.do("Ann: stake 40")
    assert (game.live.scheduler.awaited(), game.live.due().at) == (["Bob"], 10)
    assert game.live.advice("Bob").words == "cover 10"
    game.do(Answer("Bob", is_in=False))
    assert game.live.due().at == 1


def test_nobody_waits_for_a_player_who_is_away():
    game = Driver(people=("Ann", "Bob"), pace=TIMED)
    game.live.attend({"Ann"}, TIMED)
    game.do("Ann: stake 40")
    assert game.live.due().at == 1


def test_dice_can_be_called_only_in_the_air_where_bets_are_locked():
    game = friends(pace=TIMED)
    game.do(*READY)
    assert refusal(game, "Bob: call-dice") == "not-in-the-air"
    game.do("Ann: throw")
    assert (game.live.due().at, game.live.due().action) == (2, Land())
    assert game.legal("Bob") == ["call-dice"]
    assert refusal(game, "Bob: offer 1 to 1 on win") == "in-the-air"
    game.do("Bob: call-dice")
    assert game.live.clocks.lands_at is None
    assert game.live.history.last_throw is None


def test_bots_can_be_asked_to_wait_while_the_dice_are_in_the_air():
    game = friends(pace=TIMED)
    game.do(*READY, "Ann: throw", Hold(True))
    assert (game.live.due().action, game.live.clocks.held_until) == (Land(), 10)


@pytest.mark.parametrize("move", ["throw 3 4", "no-throw floor", "throw stacked"])
def test_nobody_chooses_how_the_tables_dice_fall(move):
    game = friends()
    game.do(*READY)
    assert refusal(game, f"Ann: {move}") == "dice-not-real"


def test_an_idle_caster_loses_the_box_while_betting_is_open():
    game = friends(pace=TIMED)
    game.do(*READY[:2])
    assert (game.live.due().at, game.live.due().action) == (45, TimeOut())
    assert game.step().timed_out == "Ann"
    assert game.table.caster == "Bob"


def test_the_groom_porter_throws_the_round_out_for_an_idle_caster():
    game = friends(pace=TIMED)
    game.do(*READY)
    made = game.settle(until=lambda: game.live.history.rounds)
    assert {(type(move), move.player) for move in made} == {(moves.Throw, "Ann")}
    assert game.now == 45 + 2 + (len(made) - 1) * 5


def test_real_dice_have_no_timer():
    assert friends(pace=TIMED, dice="real").live.due() is None


def test_those_who_are_in_match_an_even_pot_in_equal_shares():
    game = friends("tavern", people=("Ann", "Bob", "Cat", "Dan"))
    game.do("Ann: stake 31")
    assert {"in", "out"} <= set(game.legal("Bob"))
    assert "cover" not in game.legal("Bob")
    game.do(Answer("Dan", True), Answer("Bob", True))
    assert game.live.due() is None
    game.do(Answer("Cat", False))
    game.settle()
    assert game.table.bets.covers == {"Bob": 16, "Dan": 15}


def test_undo_takes_back_only_ones_own_latest_move_and_never_a_throw():
    game = friends()
    assert refusal(game, Undo("Ann")) == "nothing-to-undo"
    game.do("Ann: stake 10", "Bob: cover 10")
    assert refusal(game, Undo("Ann")) == "cannot-undo"
    game.do(Undo("Bob"))
    assert (game.table.bets.covers, game.live.scheduler.awaited()) == ({}, ["Bob"])
    game.do(*READY[1:], "Ann: throw", Land())
    assert refusal(game, Undo("Ann")) == "cannot-undo"


def test_with_real_dice_undo_takes_back_a_throw_and_the_bots_replies():
    game = Driver(house={"outs_to_pass": 1}, dice="real")
    game.do("Ann: stake 30")
    game.settle()
    game.do("Ann: main 7")
    before = game.table
    game.do("Ann: throw 1 1")
    assert game.settle()
    game.do(Undo())
    assert game.table == before


def test_a_game_of_turns_gives_everyone_the_box_so_many_times():
    game = friends(turns=2)
    game.do("Ann: pass", "Bob: pass", "Ann: pass")
    assert not game.live.match.finished
    game.do("Bob: pass")
    assert refusal(game, "Ann: stake 1") == "finished"


def test_a_target_must_be_won_and_cannot_be_bought():
    game = friends(target=1010, dice="real")
    assert refusal(game, "Bob: buy 10") == "over-buy-in"
    game.do(*READY, "Ann: throw 3 4")
    assert game.live.match.finished
    assert reckon(game.live.history, game.live.match.setup).winners == ["Ann"]


def test_a_person_may_take_the_name_of_a_bot_that_left():
    game = friends()
    game.do(SeatBot("plunger"))
    assert list(game.live.match.bots) == ["Rakewell"]
    game.do("Rakewell: leave", "Rakewell: sit 5")
    assert game.live.match.people == ["Ann", "Bob", "Rakewell"]


def test_the_reckoning_squares_everyone_with_the_house_and_those_who_left():
    game = friends(people=("Ann", "Bob", "Cat"), dice="real")
    game.do(*[*READY, "Ann: throw 3 4"] * 2, "Ann: stake 50", "Cat: cover", "Ann: main 7")
    game.do("Ann: throw 5 6", "Bob: leave", "Cat: buy 500", "Ann: stake 7")
    reckoning = reckon(game.live.history, game.live.match.setup)
    assert reckoning.nets == {"Ann": 65, "Bob": -20, "Cat": -50}
    assert reckoning.headline() == "Ann is the winner (+£3 5s)."
    assert reckoning.highlights() == ["Longest run: Ann, 3 wins.", "Biggest win: Ann, £2 10s."]
    assert reckoning.settlement() == [
        "Cat pays Ann £2 5s.",
        "Cat pays the house 5s.",
        "Bob pays Ann £1 (settled on leaving).",
    ]


def test_a_faders_undo_wins_the_caster_no_time():
    game = friends(pace=TIMED)
    game.do("Ann: stake 10")
    game.now = 40
    game.do("Bob: cover 10", Undo("Bob"))
    assert game.live.scheduler.deadline() == 45
    game.do(Undo("Ann"))
    assert game.live.scheduler.deadline() == 85


def test_a_bot_that_lets_an_offer_go_by_still_covers_a_stake_that_opens_again():
    game = Driver(people=("Ann", "Bob"), bots=1)
    game.do("Ann: stake 30", "Bob: cover 30", "Bob: offer 5 to 50 on win")
    assert game.settle() == []
    game.do("Bob: withdraw")
    assert game.settle() == [moves.Cover("Prudence", 30)]


def test_a_friends_offer_does_not_cancel_a_bots_question():
    game = Driver(people=("Ann", "Bob", "Cat"), bots=1)
    game.do(Together((moves.Offer("Prudence", 1, 1, "win"),)), "Bob: offer 1 to 9 on win")
    assert (game.live.turn.question.number, game.live.scheduler.awaited()) == (1, ["Cat"])
