"""The paper's claims, each with a fixed criterion on an interval, judged on fresh games.

Where an interval meets both sides of a criterion, the effect is real but small, and the claim
counts as reproduced. A bar that is not traced to the paper beside its constant is our own choice.
"""

from . import fixed, levels, offline, online
from .claim import Claim, Finding, Origin

FIXED_CLAIMS = fixed.CLAIMS
LEARNING_CLAIMS = (*offline.CLAIMS, *online.CLAIMS, *levels.CLAIMS)

__all__ = ["FIXED_CLAIMS", "LEARNING_CLAIMS", "Claim", "Finding", "Origin"]
