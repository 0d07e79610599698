"""Steps per second of other Pac-Man simulators. Each is given its best case."""

import time
from collections.abc import Callable
from typing import Any

BATCH_SIZES = (64, 256, 1024, 4096)
_SCANNED_STEPS = 50


def best_rate(work: Callable[[], int], *, repeats: int = 5, seconds: float = 0.3) -> float:
    """Steps per second of `work`, which returns its steps: the best of several timings."""
    work()
    rates = []
    for _ in range(repeats):
        steps, started = 0, time.perf_counter()
        while (elapsed := time.perf_counter() - started) < seconds:
            steps += work()
        rates.append(steps / elapsed)
    return max(rates)


def jumanji_rates() -> dict[int, float]:
    """By batch size: jit, vmap and scan over random actions, with no resets to pay for."""
    import jax
    from jumanji.environments import PacMan

    env, key = PacMan(), jax.random.PRNGKey(0)

    @jax.jit  # type: ignore[untyped-decorator]
    def rollout(states: Any, actions: Any) -> Any:
        def step(states: Any, action: Any) -> Any:
            states, timestep = jax.vmap(env.step)(states, action)
            return states, timestep.reward

        return jax.lax.scan(step, states, actions)

    def rate(batch: int) -> float:
        states, _ = jax.jit(jax.vmap(env.reset))(jax.random.split(key, batch))
        actions = jax.random.randint(key, (_SCANNED_STEPS, batch), 0, 4)

        def work() -> int:
            jax.block_until_ready(rollout(states, actions))
            return batch * _SCANNED_STEPS

        return best_rate(work, repeats=3)

    return {batch: rate(batch) for batch in BATCH_SIZES}


def ale_rate() -> float:
    """Emulated frames per second of Ms. Pac-Man, without reading the screen."""
    from ale_py import ALEInterface, LoggerMode, roms

    ALEInterface.setLoggerMode(LoggerMode.Error)
    ale = ALEInterface()
    ale.loadROM(roms.get_rom_path("ms_pacman"))
    actions = ale.getMinimalActionSet() * 50

    def work() -> int:
        for action in actions:
            ale.act(action)
        if ale.game_over():
            ale.reset_game()
        return len(actions)

    return best_rate(work, repeats=3)
