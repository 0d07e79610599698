"""Paint Arena as a live game, for the play page and playtests."""

import weakref
from collections import deque
from dataclasses import replace
from pathlib import Path
from random import Random

from .._core.errors import SparringError
from .._core.fields import Field, JsonObject
from .._live.protocol import Choice, GameKind, LogRow
from ..journal import Journal
from .adaptive import TARGETS, AdaptiveTactics
from .bots import HABITS, Bot
from .controls import read_controls
from .debrief import Debrief
from .insight import Insight
from .kinds import ENEMIES, LEARNERS, make_tactics
from .lessons import Subject
from .level import Level
from .painter import painter
from .pieces import TICKS_PER_SECOND, Controls, Weapon, ticks
from .profile import STRANGER, Profile
from .snapshots import Camera, scene_of
from .world import World

MAX_SECONDS = 3600

_SETTINGS = (
    "level",
    "enemies",
    "learner",
    "rulebook",
    "balance",
    "difficulty",
    "seconds",
    "player",
    "memory",
    "journal",
)
_LOG_EVERY = ticks(0.5)
_LOG_ROWS_KEPT = 10 * MAX_SECONDS  # a whole match, if nobody reads them sooner
_CLICK_KEPT = ticks(0.25)
_LONGEST_PLACE = 100


class LiveArena:
    """See `LiveGame`. A round is a match."""

    tick_seconds = 1 / TICKS_PER_SECOND

    def __init__(self, settings: Field, seed: int, folder: Path) -> None:
        settings.only(_SETTINGS)
        self._random = Random(seed)
        level = settings.get("level", "main").text()
        self._level = Level.load(level, folder)
        self._length = ticks(_from_menu(settings.get("seconds", 300)).number(1, MAX_SECONDS))
        enemies = settings.get("enemies", "learning").choice("enemies", ENEMIES)
        learner = settings.get("learner", "dynamic").choice("learner", LEARNERS)
        self._learner = "tactician" if enemies == "adaptive" else learner
        rulebook = folder / settings["rulebook"].text() if "rulebook" in settings else None
        balance = _from_menu(settings.get("balance", None))
        target = None if balance.value is None else balance.number(0.05, 0.95)
        difficulty = settings["difficulty"].text() if "difficulty" in settings else None
        player = settings.get("player", "human").choice("player", ["human", *HABITS])
        known = "memory" in settings and (enemies, player) == ("adaptive", "human")
        profile = Profile.read(settings["memory"]) if known else STRANGER
        try:
            self._tactics = make_tactics(
                enemies, learner, rulebook, target, self._next_seed(), difficulty, profile
            )
        except SparringError as error:
            raise settings.error(str(error)) from None
        self._bot = None if player == "human" else Bot(player, Random(self._next_seed()))
        self._who = Subject(None if player == "human" else HABITS[player].label)
        self._learns, self._balance = enemies in ("learning", "adaptive"), target
        self._told: list[JsonObject] | None = None
        if isinstance(self._tactics, AdaptiveTactics):
            self._tactics.place = None if level == "main" else Path(level).name[:_LONGEST_PLACE]
        self._file = folder / settings["journal"].text() if "journal" in settings else None
        self._insight: Insight | None = None
        self.start()

    def start(self) -> JsonObject:
        self._world = World(self._level, Random(self._next_seed()))
        self._tactics.begin(self._world)
        if self._bot:
            self._bot.begin(self._world)
        learner = self._learner if self._learns else None
        self._debrief = Debrief(self._world, self._tactics, learner, self._balance, self._who)
        self._camera = Camera(self._world)
        self._held = Controls()
        self._clicked: Weapon | None = None
        self._tapped_shield = False
        self._log: deque[LogRow] = deque(maxlen=_LOG_ROWS_KEPT)
        self._life_began = 0
        return scene_of(self._world, self._length)

    def control(self, controls: Field) -> None:
        held = read_controls(controls)
        # A click can begin and end between two ticks, and must still count.
        if held.fire and held.fire is not self._held.fire:
            self._clicked = held.fire
        self._held = held
        self._tapped_shield |= held.shield

    def step(self) -> None:
        world = self._world
        if world.tick >= self._length:
            return
        if self._file:
            self._listen()
        was_standing = world.player.standing
        world.step(self._bot.controls() if self._bot else self._take_controls())
        self._tactics.step()
        self._debrief.step()
        self._log_turn(was_standing)

    def snapshot(self) -> JsonObject:
        return self._camera.snapshot()

    def events(self) -> list[JsonObject]:
        events, self._world.events = self._world.events, []
        return events

    def result(self) -> JsonObject | None:
        world = self._world
        if world.tick < self._length:
            return None
        totals = {**world.totals, "damage_dealt": world.received, "damage_taken": world.dealt}
        return {
            "headline": f"Time! {self._who.bot or 'You'} scored {totals['score']:,}",
            "detail": f"Kills: {totals['kills']}. Deaths: {totals['deaths']}.",
            "totals": totals,
        }

    def play_log(self) -> list[LogRow]:
        """A game is one life of the player, and a step is a second of it."""
        rows = list(self._log)
        self._log.clear()
        return rows

    def insight(self) -> JsonObject:
        insight = self._listen()
        over = self._world.tick >= self._length
        if over:
            insight.catch_up()
            self._told = self._debrief.sections()
        workings = insight.workings(self._world)
        if isinstance(self._tactics, AdaptiveTactics):
            seconds = self._length / TICKS_PER_SECOND
            workings["fitting"] = insight.fitting(self._tactics, seconds, remembers=not self._bot)
        return {
            "totals": dict(self._world.totals),
            "bot": self._who.bot,
            "learns": self._learns,
            "over": over,
            # A bot's next match begins at once, so its debrief stays up to be read.
            "debrief": self._told if over or self._bot else None,
            **workings,
        }

    def memory(self) -> JsonObject | None:
        if isinstance(self._tactics, AdaptiveTactics) and not self._bot:
            return Profile(self._tactics.dial.memory(), self._tactics.squad.memory()).to_dict()
        return None

    def _listen(self) -> Insight:
        """The journal begins when it is first needed, so a match with no panel pays nothing."""
        if self._insight is None:
            self._insight = Insight(self._tactics.squad, self._learner, self._who)
            if self._tactics.squad:
                journal = Journal(self._insight.hear, *([self._file] if self._file else []))
                self._tactics.watch(journal)
                weakref.finalize(self, journal.close)  # nothing tells a game that it is over
        return self._insight

    def _next_seed(self) -> int:
        return self._random.getrandbits(64)

    def _take_controls(self) -> Controls:
        controls = self._held
        if self._clicked or self._tapped_shield:
            fire, shield = controls.fire or self._clicked, controls.shield or self._tapped_shield
            controls = replace(controls, fire=fire, shield=shield)
            self._tapped_shield = False
            # A click just before the weapon is loaded is kept for it, not swallowed.
            wait = self._world.player.loaded_at - self._world.tick
            if not 1 < wait <= _CLICK_KEPT:
                self._clicked = None
        return controls

    def _log_turn(self, was_standing: bool) -> None:
        world = self._world
        if not was_standing:
            self._life_began = world.tick
            return
        age = world.tick - self._life_began
        if not world.player.standing:
            self._log.append((round(age / TICKS_PER_SECOND, 2), "", None, None, True))
        elif (age - 1) % _LOG_EVERY == 0:
            step = (age - 1) / TICKS_PER_SECOND
            self._log.extend(
                (step, f"enemy {enemy.number}", round(enemy.x, 2), round(enemy.y, 2), False)
                for enemy in world.enemies
                if enemy.standing
            )


def _from_menu(setting: Field) -> Field:
    """The page's menus send numbers as text, and "off" for none."""
    if setting.value == "off":
        return Field(None, setting.place)
    try:
        return (
            Field(float(setting.value), setting.place)
            if isinstance(setting.value, str)
            else setting
        )
    except ValueError:
        return setting


def _from_options(options: dict[str, str]) -> dict[str, str]:
    if "journal" in options:
        Journal(options["journal"]).close()  # a wrong file is refused now, and not in a match
    return options


GAME = GameKind(
    name="arena",
    title="Paint Arena",
    needs_mouse=True,
    menu={
        "enemies": Choice(
            "Enemies",
            {
                "adaptive": "Adaptive",
                "learning": "Learning",
                "weighted": "Weighted",
                "reactive": "Reactive",
            },
        ),
        "difficulty": Choice("Difficulty", {name: name.capitalize() for name in TARGETS}),
        "learner": Choice(
            "Learner", {"dynamic": "Dynamic", "tactician": "Tactician", "softmax": "Softmax"}
        ),
        "balance": Choice("Difficulty", {"0.4": "Gentle", "0.5": "Even", "off": "Tough"}),
        "level": Choice("Level", {"main": "Main", "practice": "Practice"}),
        "seconds": Choice("Match", {"300": "5 minutes", "120": "2 minutes", "30": "30 seconds"}),
        "player": Choice(
            "Player", {"human": "You", **{name: habit.label for name, habit in HABITS.items()}}
        ),
    },
    create=LiveArena,
    paint=painter,
    from_options=_from_options,
)
