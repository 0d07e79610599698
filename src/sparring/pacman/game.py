"""One game, stepped from Python by a person, a user's function or an agent."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from .._core.errors import SparringError, unknown_name
from .kernels import drivers
from .kernels.records import GAME, STAY, Moves, Record, new_record
from .names import import_callable
from .players import Player, scripted_player
from .seeds import derive_seed
from .stages import DIRECTIONS, Cell, Stage

_MOVES: dict[str | None, int] = {name: move for move, name in enumerate((*DIRECTIONS, None))}
_NAMES = tuple(_MOVES)
_STANDING: Moves = (STAY, STAY, STAY, STAY)


def move_for(direction: object, place: str = "") -> int:
    if not (direction is None or (isinstance(direction, str) and direction in _MOVES)):
        raise unknown_name("direction", direction, DIRECTIONS, place)
    return _MOVES[direction]


PlayerFunction = Callable[["Game", np.random.Generator], str | None]
PlayerLike = str | Player | PlayerFunction


def load_player(player: PlayerLike) -> Player | PlayerFunction:
    if isinstance(player, Player) or callable(player):
        return player
    return import_callable(player) or scripted_player(player)


class Opposition(Protocol):
    """What a game needs from whatever steers its ghosts."""

    stand_in: Player
    """Who plays in unseen copies of the game: the scripted player, or `rb` for a person."""

    compiled: bool
    """Whether the kernels can steer the ghosts. If not, `record` holds only their pace."""
    watches: bool
    """Whether the player's habits are to be counted."""

    @property
    def record(self) -> Record:
        """The team as the kernels read it."""

    @property
    def steps_unobserved(self) -> int:
        """How many steps may be played before `observe` is due."""

    def begin_game(self) -> None:
        """Called before each game, and before `record` is read."""

    def moves(self, game: "Game") -> Moves: ...

    def observe(self, game: "Game", steps: int) -> None:
        """Called after `steps` more steps of `game`, which may now be over."""


class Game:
    """Made by `Session.new_game`. Positions are (x, y), with y growing downward."""

    def __init__(self, stage: Stage, ghosts: Opposition, seed: int, number: int) -> None:
        self.stage = stage
        self.replacements: list[tuple[int, int]] = []
        """(step, ghost) for each time that on-line evolution replaced a ghost in this game."""
        self._ghosts = ghosts
        self._seed, self._number = seed, number
        self._state = new_record(GAME)
        self._streams: dict[str, np.random.Generator] = {}
        self._abandoned = False
        ghosts.begin_game()
        self._state["watched"] = ghosts.watches
        drivers.start_game(stage._maze, self._state, ghosts.record, derive_seed(seed), number)

    @property
    def player(self) -> Cell:
        """The player's cell."""
        return self.stage._cells[int(self._state["player"])]

    @property
    def ghosts(self) -> tuple[Cell, ...]:
        """The four ghosts' cells."""
        cells = self.stage._cells
        return tuple(cells[cell] for cell in self._state["ghosts"].tolist())

    @property
    def pellets(self) -> set[Cell]:
        """The cells that still hold a pellet."""
        cells = self.stage._cells
        uneaten = np.flatnonzero(self._state["eaten"][: len(cells)] == 0)
        return {cells[cell] for cell in uneaten.tolist()}

    @property
    def steps(self) -> int:
        """How many steps have been played. The player has a turn in each."""
        return int(self._state["steps"])

    @property
    def killed(self) -> bool:
        """Whether a ghost has caught the player."""
        return bool(self._state["killed"])

    @property
    def won(self) -> bool:
        """Whether the last pellet is eaten. A game that reaches t_max is over but not won."""
        return not self._state["pellets"]

    @property
    def over(self) -> bool:
        """Whether the player is killed, has won, or has lasted t_max steps."""
        return bool(self._state["over"])

    @property
    def pace(self) -> float:
        """The share of steps on which the ghosts move."""
        return float(self._state["pace"])

    @property
    def ghosts_move_next(self) -> bool:
        """Whether the ghosts have a turn in the coming step."""
        return drivers.is_ghost_turn(self._state)

    def open_directions(self, cell: Cell | None = None) -> list[str]:
        """The ways out of `cell`, by default the player's."""
        x, y = self.player if cell is None else cell
        return [way for way, (dx, dy) in DIRECTIONS.items() if (x + dx, y + dy) in self.stage.floor]

    def step(self, direction: str | None) -> None:
        """Plays a step. `direction` is "up", "down", "left" or "right". None, or a wall, stays.

        Both sides choose from the position as the step begins. Sharing a cell with a ghost kills
        the player, and so does swapping cells with one. Ghosts may turn back and share cells.
        """
        move = move_for(direction)
        self._check_running()
        moves = self._ghosts.moves(self) if self.ghosts_move_next else _STANDING
        drivers.apply_moves(self.stage._maze, self._state, move, moves)
        self._ghosts.observe(self, 1)

    def suggest(self, player: PlayerLike = "rb") -> str | None:
        """The direction that `player` takes here. It draws on the player's random stream."""
        chooser = load_player(player)
        if isinstance(chooser, Player):
            self._ghosts.stand_in = chooser
            return _NAMES[drivers.decide_player(self.stage._maze, self._state, chooser._record)]
        if not self.steps:
            reset_function(chooser)
        direction = chooser(self, self._stream("player"))
        return _NAMES[move_for(direction, f"The player {function_name(chooser)}")]

    def play(self, player: PlayerLike = "rb") -> None:
        """Lets `player` play to the end."""
        chooser: Player | PlayerFunction = load_player(player)
        team = self._ghosts.record
        while not self.over:
            if isinstance(chooser, Player) and self._ghosts.compiled:
                self._check_running()
                self._ghosts.stand_in = chooser
                limit = self._ghosts.steps_unobserved
                maze = self.stage._maze
                played = drivers.play_steps(maze, self._state, team, chooser._record, limit)
                self._ghosts.observe(self, played)
            else:
                self.step(self.suggest(chooser))

    def _check_running(self) -> None:
        if self._abandoned or self.over:
            raise SparringError("This game has ended. Call session.new_game() for the next.")

    def _stream(self, side: str) -> np.random.Generator:
        if side not in self._streams:
            self._streams[side] = np.random.default_rng(derive_seed(self._seed, side, self._number))
        return self._streams[side]

    def _outcome(self) -> tuple[int, bool, float, int, int]:
        """The game so far, in the order of the fields of `Episodes`."""
        return self.steps, self.killed, *drivers.visit_summary(self.stage._maze, self._state)


def reset_function(function: object) -> None:
    """Tells a user's player or ghosts that a game begins, if it has a `reset`."""
    reset = getattr(function, "reset", None)
    if callable(reset):
        reset()


def function_name(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))
