"""The players and ghosts again, in plain Python and float64, sharing no code with the kernels."""

import math

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def beside(cell, way, distance=1):
    return cell[0] + WAYS[way][0] * distance, cell[1] + WAYS[way][1] * distance


def exits(stage, cell):
    return [way for way in WAYS if beside(cell, way) in stage.floor]


def manhattan(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def pellet_distance(stage, cell, pellets):
    ring, seen, distance = {cell}, {cell}, 0
    while not ring & pellets:
        ring = {beside(c, way) for c in ring for way in exits(stage, c)} - seen
        seen |= ring
        distance += 1
    return distance


def player_weights(game, player):
    stage, here, ghosts, pellets = game.stage, game.player, game.ghosts, game.pellets
    ways = exits(stage, here)
    sighted = {way: d for way in ways if (d := ghost_in_sight(stage, here, way, ghosts))}
    if player == "adv" and sighted:
        clear = max(stage.width, stage.height)
        weights = {way: sighted[way] - 1 if way in sighted else clear for way in ways}
        return weights if any(weights.values()) else dict.fromkeys(ways, 1)

    def cost(cell):
        nearest = min(manhattan(cell, ghost) for ghost in ghosts)
        return {0: 100, 1: 50}.get(nearest, 0 if cell in pellets else 10)

    costs = {way: cost(beside(here, way)) for way in ways}
    if player != "cb" and set(costs.values()) == {10}:
        return {way: 1 / (1 + pellet_distance(stage, beside(here, way), pellets)) for way in ways}
    return {way: 1 for way in ways if costs[way] == min(costs.values())}


def ghost_in_sight(stage, cell, way, ghosts):
    distance = 1
    while (seen := beside(cell, way, distance)) in stage.floor:
        if seen in ghosts:
            return distance
        distance += 1
    return None


def ghost_inputs(game, index):
    x, y = game.ghosts[index]
    others = [ghost for other, ghost in enumerate(game.ghosts) if other != index]
    closest = min(others, key=lambda ghost: manhattan(ghost, (x, y)))
    return game.player[0] - x, game.player[1] - y, closest[0] - x, closest[1] - y


def force(to_player, to_ghost, size):
    def h(z, power):
        return (1 - abs(z) / size) ** power

    pull = math.copysign(h(to_player, 0.25), to_player) if to_player else 0
    push = math.copysign(h(abs(to_ghost) - 1, 10), to_ghost) if to_ghost else 0
    return pull - push


def fixed_scores(game, index, strategy):
    px, py, cx, cy = ghost_inputs(game, index)
    x, y = {
        "random": (0, 0),
        "follower": (px, py),
        "near-optimal": (force(px, cx, game.stage.width), force(py, cy, game.stage.height)),
    }[strategy]
    return [-y, y, -x, x]


def best_cells(game, index, scores, tolerance=1e-5):
    """Where the ghost may go. The tolerance allows for the kernels' float32."""
    cell = game.ghosts[index]
    by_way = {way: s for way, s in zip(WAYS, scores, strict=True) if way in exits(game.stage, cell)}
    return {beside(cell, way) for way, s in by_way.items() if s >= max(by_way.values()) - tolerance}
