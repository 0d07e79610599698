"""The paper's claims, each with a fixed criterion, judged on fresh games."""

from . import fixed, offline, online
from .claim import Claim, Finding

FIXED_CLAIMS = fixed.CLAIMS
LEARNING_CLAIMS = (*offline.CLAIMS, *online.CLAIMS)

__all__ = ["FIXED_CLAIMS", "LEARNING_CLAIMS", "Claim", "Finding"]
