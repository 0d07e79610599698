"""Matches without a screen, between a scripted player and any enemies."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from time import perf_counter

from .._core.errors import SparringError, require_integer, require_number, shown
from .._core.fields import JsonObject
from .._core.files import PathLike
from ..journal import Journal
from ..rules import Squad
from .bots import Bot
from .kinds import Tactics, make_tactics
from .level import Level
from .pieces import TICKS_PER_SECOND, ticks
from .states import ROUTINES
from .world import World

MAX_MINUTES = 600
MAX_MATCHES = 100_000


@dataclass
class Simulation:
    """What a run of matches came to. Damage is dealt by the enemies, and received by them."""

    matches: list[dict[str, int]] = field(default_factory=list)
    """For each match: dealt, received, and the player's score, kills, deaths, shields and shots."""
    states: Counter[str] = field(default_factory=Counter)
    """Seconds that enemies spent in each state."""
    squad: Squad | None = None
    """As it stood after the last match. Reactive enemies have none."""
    seconds: float = 0.0
    """The time that the matches took to compute."""

    @property
    def dealt(self) -> int:
        """The damage that the enemies dealt, over all matches."""
        return sum(match["dealt"] for match in self.matches)

    @property
    def received(self) -> int:
        """The damage that the enemies received, over all matches."""
        return sum(match["received"] for match in self.matches)

    @property
    def ratio(self) -> float | None:
        """`dealt` over `received`, or None if they received none."""
        return self.dealt / self.received if self.received else None

    @property
    def share(self) -> float | None:
        """The enemies' share of all damage."""
        return self.dealt / (self.dealt + self.received) if self.dealt or self.received else None

    def to_dict(self) -> JsonObject:
        """The totals, each match and the squad's weights, as plain JSON data."""
        totals = ("dealt", "received", "ratio", "share", "seconds")
        weights: JsonObject = {}
        if self.squad:
            for state, event in self.squad.rulebook.families:
                weights.setdefault(state, {})[event] = self.squad.weights(state, event)
        return {
            **{name: getattr(self, name) for name in totals},
            "states": {state: self.states[state] for state in ROUTINES},
            "weights": weights,
            "matches": self.matches,
        }


def simulate(
    *,
    enemies: str = "learning",
    player: str = "rusher",
    matches: int = 1,
    minutes: float = 5,
    seed: int = 0,
    level: Level | PathLike = "main",
    learner: str = "dynamic",
    rulebook: PathLike | None = None,
    balance: float | None = None,
    difficulty: str | None = None,
    forget: bool = False,
    journal: Journal | None = None,
    on_match: Callable[[Simulation], None] | None = None,
) -> Simulation:
    """Plays matches in turn between a scripted player and enemies, without a screen.

    Args:
        enemies: "reactive", "weighted", "learning" or "adaptive".
        player: "rusher" charges with the short weapon. "sniper" keeps its distance with the long
            one. "camper" holds a corner. "novice" is slow and aims badly. "dodger" aims well, and
            alone steps out of the way of shots.
        matches: How many to play, up to 100,000.
        minutes: The length of each, in game minutes, up to 600.
        seed: The same seed gives the same matches.
        level: A `Level`, or what `Level.load` takes.
        learner: For learning enemies: "dynamic", "softmax" or "tactician".
        rulebook: A rulebook file to use in place of the arena's own.
        balance: For the dynamic learner: the share of all damage above which enemies hold back.
        difficulty: For adaptive enemies: "gentle", "even" (the default) or "tough". They aim to
            deal 35%, 50% or 65% of all damage.
        forget: Whether enemies begin each match afresh. Otherwise they keep what they learn.
        journal: A `Journal` to tell what the enemies do. A round is 20 s, or for adaptive enemies
            a wave. It is left open.
        on_match: Is given the results so far after every match.
    """
    count = require_integer("matches", matches, 1, MAX_MATCHES)
    length = ticks(60 * require_number("minutes", minutes, 0.01, MAX_MINUTES))
    arena = level if isinstance(level, Level) else Level.load(level)
    seeds = Random(require_integer("seed", seed))
    if journal is not None and not isinstance(journal, Journal):
        raise SparringError(f"{shown(journal)} is not a journal. Pass Journal(path), or None.")
    if journal and enemies == "reactive":
        raise SparringError("Reactive enemies make no decisions for a journal. Remove it.")
    result, tactics = Simulation(), None
    for _ in range(count):
        world_seed, bot_seed, squad_seed = (seeds.getrandbits(64) for _ in range(3))
        if tactics is None or forget:
            tactics = make_tactics(enemies, learner, rulebook, balance, squad_seed, difficulty)
        world, bot = World(arena, Random(world_seed)), Bot(player, Random(bot_seed))
        began = perf_counter()
        tactics.begin(world)
        if journal and tactics.squad and tactics.squad is not result.squad:
            tactics.watch(journal)
        result.states += _play(world, tactics, bot, length)
        result.seconds += perf_counter() - began
        result.matches.append({"dealt": world.dealt, "received": world.received, **world.totals})
        result.squad = tactics.squad
        if on_match:
            on_match(result)
    return result


def _play(world: World, tactics: Tactics, bot: Bot, length: int) -> Counter[str]:
    """One match. Returns the enemies' states, counted once a second."""
    bot.begin(world)
    states: Counter[str] = Counter()
    while world.tick < length:
        world.step(bot.controls())
        tactics.step()
        if world.tick % TICKS_PER_SECOND == 0:
            states.update(enemy.state for enemy in world.enemies if enemy.standing)
            world.events.clear()
    return states
