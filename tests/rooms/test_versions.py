"""The state says when the winnings and the odds are worth asking for again."""

import random

import pytest


def random_line(state, luck):
    caster, names = state["caster"], list(state["purses"])
    fader = next(name for name in names if name != caster)
    if state["undo"] and luck.random() < 0.15:
        return "host: undo"
    takes = (f"{s['name']}: {m['move']}" for s in state["seats"] for m in s["legal"])
    if take := next((line for line in takes if ": take" in line), None):
        return take
    if luck.random() < 0.15:
        return f"{fader}: offer 1 to 2 on next 6 7 8"
    if state["host_throws"]:
        return f"{caster}: throw {luck.randint(1, 6)} {luck.randint(1, 6)}"
    seat = next(seat for seat in state["seats"] if seat["name"] == state["awaited"][0])
    return f"{seat['name']}: {seat['advice']['words']}"


@pytest.mark.parametrize(("route", "key"), [("chart", "money_seq"), ("table_odds", "odds_seq")])
def test_a_version_has_one_answer_through_undos_and_restarts(world, route, key):
    table, luck = world.table("Ann", "Bob", "Cat", dice="real"), random.Random(1)
    answers, moves = {}, 120
    for move in range(moves):
        if not move % 25:
            world.restart()
        state, answer = table.state(), table.ask(route) | {"seq": None}
        assert answers.setdefault(state[key], answer) == answer
        table.play(random_line(state, luck))
    assert 10 < len(answers) < moves * 0.7


def test_a_stake_and_its_cover_change_neither(world):
    table = world.table("Ann", "Bob", dice="real")
    before = table.state()
    table.play("Ann: stake 10", "Bob: cover")
    assert all(table.state()[key] == before[key] for key in ("money_seq", "odds_seq"))
