"""Small neural networks, and off-line and on-line evolution by ask and tell. Knows no game."""

from .network import Network
from .offline import OfflineEvolution
from .online import OnlineEvolution

__all__ = ["Network", "OfflineEvolution", "OnlineEvolution"]
