"""The paper's first technique: behaviour written straight into the code, with no rulebook."""

from .moves import Routine, chase, shoot, track, wander
from .pieces import LONG, TICKS_PER_SECOND, Enemy, ticks
from .world import BODY_RADIUS, World

_ATTACK_WITHIN = 10.0
_GIVE_UP_BEYOND = 20.0
_GIVE_UP_UNSEEN = ticks(3)
_CHARGE = 3.4 / TICKS_PER_SECOND
_CONTACT = 2 * BODY_RADIUS
_ATTACK_EVERY = ticks(1.1)
_WARNING = ticks(0.35)


class ReactiveTactics:
    squad = None

    def begin(self, world: World) -> None:
        self._world = world
        self._routines = {enemy: self._live(enemy) for enemy in world.enemies}

    def step(self) -> None:
        self._world.hits.clear()
        for enemy, routine in self._routines.items():
            if enemy.standing:
                next(routine)
            elif enemy.state != "patrol":
                enemy.state = "patrol"
                self._routines[enemy] = self._live(enemy)

    def _live(self, enemy: Enemy) -> Routine:
        world = self._world
        while True:
            enemy.state, enemy.pose, enemy.route = "patrol", "walk", []
            while not (enemy.sees_player and enemy.distance_to(world.player) <= _ATTACK_WITHIN):
                wander(enemy, world)
                yield
            enemy.state, enemy.route = "attack_long", []
            yield from self._attack(enemy)

    def _attack(self, enemy: Enemy) -> Routine:
        """Runs at the player, firing, until he is down, far away or long out of sight."""
        world, player = self._world, self._world.player
        unseen, next_attack = 0, _WARNING
        while True:
            distance = enemy.distance_to(player)
            unseen = 0 if enemy.sees_player else unseen + 1
            if distance > _CONTACT:
                chase(enemy, world, _CHARGE, look_ahead=not enemy.sees_player)
            if enemy.sees_player:
                track(enemy, world, LONG, lead=0)
                next_attack -= 1
            enemy.pose = "aim_long" if enemy.sees_player and next_attack <= _WARNING else "run"
            if next_attack == 0:
                next_attack = _ATTACK_EVERY
                if distance <= _CONTACT:
                    world.strike(enemy, player, 1)
                else:
                    shoot(enemy, world, LONG)
            yield
            if not player.standing or distance > _GIVE_UP_BEYOND or unseen > _GIVE_UP_UNSEEN:
                return
