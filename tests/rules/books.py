"""Rulebooks and a bandit that the tests of `sparring.rules` share."""

from random import Random

from sparring.rules import DynamicScripting, Rulebook, Squad

GUARDS = """\
start = "patrol"

[states.patrol]
player_near = { attack = 60, hide = 40 }

[states.attack]
player_lost = "patrol"

[states.hide]
player_lost = "patrol"
"""


def choice_of(**weights):
    """From "idle", "go" draws a move, and "back" returns."""
    states = {"idle": {"go": weights}, **{move: {"back": "idle"} for move in weights}}
    return Rulebook.from_dict({"start": "idle", "states": states})


def decide(agent, only=None, moves="ab"):
    """One decision, forced to `only` of `moves` if given. The agent ends in "idle"."""
    move = agent.handle("go", exclude=set(moves) - {only} if only else ())
    agent.handle("back")
    return move


def bandit(seed, phases, unit=1, learner=None):
    """Plays 150 decisions at each set of hit chances. Returns the weights after every one."""
    squad = Squad(choice_of(a=1, b=1, c=1, d=1), learner or DynamicScripting(), seed=seed)
    agent, luck, history = squad.spawn(), Random(f"luck {seed}"), []
    for chances in phases:
        for _ in range(150):
            if luck.random() < chances["abcd".index(decide(agent))]:
                agent.dealt(unit)
            squad.advance(3)
            history.append(squad.weights("idle", "go"))
    return history


def mean_weight(history, move):
    return sum(weights[move] for weights in history) / len(history)
