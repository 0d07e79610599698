"""What a check finds."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """One fault of one version. Its words may name the version, so participants never see them."""

    kind: str
    """A fixed name for scripts, such as "unreachable"."""
    cause: str
    mend: str
    fails: bool = True
    """False for a hint: something that may be as the organiser meant."""

    def __str__(self) -> str:
        return f"{self.cause} {self.mend}"
