"""The rules of a match: moving, shooting, hits, pick-ups and respawns. It knows no tactics.

Each event has a `type`, a `time` in seconds, and the number of the `body` that it happened to:

    the player did     long_shot, short_shot, shield, soap, bubble, respawn
    the player gained  hit (damage), kill, score (points, score)
    the player lost    hurt (damage, by), death (by)
    a bubble stopped   blocked
    an enemy did       enemy_shot (weapon), enemy_shield, call_help, assist (caller), enemy_respawn,
                       enemy_leaves
"""

from collections import deque
from math import cos, hypot, sin
from random import Random
from typing import NamedTuple

from .._core.fields import JsonObject
from .level import Level
from .pieces import (
    HITS,
    TICKS_PER_SECOND,
    Body,
    Controls,
    Enemy,
    Pickup,
    Player,
    Shot,
    Strength,
    Weapon,
    ticks,
)

PLAYER_SPEED = 6.0
BODY_RADIUS = 0.55
SPLATS_KEPT = 48

_WALL_RADIUS = 0.42  # slimmer than the body, so that a gap of one yard is easy to enter
_GRIP = 0.5  # the share of a change of velocity made in one tick
_PICKUP_RADIUS = 1.0
_PICKUP_DELAY = {"soap": ticks(8), "bubble": ticks(18)}
_PLAYER_RESPAWN = ticks(1.5)
_ENEMY_RESPAWN = ticks(2.5)
_SPAWN_SHIELD = ticks(2)
_PLAYER_SHIELD = ticks(4)
_ENEMY_SHIELD = ticks(3)
_SHIELD_REGAINED = ticks(10)
_FIRST_HEAL = ticks(12)
_NEXT_HEAL = ticks(8)
_SIGHT = 13.0
_LOOK_EVERY = 4
_POINTS_PER_HIT = 10
_POINTS_PER_KILL = 100
_LONGEST_STREAK = 5


class Hit(NamedTuple):
    attacker: Body
    victim: Body
    damage: int


class Splat(NamedTuple):
    """Paint on the floor. Its size is the damage of the shot, or 3 where a body fell."""

    x: float
    y: float
    owner: int
    size: int


class World:
    def __init__(self, level: Level, random: Random) -> None:
        self.level = level
        self.random = random
        self.tick = 0
        self.player = Player(0)
        self.player.place(level.start)
        self.enemies = [Enemy(number + 1) for number in range(level.enemies)]
        for index, enemy in enumerate(self.enemies):
            enemy.node = level.spawn_points[index % len(level.spawn_points)]
            enemy.place(enemy.node)
            enemy.face(self.player.x, self.player.y)
        self.shots: list[Shot] = []
        self.pickups = [Pickup(kind, x + 0.5, y + 0.5) for kind, (x, y) in level.pickups]
        self.splats: deque[Splat] = deque(maxlen=SPLATS_KEPT)
        self.splat_count = 0
        self.hits: list[Hit] = []
        """Since the enemies' tactics last took them."""
        self.events: list[JsonObject] = []
        self.leniency = 0.0
        """From 0 to 1: how much longer enemies pause after an attack."""
        self.strength = Strength()
        self.worth = 1.0
        """Multiplies the points that the player scores."""
        self.hunting = False
        """Whether patrols make for the player, and do not wander."""
        self.rest_until = 0
        """The tick at which a rest between waves ends."""
        self.streak = 0
        self.totals = dict.fromkeys(
            ("score", "kills", "deaths", "shields", "long_shots", "short_shots"), 0
        )
        self.dealt = self.received = 0
        """Damage by the enemies, and to them."""

    def step(self, controls: Controls) -> None:
        self.tick += 1
        if self.player.standing:
            self._move_player(controls)
            self._use_hands(controls)
            self._take_pickups()
        elif self.tick >= self.player.respawn_at:
            self._respawn_player()
        for enemy in self.enemies:
            if not enemy.standing:
                if self.tick >= enemy.respawn_at:
                    self._respawn_enemy(enemy)
            elif (self.tick + enemy.number) % _LOOK_EVERY == 0:
                self._look_and_heal(enemy)
        if self.shots:
            self.shots = [shot for shot in self.shots if self._fly(shot)]

    def fire(self, body: Body, weapon: Weapon, angle: float) -> None:
        dx, dy = cos(angle), sin(angle)
        reach = self.level.walls.reach(body.x, body.y, dx, dy, weapon.reach)
        self.shots.append(Shot(body, weapon, body.x, body.y, angle, dx, dy, reach))
        if body is self.player:
            self.totals[f"{weapon.name}_shots"] += 1
            self.log(f"{weapon.name}_shot", body)
        else:
            self.log("enemy_shot", body, weapon=weapon.name)

    def strike(self, attacker: Body, victim: Body, damage: int) -> None:
        if self.tick < victim.shielded_until:
            self.log("blocked", victim)
            return
        damage = min(damage, HITS - victim.paint)
        victim.paint += damage
        self.hits.append(Hit(attacker, victim, damage))
        if isinstance(victim, Enemy):
            victim.heals_at = self.tick + _FIRST_HEAL
            self.received += damage
            self.log("hit", victim, damage=damage)
            self._score(victim, _POINTS_PER_HIT * damage)
        else:
            self.dealt += damage
            self.log("hurt", victim, damage=damage, by=attacker.number)
        if victim.paint == HITS:
            self._knock_out(victim, attacker)

    def raise_shield(self, enemy: Enemy) -> None:
        enemy.shielded_until = self.tick + _ENEMY_SHIELD
        enemy.shield_ready_at = self.tick + _SHIELD_REGAINED
        self.log("enemy_shield", enemy)

    def log(self, kind: str, body: Body, **details: object) -> None:
        time = round(self.tick / TICKS_PER_SECOND, 2)
        self.events.append({"type": kind, "time": time, "body": body.number, **details})

    def _move_player(self, controls: Controls) -> None:
        player, stride = self.player, PLAYER_SPEED / TICKS_PER_SECOND
        x = player.x + player.velocity_x + (controls.move_x * stride - player.velocity_x) * _GRIP
        y = player.y + player.velocity_y + (controls.move_y * stride - player.velocity_y) * _GRIP
        x, y = self.level.walls.slide(x, y, _WALL_RADIUS)
        player.velocity_x, player.velocity_y = x - player.x, y - player.y
        player.x, player.y = x, y

    def _use_hands(self, controls: Controls) -> None:
        player = self.player
        if controls.aim:
            player.face(*controls.aim)
        if controls.fire and self.tick >= player.loaded_at:
            player.loaded_at = self.tick + controls.fire.reload
            self.fire(player, controls.fire, player.aim)
        if controls.shield and player.has_bubble and self.tick >= player.shielded_until:
            player.has_bubble = False
            player.shielded_until = self.tick + _PLAYER_SHIELD
            self.totals["shields"] += 1
            self.log("shield", player)

    def _take_pickups(self) -> None:
        player = self.player
        for pickup in self.pickups:
            near = hypot(pickup.x - player.x, pickup.y - player.y) < _PICKUP_RADIUS
            if not near or self.tick < pickup.back_at:
                continue
            if pickup.kind == "soap" and player.paint:
                player.paint = 0
            elif pickup.kind == "bubble" and not player.has_bubble:
                player.has_bubble = True
            else:
                continue  # left where it is, for when it is of use
            pickup.back_at = self.tick + _PICKUP_DELAY[pickup.kind]
            self.log(pickup.kind, player)

    def _look_and_heal(self, enemy: Enemy) -> None:
        player = self.player
        enemy.sees_player = (
            player.standing
            and enemy.distance_to(player) <= _SIGHT
            and self.level.walls.in_sight(enemy.x, enemy.y, player.x, player.y)
        )
        if enemy.paint and self.tick >= enemy.heals_at:
            enemy.paint -= 1
            enemy.heals_at = self.tick + _NEXT_HEAL

    def _fly(self, shot: Shot) -> bool:
        """Moves a shot on, and says whether it is still in the air."""
        weapon = shot.weapon
        stride = min(weapon.speed / TICKS_PER_SECOND, shot.yards_left)
        shot.x = x = shot.x + shot.dx * stride
        shot.y = y = shot.y + shot.dy * stride
        shot.yards_left -= stride
        targets = self.enemies if shot.owner is self.player else (self.player,)
        for body in targets:
            if body.standing and hypot(body.x - x, body.y - y) < BODY_RADIUS + weapon.radius:
                self.strike(shot.owner, body, weapon.damage)
                break
        else:
            if shot.yards_left > 0:
                return True
        self._splat(Splat(x, y, shot.owner.number, weapon.damage))
        return False

    def _splat(self, splat: Splat) -> None:
        self.splats.append(splat)
        self.splat_count += 1

    def _score(self, victim: Body, points: int) -> None:
        points = round(points * self.worth)
        self.totals["score"] += points
        self.log("score", victim, points=points, score=self.totals["score"])

    def _knock_out(self, victim: Body, attacker: Body) -> None:
        victim.standing = False
        self._splat(Splat(victim.x, victim.y, attacker.number, 3))
        if isinstance(victim, Enemy):
            victim.respawn_at = self.tick + _ENEMY_RESPAWN
            victim.sees_player = False
            self.streak = min(self.streak + 1, _LONGEST_STREAK)
            self.totals["kills"] += 1
            self.log("kill", victim)
            self._score(victim, _POINTS_PER_KILL * self.streak)
        else:
            victim.respawn_at = self.tick + _PLAYER_RESPAWN
            for enemy in self.enemies:
                enemy.sees_player = False
            self.streak = 0
            self.totals["deaths"] += 1
            self.log("death", victim, by=attacker.number)

    def _respawn_player(self) -> None:
        player = self.player
        player.place(self.level.start)
        player.standing, player.paint = True, 0
        player.velocity_x = player.velocity_y = 0.0
        player.shielded_until = self.tick + _SPAWN_SHIELD
        self.log("respawn", player)

    def _respawn_enemy(self, enemy: Enemy) -> None:
        """At any spawn point but the one nearest to the player."""
        x, y = self.player.cell()
        points = sorted(self.level.spawn_points, key=lambda cell: hypot(cell[0] - x, cell[1] - y))
        enemy.node, enemy.route = self.random.choice(points[1:] or points), []
        enemy.place(enemy.node)
        enemy.standing, enemy.pose = True, "walk"
        if enemy.paint == HITS:
            enemy.paint = 0
        else:  # it only left for a rest, which must not undo the player's work
            enemy.heals_at = self.tick + _FIRST_HEAL
        self.log("enemy_respawn", enemy)
