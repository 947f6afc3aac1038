import random
from functools import cache
from itertools import combinations

import pytest

from hazard import Rules
from hazard.match.reckoning import leaving_preview, leaving_words, reckon
from hazard.records.history import History
from hazard.records.notation import parse_line
from hazard.records.payments import fewest_payments, payments_of
from hazard.records.setup import Setup
from hazard.rooms.replies.chart import winnings


def seated(*names, **house):
    history = History(Rules.named("english", **{"box_fee": 0, **house}))
    return enter(history, *(f"{name}: sit 100" for name in names))


def enter(history, *lines):
    for line in lines:
        history.enter(parse_line(line))
    return history


def beats(history, winner, loser, amount):
    """A round that moves so much from one player to another."""
    while history.table.caster != winner:
        enter(history, f"{history.table.caster}: pass")
    bets = (f"{winner}: stake {amount}", f"{loser}: cover")
    enter(history, *bets, f"{winner}: main 7", f"{winner}: throw 3 4")


def settlement(history):
    return reckon(history, Setup()).settlement()


def after(payments, balances):
    left = dict(balances)
    for payer, payee, amount in payments:
        assert amount > 0
        left[payer] += amount
        left[payee] -= amount
    return left


@cache
def fewest(balances):
    """By brute force: the first party settles within some group, and the rest apart from it."""
    if not balances:
        return 0
    first, *others = balances
    return min(
        size + fewest(tuple(each for at, each in enumerate(others) if at not in group))
        for size in range(len(balances))
        for group in combinations(range(len(others)), size)
        if first + sum(others[at] for at in group) == 0
    )


def test_five_players_settle_in_three_payments():
    history = seated("Ann", "Bob", "Cat", "Dan", "Eve")
    for result in (("Ann", "Cat", 3), ("Ann", "Dan", 1), ("Bob", "Dan", 1), ("Bob", "Eve", 2)):
        beats(history, *result)
    assert list(reckon(history, Setup()).nets.values()) == [4, 3, -2, -2, -3]
    assert settlement(history) == ["Cat pays Bob 3s.", "Dan pays Ann 2s.", "Eve pays Ann 2s."]


@pytest.mark.parametrize("parties", range(1, 14))
def test_no_settlement_has_fewer_payments_even_if_someone_goes_first(parties):
    luck = random.Random(parties)
    for spread in (2, 5, 12, 60) * 5:
        sums = [luck.randint(-spread, spread) for _ in range(parties - 1)]
        balances = {None: -sum(sums), **{f"P{at}": each for at, each in enumerate(sums)}}
        payments, least = fewest_payments(balances), fewest(tuple(sorted(balances.values())))
        assert not any(after(payments, balances).values())
        assert len(payments) == least
        leaver = luck.choice(list(balances))
        early = payments_of(leaver, balances)
        assert after(early, balances)[leaver] == 0
        assert len(early) + len(fewest_payments(after(early, balances))) == least


def test_a_leaver_is_told_what_the_settlement_will_say():
    history = seated("Ann", "Bob", "Cat")
    beats(history, "Ann", "Bob", 40)
    beats(history, "Cat", "Bob", 20)
    enter(history, "Cat: stake 10", "Bob: cover")
    assert leaving_preview(history, "Bob") == "Bob is £3 down, and would pay Ann £2 and Cat £1."
    enter(history, "Bob: withdraw", "Bob: leave")
    assert leaving_words(history) == "Bob leaves £3 down, and pays Ann £2 and Cat £1."
    enter(history, "Cat: withdraw")
    beats(history, "Cat", "Ann", 30)
    assert settlement(history) == [
        "Ann pays Cat £1 10s.",
        "Bob pays Ann £2 (settled on leaving).",
        "Bob pays Cat £1 (settled on leaving).",
    ]
    assert leaving_words(enter(history, "Ann: leave")) == (
        "Ann leaves 10s up, has already collected £2, and pays Cat £1 10s."
    )


def test_a_leavers_words_agree_with_you():
    history = seated("You", "Bob", "Cat")
    assert leaving_preview(history, "You") == "You are even, and have nothing to settle."
    beats(history, "You", "Bob", 40)
    assert leaving_preview(history, "Bob") == "Bob is £2 down, and would pay you £2."
    assert (
        leaving_words(enter(history, "You: leave")) == "You leave £2 up, and collect £2 from Bob."
    )
    assert leaving_words(enter(history, "Bob: leave")) == (
        "Bob leaves £2 down, has already paid £2, and has nothing to settle."
    )


def test_a_leaver_settles_with_the_bank():
    history = seated("Ann", stakes="bank")
    enter(history, "Ann: stake 20", "Ann: main 7", "Ann: throw 3 4", "Ann: leave")
    assert leaving_words(history) == "Ann leaves £1 up, and collects £1 from the house."
    assert settlement(history) == ["The house pays Ann £1 (settled on leaving)."]


def test_an_undone_departure_is_forgotten():
    history = seated("Ann", "Bob", "Cat")
    beats(history, "Ann", "Bob", 20)
    leaving_words(enter(history, "Bob: leave"))
    history.take_back()
    assert settlement(history) == ["Bob pays Ann £1."]
    assert (
        leaving_words(enter(history, "Cat: leave")) == "Cat leaves even, and has nothing to settle."
    )


@pytest.mark.parametrize("seed", range(10))
def test_everyone_is_squared_however_they_come_and_go(seed):
    luck, names = random.Random(seed), ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay"]
    history = seated(*names, box_fee=1)
    for _ in range(60):
        name, table = luck.choice(names), history.table
        if not table.find(name):
            enter(history, f"{luck.choice([name, name.upper()])}: sit 100")
        elif luck.random() < 0.3 and len(table.ledger.purses) > 2:
            told = leaving_preview(history, table.find(name))
            told = told.replace(" is ", " leaves ").replace("would pay", "pays")
            enter(history, f"{name}: leave")
            assert leaving_words(history) == told.replace("would collect", "collects")
        else:
            beats(history, *luck.sample(list(table.ledger.purses), 2), luck.randint(1, 4))
        reckoning = reckon(history, Setup())
        owed = {None: reckoning.house, **{n.upper(): net for n, net in reckoning.nets.items()}}
        payments = [*reckoning.settled, *reckoning.payments]
        made = [(a and a.upper(), b and b.upper(), amount) for a, b, amount in payments]
        assert not any(after(made, owed).values())
        chart = winnings(history, 0)["nets"]
        assert {name: line[-1] for name, line in chart.items()} == reckoning.nets


@pytest.mark.parametrize(
    ("name", "lost", "headline"),
    [
        ("Ann", 0, "Ann is the winner (+50)."),
        ("Ann", 20, "Ann wins by reaching 150, and is 30 up after buying 20 more."),
        (
            "You",
            90,
            "You win by reaching 150, but are 40 down after buying 90 more."
            " Bob is furthest ahead (+40).",
        ),
    ],
)
def test_a_target_reached_with_bought_chips_says_both(name, lost, headline):
    history = seated(name, "Bob", money="chips")
    if lost:
        beats(history, "Bob", name, lost // 2)
        beats(history, "Bob", name, lost // 2)
        enter(history, f"{name}: buy {lost}")
    beats(history, name, "Bob", 50)
    reckoning = reckon(history, Setup(target=150))
    assert (reckoning.headline(), reckoning.bought) == (headline, {name: lost} if lost else {})


def test_sitting_again_buys_only_what_was_not_taken_away():
    history = seated("Ann", "Bob", "Cat")
    beats(history, "Ann", "Bob", 30)
    enter(history, "Bob: leave", "BOB: sit 100", "Cat: leave", "Cat: sit 100", "Dan: sit 500")
    assert reckon(history, Setup()).bought == {"BOB": 30}


def test_the_chart_tells_a_purchase_from_a_win():
    history = seated("Ann", "Bob")
    beats(history, "Ann", "Bob", 30)
    enter(history, "Bob: buy 500", "Cat: sit 100")
    beats(history, "Cat", "Ann", 10)
    enter(history, "Ann: leave")
    beats(history, "Cat", "Bob", 5)
    beats(history, "Cat", "Bob", 5)
    chart = winnings(history, 0)
    assert chart["nets"] == {
        "Ann": [0, 30, 20, 20, 20],
        "Bob": [0, -30, -30, -35, -40],
        "Cat": [None, 0, 10, 15, 20],
    }
    assert chart["bought"] == {"Ann": [0] * 5, "Bob": [0, 500, 500, 500, 500], "Cat": [0] * 5}


def test_the_chart_has_twelve_lines_at_most():
    history = seated("Ann")
    for number in range(20):
        enter(history, f"Guest {number}: sit 1", f"Guest {number}: leave")
    assert list(winnings(history, 0)["nets"]) == ["Ann", *(f"Guest {n}" for n in range(9, 20))]
