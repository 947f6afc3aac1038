import pytest

ENDINGS = {
    "W": "Ann: throw 3 4;",
    "C": "Ann: throw 1 1;",
    "L": "Ann: throw 3 2; Ann: throw 3 4;",
}


def rounds(results, stake=10):
    """Ann's rounds against Cat: W is a nick, C is crabs, and L is a loss to the main."""
    return "".join(f"Ann: stake {stake}; Cat: cover; Ann: main 7; {ENDINGS[r]}" for r in results)


@pytest.mark.parametrize(
    ("results", "stake", "house"),
    [("WW", 10, 0), ("WWW", 10, 5), ("W" * 5, 10, 5), ("W" * 6, 10, 10), ("WWCW", 10, 0),
     ("WWW", 2, 2)],
)  # fmt: skip
def test_the_fee_falls_on_every_third_win_and_is_at_most_the_gain(played, results, stake, house):
    game = played(rounds(results, stake))
    gain = stake * (results.count("W") - results.count("C"))
    assert (game.house, game.purses["Ann"]) == (house, 100 + gain - house)


def test_raises_count_towards_the_gain_that_limits_the_fee(played):
    third = "Ann: stake 1; Cat: cover; Ann: main 7; Ann: throw 3 2; Ann: raise 2; Bob: cover;"
    assert played(rounds("WW") + third + "Ann: throw 4 1").house == 4


@pytest.mark.parametrize(
    ("rules", "results", "caster"),
    [
        ({}, "CL", "Ann"),
        ({}, "CLC", "Bob"),
        ({}, "CCWCC", "Ann"),
        ({"outs_to_pass": 1}, "C", "Bob"),
        ({"crabs_count": False}, "LLCC", "Ann"),
        ({"crabs_count": False}, "LLCL", "Bob"),
    ],
)
def test_the_box_passes_at_so_many_outs(played, rules, results, caster):
    assert played(rounds(results), **rules).caster == caster


def test_a_caster_with_an_empty_purse_passes(played):
    assert played(rounds("C", 100)).caster == "Bob"


def test_the_box_skips_a_player_without_chips(played):
    game = played("Ann: stake 100; Bob: cover; Ann: main 7; Ann: throw 3 4; Ann: pass")
    assert game.caster == "Cat"


def test_a_box_that_stays_still_starts_its_counts_again(played):
    game = played(rounds("WW", 5) + "Ann: pass", purses={"Ann": 100, "Cat": 10})
    game.play("Cat: buy 10", *rounds("W").rstrip(";").split(";"))
    assert (game.caster, game.house, game.rounds[-1].run) == ("Ann", 0, 1)


@pytest.mark.parametrize("move", ["Ann: pass", "Ann: withdraw; Ann: leave"])
def test_everything_goes_back_when_the_box_is_given_up(played, move):
    game = played(f"Ann: stake 9; Bob: cover; Bob: offer 100 to 100 on win; Cat: take 1; {move}",
                  purses={"Ann": 100, "Bob": 109, "Cat": 100})  # fmt: skip
    assert (game.caster, game.on_table, game.purses["Bob"]) == ("Bob", 0, 109)


def test_a_newcomer_takes_the_box_from_a_broke_heir(played):
    game = played(rounds("W") + "Ann: leave", purses={"Ann": 100, "Cat": 10})
    assert (game.caster, game.over) == ("Cat", True)
    game.play("Dan: sit 5")
    assert (game.caster, game.over) == ("Dan", True)
    game.play("Cat: buy 5")
    assert (game.caster, game.over) == ("Dan", False)


def test_a_caster_who_has_staked_everything_keeps_the_box(played):
    assert played("Ann: stake 100; Dan: sit 5").caster == "Ann"


def test_one_who_sits_again_takes_the_last_seat(played):
    assert list(played("Bob: leave; Bob: sit 5").purses) == ["Ann", "Cat", "Bob"]


def test_an_empty_table_has_no_caster(played):
    game = played("Ann: leave; Bob: leave; Cat: leave")
    assert (game.caster, game.purses, game.over) == (None, {}, True)


@pytest.mark.parametrize(("base", "over"), [("english", True), ("french", False)])
def test_one_player_alone_can_play_only_against_the_bank(played, base, over):
    assert played("", base, {"Ann": 100}).over is over
