"""Small worlds, drawn as text."""

from random import Random

from sparring.arena import Level
from sparring.arena.pieces import Controls
from sparring.arena.world import World

OPEN = """
; enemies = 1
#############################
#...........................#
#.P.......E.................#
#...........................#
#############################
"""


def world_of(text=OPEN, seed=1):
    return World(Level(text), Random(seed))


def run(world, ticks, tactics=None, **controls):
    """Without tactics, the enemies stand still."""
    for _ in range(ticks):
        world.step(Controls(**controls))
        if tactics:
            tactics.step()


def logged(world, kind):
    return [event for event in world.events if event["type"] == kind]


def put(enemy, cell):
    enemy.node, enemy.route = cell, []
    enemy.place(cell)
