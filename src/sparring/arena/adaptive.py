"""Enemies that fit the player: a tactician picks moves, a dial sets strength and a pacer waves.

So that lazy play does not pay, patrols make for a player who hides, enemies back off from a bubble,
the dial ignores hits on a player who is not firing, and points grow with the dial's level.

Leaving a match early is not counted as a failure, since the dial has judged it spell by spell.
"""

from math import ceil, hypot, inf
from typing import NamedTuple

from .._core.fields import JsonObject
from ..difficulty import Dial, Pacer
from ..journal import Journal
from ..rules import Squad
from .moves import RUN, Routine, give_room, head_for, walk
from .navigation import Cell
from .pieces import TICKS_PER_SECOND, Enemy, Strength, ticks
from .tactics import RulebookTactics
from .world import World

TARGETS = {"even": 0.5, "gentle": 0.35, "tough": 0.65}
"""The enemies' share of all damage."""
KNOBS = {
    "spread": (0.3, 0.0),
    "warning": (2.0, 0.5),
    "tempo": (0.1, 2.0),
    "volley": (1.0, 6.0),
    "gap": (0.45, 0.07),
    "speed": (0.55, 1.7),
    "shot_speed": (0.75, 1.8),
}
"""The easiest and the hardest of each field of `Strength`."""
REST = 8.0

_SPELL = 2  # points of damage: spells of equal damage make the mean strain the overall share
_WARY = 8.0  # yards
_IDLE = ticks(5)
_STRESS_OF_HURT, _STRESS_OF_HIT = 0.075, 0.06  # for each point of damage
_STRESS_OF_NEARNESS, _NEAR = 0.015, 6.0  # for each second, within so many yards


class Spell(NamedTuple):
    """What the dial was told at `tick`: damage by the enemies and to them. Then it gave `level`."""

    tick: int
    dealt: int
    received: int
    level: float


def new_dial(difficulty: str, memory: JsonObject | None) -> Dial:
    return Dial(TARGETS[difficulty], knobs=KNOBS, start=0.4, max_step=0.08, memory=memory)


class AdaptiveTactics(RulebookTactics):
    """The squad and the dial last from match to match. Each match has its own pacer."""

    _round_ticks = inf  # a round is a wave

    def __init__(self, squad: Squad, dial: Dial) -> None:
        super().__init__(squad)
        self.dial = dial
        self.place: str | None = None
        """Names a level that may be harder or easier than the main one."""

    def watch(self, journal: Journal) -> None:
        """Call it once the first match has begun."""
        super().watch(journal)
        journal.watch(self.dial, "Strength")
        journal.watch(self.pacer, "Waves")

    def begin(self, world: World) -> None:
        self.pacer = Pacer(
            ramp=10,
            build_up=(25, 60),
            fade=5,
            relax=(REST, REST),
            linger=5,
            cooling=4,
            seed=world.random.getrandbits(64),
        )
        if self._journal:
            self._journal.watch(self.pacer, "Waves")
        self._resting = False
        self._wary: set[Enemy] = set()
        self._world = world
        world.hunting = True
        self._begin_spell()
        self.first_level = self.level
        self.spells: list[Spell] = []
        self.unanswered = 0
        """Damage to a player who was not fighting back."""
        super().begin(world)

    def step(self) -> None:
        self._judge_spell()
        self._feel_stress()
        self.pacer.advance(1 / TICKS_PER_SECOND)
        if self._resting != (self.pacer.phase == "relax"):
            self._resting = not self._resting
            if self._resting:
                self._begin_rest()
            else:
                self._rejoin()
        self._hold_back_reserves()
        if self._resting:
            self._withdraw()
        else:
            super().step()

    def _act(self, enemy: Enemy) -> None:
        """Crowding a bubble, or the start, would make dying the best way to get free hits."""
        world, player = self._world, self._world.player
        x, y = spot = player.cell() if player.standing else world.level.start
        untouchable = not player.standing or world.tick < player.shielded_until
        if not untouchable:
            if enemy in self._wary:
                self._wary.remove(enemy)
                self._enter_state(enemy)  # afresh, so that an attack has its whole warning
            super()._act(enemy)
        elif enemy in self._wary or hypot(enemy.x - x, enemy.y - y) < _WARY:
            if enemy not in self._wary:
                self._wary.add(enemy)
                enemy.route = []
            enemy.pose = "walk"
            give_room(enemy, world, spot, _WARY)
        else:
            super()._act(enemy)

    def _begin_spell(self) -> None:
        setting = self.dial.pick(self.place)
        self.level = setting.level
        self._world.strength = Strength(**setting.knobs)
        # Weak enemies are quicker to put out, so at equal points it would pay to play badly.
        self._world.worth = round(1 + 3 * self.level**2, 1)
        self._dealt = self._received = 0

    def _judge_spell(self) -> None:
        world = self._world
        # Being hit without fighting back shows nothing of skill, and must not buy weaker enemies.
        fighting = 0 < world.player.loaded_at > world.tick - _IDLE
        for _, victim, damage in world.hits:
            if victim is not world.player:
                self._received += damage
            elif fighting:
                self._dealt += damage
            else:
                self.unanswered += damage
        dealt, received = self._dealt, self._received
        if dealt + received >= _SPELL:
            self.dial.report(dealt / (dealt + received))
            self._begin_spell()
            self.spells.append(Spell(world.tick, dealt, received, self.level))

    def _feel_stress(self) -> None:
        world = self._world
        for _, victim, damage in world.hits:
            if victim is world.player:
                self.pacer.stress(_STRESS_OF_HURT * damage)
            elif not self._resting:
                self.pacer.stress(_STRESS_OF_HIT * damage)
        if world.tick % TICKS_PER_SECOND == 0 and not self._resting:
            near = [
                e for e in world.enemies if e.sees_player and e.distance_to(world.player) < _NEAR
            ]
            self.pacer.stress(_STRESS_OF_NEARNESS * len(near))

    def _hold_back_reserves(self) -> None:
        """Enemies that are out come back only as far as the threat allows."""
        world = self._world
        room = ceil(self.pacer.threat * len(world.enemies))
        out = [enemy for enemy in world.enemies if not enemy.standing]
        room -= len(world.enemies) - len(out)
        for enemy in sorted(out, key=lambda enemy: enemy.respawn_at)[max(room, 0) :]:
            enemy.respawn_at = max(enemy.respawn_at, world.tick + 2)

    def _begin_rest(self) -> None:
        world = self._world
        world.rest_until = world.tick + ticks(REST)
        for pickup in world.pickups:
            pickup.back_at = 0
        self._report_hits()
        self.squad.settle()
        for agent in self.squad:
            agent.despawn()
        self._retreats = {enemy: _retreat(enemy, world) for enemy in world.enemies}

    def _rejoin(self) -> None:
        self._world.rest_until = 0
        super().begin(self._world)

    def _withdraw(self) -> None:
        """No move is being tried, so parting shots teach the squad nothing."""
        world = self._world
        world.hits.clear()
        for enemy, retreat in self._retreats.items():
            if enemy.standing:
                enemy.heals_at += 1
                next(retreat, None)


def _retreat(enemy: Enemy, world: World) -> Routine:
    """Runs for a spawn point, not by way of the player, and leaves the arena there."""
    player = world.player

    def safety(cell: Cell) -> float:
        x, y = cell
        return 0.5 * hypot(x - player.x, y - player.y) - hypot(x - enemy.x, y - enemy.y)

    enemy.state, enemy.pose = "hide", "flee"
    head_for(enemy, world, max(world.level.spawn_points, key=safety))
    while walk(enemy, world, RUN / min(world.strength.speed, 1)):
        yield
    enemy.standing = enemy.sees_player = False
    enemy.respawn_at = world.rest_until
    world.log("enemy_leaves", enemy)
