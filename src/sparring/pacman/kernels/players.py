"""The paper's three players. A set of directions is four bits, or one lane per direction."""

from .chance import any_direction, uniform, weighted_direction
from .compiler import inlined
from .expert import expert_move
from .geometry import manhattan, pellet_distance
from .lanes import Lanes, bits, fill, lanes, load, maximum, minimum, where
from .records import ADV, CB, EXPERT, GHOSTS, Record

_UNSEEN = 1e6


@inlined
def player_move(maze: Record, game: Record, player: Record) -> int:
    if player.mistakes > 0 and uniform(game.player_random) < player.mistakes:
        return any_direction(game.player_random, maze.exits[game.player])
    if player.strategy == EXPERT:
        return expert_move(maze, game, player)
    if player.strategy == ADV:
        ghost_distance = _ghosts_in_sight(maze, game)
        if bits(ghost_distance < _UNSEEN):
            return _flee(maze, game, ghost_distance)
    return _cheapest(maze, game, player.strategy != CB)


@inlined
def _cheapest(maze: Record, game: Record, seeks_pellets: bool) -> int:
    """`cb`, and with `seeks_pellets`, `rb`."""
    neighbours = maze.next[game.player]
    eaten = game.eaten
    bare = lanes(
        eaten[neighbours[0]], eaten[neighbours[1]], eaten[neighbours[2]], eaten[neighbours[3]]
    )
    gap = _gap_to_ghosts(maze, game)
    exits = maze.exits[game.player]
    up_to_50 = exits & bits(gap > 0)
    up_to_10 = exits & bits(gap > 1)
    free = up_to_10 & bits(bare == 0)
    if seeks_pellets and not free and up_to_10 == exits:
        return _seek_pellet(maze, game)
    return any_direction(game.player_random, free or up_to_10 or up_to_50 or exits)


@inlined
def _gap_to_ghosts(maze: Record, game: Record) -> Lanes:
    """From each neighbouring cell, the Manhattan distance to the nearest ghost."""
    x = maze.x[game.player] + lanes(0, 0, -1, 1)
    y = maze.y[game.player] + lanes(-1, 1, 0, 0)
    gap = fill(_UNSEEN)
    for ghost in range(GHOSTS):
        cell = game.ghosts[ghost]
        gap = minimum(gap, manhattan(x - maze.x[cell], y - maze.y[cell]))
    return gap


@inlined
def _seek_pellet(maze: Record, game: Record) -> int:
    neighbours = maze.next[game.player]
    distance = lanes(
        pellet_distance(maze, game, neighbours[0]),
        pellet_distance(maze, game, neighbours[1]),
        pellet_distance(maze, game, neighbours[2]),
        pellet_distance(maze, game, neighbours[3]),
    )
    is_open = load(maze.sight[game.player]) > 0
    return weighted_direction(game.player_random, is_open / (1 + distance))


@inlined
def _ghosts_in_sight(maze: Record, game: Record) -> Lanes:
    """Along each straight line up to a wall, the distance to the nearest ghost."""
    nearest = fill(_UNSEEN)
    for ghost in range(GHOSTS):
        x = maze.x[game.ghosts[ghost]] - maze.x[game.player]
        y = maze.y[game.ghosts[ghost]] - maze.y[game.player]
        ahead = lanes(-y, y, -x, x)
        in_line = ahead == manhattan(x, y)
        nearest = minimum(nearest, where(in_line, ahead, _UNSEEN))
    return where(nearest <= load(maze.sight[game.player]), nearest, _UNSEEN)


@inlined
def _flee(maze: Record, game: Record, ghost_distance: Lanes) -> int:
    room = where(ghost_distance < _UNSEEN, ghost_distance - 1, maximum(maze.width, maze.height))
    weights = where(load(maze.sight[game.player]) > 0, room, 0)
    if bits(weights):
        return weighted_direction(game.player_random, weights)
    return any_direction(game.player_random, maze.exits[game.player])
