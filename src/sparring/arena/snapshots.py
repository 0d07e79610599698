"""What the page and replays are told about a match. It never says which enemies are playing.

A five-minute replay holds 9,000 snapshots, so they are rows of whole numbers: lengths in
1/UNITS yard, angles in degrees and times in ticks. A pose or a weapon is an index into the scene's
list. Body 0 is the player, and the enemies count from 1.

    bodies   for each, [x, y, aim, damage, shield left, pose], or [] while it is out
    shots    for each, [x, y, angle, owner, weapon]
    pickups  for each in the scene, 1 if it is there
    tally    [score, kills, deaths, streak, bubble carried]
    floor    the count of splats, and the latest of them as text
    rest     only between waves: the time left
"""

from math import degrees, floor
from string import ascii_lowercase, digits

from .._core.fields import JsonObject
from .pieces import HITS, POSES, TICKS_PER_SECOND, WEAPONS, Body
from .world import SPLATS_KEPT, Splat, World

UNITS = 20
SPLAT_CHARACTERS = 5
SPLAT_SIZES = 3

_DIGITS = digits + ascii_lowercase
_POSE_NUMBERS = {pose: number for number, pose in enumerate(POSES)}
_WEAPON_NUMBERS = {name: number for number, name in enumerate(WEAPONS)}


def scene_of(world: World, length: int) -> JsonObject:
    return {
        "walls": world.level.rows(),
        "start": list(world.level.start),
        "spawn_points": [list(cell) for cell in world.level.spawn_points],
        "pickups": [{"kind": p.kind, "x": p.x, "y": p.y} for p in world.pickups],
        "weapons": [
            {"name": w.name, "reach": w.reach, "speed": w.speed, "radius": w.radius}
            for w in WEAPONS.values()
        ],
        "poses": list(POSES),
        "units": UNITS,
        "hits": HITS,
        "ticks_per_second": TICKS_PER_SECOND,
        "ticks": length,
    }


class Camera:
    """Takes snapshots of one match. It rounds with `floor`, which is far quicker than `round`."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._splat_count = 0
        self._splats = ""

    def snapshot(self) -> JsonObject:
        world, totals = self._world, self._world.totals
        if world.splat_count != self._splat_count:
            self._add_splats()
        rest = world.rest_until - world.tick
        return {
            **({"rest": rest} if rest > 0 else {}),
            "tick": world.tick,
            "bodies": [
                self._row(world.player, "walk"),
                *[self._row(enemy, enemy.pose) for enemy in world.enemies],
            ],
            "shots": [
                [
                    floor(shot.x * UNITS + 0.5),
                    floor(shot.y * UNITS + 0.5),
                    floor(degrees(shot.angle) + 0.5) % 360,
                    shot.owner.number,
                    _WEAPON_NUMBERS[shot.weapon.name],
                ]
                for shot in world.shots
            ],
            "pickups": [1 if world.tick >= pickup.back_at else 0 for pickup in world.pickups],
            "tally": [
                totals["score"],
                totals["kills"],
                totals["deaths"],
                world.streak,
                int(world.player.has_bubble),
            ],
            "floor": [self._splat_count, self._splats],
        }

    def _add_splats(self) -> None:
        world = self._world
        fresh = list(world.splats)[self._splat_count - world.splat_count :]
        text = self._splats + "".join(map(_splat_text, fresh))
        self._splat_count, self._splats = world.splat_count, text[-SPLATS_KEPT * SPLAT_CHARACTERS :]

    def _row(self, body: Body, pose: str) -> list[int]:
        if not body.standing:
            return []
        shield = body.shielded_until - self._world.tick
        return [
            floor(body.x * UNITS + 0.5),
            floor(body.y * UNITS + 0.5),
            floor(degrees(body.aim) + 0.5) % 360,
            body.paint,
            shield if shield > 0 else 0,
            _POSE_NUMBERS[pose],
        ]


def _splat_text(splat: Splat) -> str:
    """Five base-36 digits: two for x, two for y, and one for the owner and size."""
    x, y, owner, size = splat
    return _two_digits(x) + _two_digits(y) + _DIGITS[owner * SPLAT_SIZES + size - 1]


def _two_digits(yards: float) -> str:
    high, low = divmod(round(yards * UNITS), len(_DIGITS))
    return _DIGITS[high] + _DIGITS[low]
