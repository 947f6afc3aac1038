from dataclasses import replace
from datetime import date

import pytest

from hazard.match.challenge_words import daily_line, how_to_play
from hazard.match.challenges import CHALLENGES
from hazard.records.setup import Setup


@pytest.mark.parametrize("challenge", CHALLENGES, ids=lambda each: each.name)
def test_how_to_play_has_the_goal_and_any_fee_and_nothing_of_a_shared_table(challenge):
    sections = how_to_play(challenge.rules, challenge.setup)
    assert f"Reach {challenge.goal} within {challenge.rounds} rounds" in sections["The goal"]
    assert ("The fee" in sections) == bool(challenge.rules.box_fee)
    words = " ".join(sections.values()).lower()
    assert not [each for each in ("losses running", "fader", "pass", "side bet") if each in words]


def test_only_a_days_finished_game_with_true_dice_has_a_line():
    setup = Setup(challenge=f"daily-{date(2026, 12, 5)}")
    assert daily_line(setup, 0) == "Hazard daily, 5 December 2026: 0/100, no hints"
    assert daily_line(replace(setup, hinted=True), 87).endswith(": 87/100, hinted")
    assert daily_line(replace(setup, retry=True), 87).endswith(": 87/100, no hints, a retry")
    assert daily_line(setup, None) is None
    assert daily_line(replace(setup, seed=0), 87) is None
    assert daily_line(CHALLENGES[0].setup, 87) is None
