"""A challenge as a Gymnasium environment: a learning task whose optimum is known exactly."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import hazard
from hazard.exact import best_within

Vector = NDArray[np.int64]


class ChallengeEnv(gymnasium.Env[Vector, Vector]):
    """Each step is a decision, and the reward is 1 for reaching the goal.

    An observation is the purse with any bets, the wins running, the rounds left, the main and the
    chance (0 until set). An action is an amount and a main less 5: a stake and a call before the
    round, and a raise once there is a chance. An amount is trimmed to what is allowed.
    """

    def __init__(self, challenge: int | str = 1) -> None:
        self.challenge, self.game = challenge, hazard.Game.challenge(challenge)
        self.goal, rounds = self.game.target or 0, self.game.rounds_left or 0
        sizes = [self.goal + 1, rounds + 1, rounds + 1, 10, 11]
        self.observation_space = gymnasium.spaces.MultiDiscrete(sizes)
        self.action_space = gymnasium.spaces.MultiDiscrete([self.goal, 5])

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)
        self.game = hazard.Game.challenge(self.challenge, seed=int(self.np_random.integers(2**63)))
        return self._observe(), {}

    def step(self, action: Vector) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        game, amount, main = self.game, int(action[0]), int(action[1]) + 5
        most = {move.verb: move.greatest or 0 for move in game.legal_moves("You")}
        played, is_opening = len(game.rounds), "stake" in most
        if is_opening:
            game.say("You", f"stake {max(1, min(amount, most['stake']))}")
            if game.rules.main == "called" and main in game.rules.mains:
                game.say("You", f"main {main}")
        elif amount := min(amount, most.get("raise", 0)):
            game.say("You", f"raise {amount}")
        while not (game.finished or len(game.rounds) > played):
            if is_opening and game.position.chance:
                break
            game.say("You", "throw")
        return self._observe(), float(bool(game.winners)), game.finished, False, {}

    def _observe(self) -> Vector:
        game, position = self.game, self.game.position
        purse = min(game.purses["You"] + game.on_table, self.goal)
        seen = (purse, game.wins, game.rounds_left, position.main, position.chance)
        return np.array([each or 0 for each in seen], dtype=np.int64)


def best_action(env: ChallengeEnv, observation: Vector) -> Vector:
    """The solver's policy."""
    purse, wins, left, main, chance = map(int, observation)
    plan = best_within(env.game.rules, purse=purse, goal=env.goal, rounds=left, wins=wins)
    amount = plan.raises.get(hazard.Position(main, chance), 0) if chance else plan.stake
    return np.array([amount, (plan.main or 7) - 5])


def success_of_best_play(challenge: int, episodes: int) -> tuple[float, float]:
    """How often the solver's policy succeeds through the environment, and the exact par."""
    env, won = ChallengeEnv(challenge), 0.0
    purse, _, rounds, _, _ = map(int, env.reset()[0])
    par = best_within(env.game.rules, purse=purse, goal=env.goal, rounds=rounds).goal
    for episode in range(episodes):
        observation, is_over = env.reset(seed=episode)[0], False
        while not is_over:
            observation, reward, is_over, _, _ = env.step(best_action(env, observation))
            won += reward
    return won / episodes, par


if __name__ == "__main__":
    for number in range(1, 9):
        rate, par = success_of_best_play(number, episodes=2000)
        error = (par * (1 - par) / 2000) ** 0.5
        print(f"Challenge {number}: {rate:.3f} against a par of {par:.3f} ± {error:.3f}")
