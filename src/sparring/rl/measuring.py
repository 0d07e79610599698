"""The interest of the games that a vector environment has played."""

from typing import Any

from gymnasium.vector import AsyncVectorEnv, SyncVectorEnv, VectorEnv

from .._core.errors import SparringError, require_integer, shown
from ..interest import Episodes, Interest
from .vector_env import CompiledVectorEnv, games_kept


def interest_of(envs: VectorEnv[Any, Any, Any], *, last: int | None = None) -> Interest | None:
    """The interest of the games finished since the last seeded reset, or None until there are two.

    `envs` is whatever `make_vec` returned, wrapped or not. `last` is how many of each
    environment's latest games count: by default, and at most, its share of 131,072.

    Short games finish first, so use this figure to watch training, and quote one from `evaluate`.
    It refuses a `max_episode_steps` below t_max, which would leave only the quickest games.
    """
    inner = getattr(envs, "unwrapped", envs)
    if not isinstance(inner, CompiledVectorEnv | SyncVectorEnv | AsyncVectorEnv):
        raise SparringError(
            f"interest_of takes what make_vec returns, not {shown(envs)}. "
            "For a single environment, call env.unwrapped.session.interest()."
        )
    kept = games_kept(inner.num_envs)
    last = kept if last is None else require_integer("last", last, 1, kept)
    if isinstance(inner, CompiledVectorEnv):
        parts = [inner.latest_games(last)]
    else:
        parts = list(inner.call("latest_games", last))
    metric = parts[0][0]
    if any(other != metric for other, _ in parts):
        raise SparringError("These environments play different stages. Measure each by itself.")
    spec = inner.spec
    limit = spec and spec.kwargs.get("max_episode_steps", spec.max_episode_steps)
    if limit and 0 < limit < metric.t_max:
        raise SparringError(
            f"Games cut short by max_episode_steps={limit} do not count, so this would be the "
            "interest of the quickest games alone. Measure without the limit."
        )
    episodes = Episodes.join([games for _, games in parts])
    return metric.measure(episodes, quiet=True) if len(episodes) >= 2 else None
