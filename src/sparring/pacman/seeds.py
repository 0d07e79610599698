"""Independent seeds for separate purposes, from the one that the user gave."""

import hashlib
import secrets

from .._core.errors import require_integer


def checked_seed(seed: int | None) -> int:
    """`seed`, or a new one for None."""
    return secrets.randbits(48) if seed is None else require_integer("seed", seed, 0, 2**128)


def derive_seed(seed: int, *purpose: str | int) -> int:
    """A 63-bit seed that is unrelated to that of any other purpose."""
    label = "/".join(str(part) for part in (seed, *purpose))
    return int.from_bytes(hashlib.blake2b(label.encode(), digest_size=8).digest()) >> 1
