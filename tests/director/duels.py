"""A toy game whose true kill rates are known: a foe's strength against a player's skill."""

import math

import numpy as np

from sparring.director import Roster
from sparring.interest import Episodes, Metric

METRIC = Metric(10, 100, 4)
STRENGTHS = {f"foe {n}": n / 2 for n in range(-8, 9)}
SKILLS = {"weak": -3, "fair": -1, "good": 1, "great": 3}


def true_kill_rate(foe, skill):
    return 1 / (1 + math.exp(skill - STRENGTHS[foe]))


def games(kills, total=100, *, at=20, visits=(1, 1, 1, 1)):
    killed = [game < kills for game in range(total)]
    return Episodes.from_visits([at if k else 100 for k in killed], killed, [visits] * total)


def duel_roster():
    episodes = {
        foe: {model: games(round(100 * true_kill_rate(foe, s))) for model, s in SKILLS.items()}
        for foe in STRENGTHS
    }
    return Roster.from_episodes(episodes, METRIC, data=STRENGTHS)


def duel(director, skill, count, seed=0):
    """The true kill rate of each foe that the director fields."""
    rng, rates = np.random.default_rng(seed), []
    for _ in range(count):
        rates.append(true_kill_rate(director.pick(), skill))
        killed = rng.random() < rates[-1]
        director.report(steps=20 if killed else 100, killed=killed)
    return rates
