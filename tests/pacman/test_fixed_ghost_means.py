"""Against means measured with an independent simulator, over four stages and three players."""

import itertools

import numpy as np
import pytest

from sparring.pacman import Stage, evaluate

INDEPENDENT_MEANS = {
    "random": {"printed": 0.21, "visited": 0.50, "stage": 0.51},
    "follower": {"printed": 0.47, "visited": 0.74, "stage": 0.73},
    "near-optimal": {"printed": 0.50, "visited": 0.70, "stage": 0.73},
}


@pytest.mark.parametrize("ghosts", INDEPENDENT_MEANS)
def test_mean_interest_under_each_reading(ghosts):
    stages = map(Stage.load, ["easy-a", "easy-b", "normal", "hard"])
    played = [
        (stage, evaluate(stage, ghosts, player, games=3000).episodes)
        for stage, player in itertools.product(stages, ["cb", "rb", "adv"])
    ]
    for reading, expected in INDEPENDENT_MEANS[ghosts].items():
        mean = np.mean([stage.metric(reading).score(episodes) for stage, episodes in played])
        assert mean == pytest.approx(expected, abs=0.02), reading
