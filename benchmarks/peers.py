"""Other Pac-Man simulators, each given its best case."""

import time
from collections.abc import Callable
from typing import Any

Work = Callable[[], int]
"""Plays for a moment, and returns its steps."""

_SCANNED_STEPS = 50


def rate(work: Work, seconds: float = 0.5) -> float:
    """Steps per second."""
    steps, started = 0, time.perf_counter()
    while (elapsed := time.perf_counter() - started) < seconds:
        steps += work()
    return steps / elapsed


def fastest_batch(work_for: Callable[[int], Work]) -> tuple[int, Work]:
    works = {batch: work_for(batch) for batch in (16, 64, 256, 1024, 4096)}
    timings = [(rate(work, 0.3), batch) for _ in range(4) for batch, work in works.items()]
    _, batch = max(timings)
    return batch, works[batch]


def jumanji(batch: int) -> Work:
    """jit, vmap and scan over random actions, with no resets to pay for."""
    import jax
    from jumanji.environments import PacMan

    env, key = PacMan(), jax.random.PRNGKey(0)

    @jax.jit  # type: ignore[untyped-decorator]
    def rollout(states: Any, actions: Any) -> Any:
        def step(states: Any, action: Any) -> Any:
            states, timestep = jax.vmap(env.step)(states, action)
            return states, timestep.reward

        return jax.lax.scan(step, states, actions)

    states, _ = jax.jit(jax.vmap(env.reset))(jax.random.split(key, batch))
    actions = jax.random.randint(key, (_SCANNED_STEPS, batch), 0, 4)

    def work() -> int:
        jax.block_until_ready(rollout(states, actions))
        return batch * _SCANNED_STEPS

    return work


def ale() -> Work:
    """Emulated frames of Ms. Pac-Man, without reading the screen."""
    from ale_py import ALEInterface, LoggerMode, roms

    ALEInterface.setLoggerMode(LoggerMode.Error)
    console = ALEInterface()
    console.loadROM(roms.get_rom_path("ms_pacman"))
    actions = console.getMinimalActionSet() * 50

    def work() -> int:
        for action in actions:
            console.act(action)
        if console.game_over():
            console.reset_game()
        return len(actions)

    return work
