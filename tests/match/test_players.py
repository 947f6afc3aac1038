import pytest

from hazard import Game, Rules, StrategyError, events, moves, players
from hazard.core.rules import RULE_SETS
from hazard.match.finding import load_player

CAST = {name: getattr(players, name) for name in ("cautious", "shrewd", "plunger", "captious")}


def silent(game, me):
    return None


def seated(seats, rules="english", purse=2000, seed=1):
    return Game(rules, dict.fromkeys(seats, purse), seed=seed)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_characters_play_any_rules_in_one_call_and_a_seed_repeats_it(rules):
    game, again = seated(CAST, rules), seated(CAST, rules)
    happened = game.run(CAST, rounds=60)
    assert len(game.rounds) == 60
    assert sum(game.purses.values()) + game.house == 8000
    # Wrapped, they are asked as a user's own are, and with a break halfway.
    wrapped = {name: lambda game, me: CAST[me](game, me) for name in CAST}
    assert again.run(wrapped, rounds=30) + again.run(wrapped, rounds=30) == happened


def test_the_characters_keep_their_habits():
    kinds = {(type(e), getattr(e, "player", None)) for e in seated(CAST).run(CAST, rounds=200)}
    assert {(events.Raised, "plunger"), (events.DiceCalled, "captious")} <= kinds
    assert {(events.Offered, None), (events.SideBetWon, None)} <= kinds
    assert (events.Raised, "cautious") not in kinds


def test_followers_are_asked_alike_on_the_quick_path_and_the_plain_one():
    cast = {"Ann": players.following("martingale"), "Bob": players.following("paroli", stake=7)}
    wrapped = {name: lambda game, me: cast[me](game, me) for name in cast}
    assert seated(cast).run(cast, rounds=80) == seated(cast).run(wrapped, rounds=80)


def test_a_follower_stakes_by_its_strategy_and_the_rich_cover_for_the_poor():
    game = Game(Rules(outs_to_pass=9), {"Ann": 500, "Bob": 500, "Cat": 3}, real_dice=True)
    cast = dict.fromkeys(game.purses, players.following("martingale", stake=20))
    for stake in (20, 40, 80):
        game.run(cast)
        assert sum(bet.amount for bet in game.bets if bet.kind == "cover") == stake
        game.play("Ann: throw 1 1")


def test_a_game_runs_until_one_player_has_all_the_chips():
    cast = dict.fromkeys(("Ann", "Bob"), players.following("flat", stake=5))
    game = seated(cast, "gamester", purse=20)
    game.run(cast)
    assert (game.over, sorted(game.purses.values()), game.awaited) == (True, [0, 40], [])


def test_it_stops_for_a_person_and_when_nobody_will_play():
    game = seated(["Bot", "Ann"])
    game.run({"Bot": players.cautious})
    assert (game.awaited, game.uncovered) == (["Ann"], 60)
    game = seated(["Bot", "Ann"])
    game.run({"Bot": players.cautious, "Ann": silent})
    assert (game.rounds, game.on_table) == ([], 0)


def test_a_player_may_look_ahead_in_a_fork():
    def careful(game, me):
        trial = game.fork()
        trial.run(dict.fromkeys(trial.purses, players.cautious), rounds=1)
        return game.sensible_move(me)

    cast = {"Ann": careful, "Bob": players.cautious}
    plain = dict.fromkeys(cast, players.cautious)
    assert seated(cast).run(cast, rounds=5) == seated(cast).run(plain, rounds=5)


def test_a_player_may_be_named_and_may_answer_in_any_form():
    answers = [lambda game, me: f"{me}: stake 5", lambda game, me: game.legal_moves(me)[0]]
    for answer, stake in zip(answers, (5, 60), strict=True):
        game = seated(["Ann", "Bob"])
        game.run({"Ann": answer})
        game.run({"Bob": "cautious"})
        assert [bet.amount for bet in game.bets] == [stake, stake]


def dithers(game, me):
    return "withdraw" if game.bets else "stake 1"


@pytest.mark.parametrize(
    ("player", "told"),
    [
        (lambda game, me: 1 // 0, r"failed at .*test_players.py, line \d+: ZeroDivisionError"),
        (lambda game, me: "stake 99999", "tried to stake 99999, but Ann has 2000"),
        (lambda game, me: "steak 5", "did you mean stake"),
        (lambda game, me: 5, "must return a move, its words or None, not 5"),
        (lambda game, me: moves.Leave("Bob"), 'moved for "Bob"'),
        (lambda game, me: "throw 3 4", "may not say how the dice fall"),
        (lambda game, me: game.play("Bob: leave"), "a player returns its move"),
        (lambda game, me: game.undo(), "a player returns its move"),
        (lambda game, me: moves.Stake(me, 0), "an amount is a whole number"),
        (dithers, "still moving after 1,000 moves with no throw"),
    ],
)
def test_a_fault_is_reported_as_the_players_own(player, told):
    game = seated(["Ann", "Bob"])
    with pytest.raises(StrategyError, match=f"^your player .*, seated as Ann, .*{told}") as error:
        game.run({"Ann": player, "Bob": silent})
    assert error.value.code == "bad-player"
    game.play("Bob: buy 1")
    assert game.purses["Bob"] == 2001


@pytest.mark.parametrize(
    ("name", "hint"),
    [("shrewed", "did you mean shrewd"), ("paroli", "--strategy paroli"), ("a.py", "its function")],
)
def test_an_unknown_player_is_named(name, hint):
    with pytest.raises(StrategyError, match=hint):
        load_player(name)
