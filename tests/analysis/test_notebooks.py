from html.parser import HTMLParser
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from matplotlib.figure import Figure
from nbclient import NotebookClient

from hazard import Game, events, players
from hazard.analysis import best_play, ruin, simulate, simulate_table
from hazard.exact import best_within, check_dice, explain_odds, hand_odds, review, round_odds
from hazard.exact.reviews import Review

EXAMPLES = Path(__file__).parents[2] / "examples"
NAME = "<i>Ann</i> $1 & $2"


def played():
    game = Game("english", {NAME: 100, "Bob": 100}, seed=1)
    game.run(dict.fromkeys(game.purses, players.plunger), rounds=5)
    game.play("Bob: buy 5")
    return game


RESULTS = {
    "game": (played, NAME),
    "review": (lambda: review(played()), NAME),
    "odds": (round_odds, "244/495"),
    "hand": (hand_odds, "13.53"),
    "check": (lambda: check_dice(EXAMPLES / "wolf.csv"), "biased"),
    "race": (lambda: best_within(purse=5, goal=12, rounds=2), "within 2 rounds"),
    "ruin": (lambda: ruin("gamester", purse=1, goal=2, stake=1), "49.0823%"),
    "best": (lambda: best_play(purse=5, goal=10), "Bold"),
    "simulation": (lambda: simulate(trials=50, rounds=20, seed=1), "of which the fee"),
    "table": (lambda: simulate_table(trials=3, rounds=20, seed=1), "2 shrewd"),
}


class Shown(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, _):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize(("make", "words"), RESULTS.values(), ids=RESULTS)
def test_each_result_shows_as_tables_and_gives_its_figure(make, words):
    shown = Shown((result := make())._repr_html_())
    assert words in shown.text
    assert (2 <= shown.tags.count("tr") <= 37, "i" in shown.tags) == (True, False)
    assert isinstance(figure := result.plot(), Figure)
    assert any(axes.has_data() for axes in figure.axes)


def test_rows_go_into_a_data_frame_with_every_column():
    odds, game = round_odds(), played()
    game.play(f"{game.caster}: stake 1")
    tables = [
        odds.card,
        odds.mains.values(),
        explain_odds(),
        explain_odds()[0].terms,
        check_dice(EXAMPLES / "wolf.csv").dice,
        review(game).players.values(),
        best_play(purse=5, goal=10).policy.values(),
        ruin(purse=5, goal=10, stake=1).by_purse.values(),
        simulate(trials=5, rounds=5).estimates.values(),
        game.rounds,
        game.bets,
        [event for event in game.events if isinstance(event, events.Thrown)],
    ]
    for rows in map(list, tables):
        public = {n for n in dir(rows[0]) if n[0] != "_" and not callable(getattr(rows[0], n))}
        assert set(pd.DataFrame(rows).columns) == public - {"ways", "is_enough"}
    policy = best_play(purse=5, goal=10).policy
    assert (
        pd.DataFrame(policy.values(), index=policy.keys()).loc[(5, 0), "goal"] == policy[5, 0].goal
    )
    assert list(pd.DataFrame(odds.card)["edge"]) == [entry.edge for entry in odds.card]


def test_the_lesson_runs():
    lesson = NotebookClient(nbformat.read(EXAMPLES / "lesson.ipynb", 4)).execute()
    shown = [output.data for cell in lesson.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in each for each in shown) == 2
    assert sum("text/html" in each for each in shown) == 4
    for figures in ("(Fraction(2, 5), Fraction(2, 5))", "(0.570244, 0.570244)"):
        assert {"text/plain": figures} in shown


@pytest.mark.parametrize(
    "make",
    [
        lambda rules: review(Game(rules, {"Ann": 5})),
        hand_odds,
        lambda rules: best_within(rules, purse=5, goal=12, rounds=2),
        lambda rules: ruin(rules, purse=1, goal=2, stake=1),
        lambda rules: best_play(rules, purse=2, goal=4),
    ],
    ids=["review", "hand", "race", "ruin", "best"],
)
@pytest.mark.parametrize("rules", ["english", "french"])
def test_a_fee_is_named_in_the_caption_and_the_title(make, rules):
    result = make(rules)
    fee = "5s" if isinstance(result, Review) else "5 chips"
    for head in (result._repr_html_().partition("<table")[0], result.picture().title):
        assert (f"a box fee of {fee}" in head) == (rules == "english")
