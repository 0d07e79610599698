"""The paper's own figures."""

INTERESTING = 0.7
"""The interest from which the paper calls a game interesting."""
PAPER_PLAYERS = ("cb", "rb", "adv")
RUNS = 36
RUNS_ABOVE_FOLLOWER = 15
GAMES_BETWEEN_LOOKS = 100

CLASSES = {"blocking": (0.55, 0.65), "aggressive": (0.65, 1.0), "hybrid": (0.0, 0.55)}
"""The span of spatial diversity that each class of off-line ghost covers."""

_TABLE_1 = {  # against cb, rb and adv
    ("easy-a", "random"): (0.5862, 0.6054, 0.5201),
    ("easy-b", "random"): (0.5831, 0.5607, 0.4604),
    ("normal", "random"): (0.5468, 0.5865, 0.5231),
    ("hard", "random"): (0.3907, 0.3906, 0.3884),
    ("easy-a", "follower"): (0.7846, 0.7756, 0.7759),
    ("easy-b", "follower"): (0.7072, 0.6958, 0.6822),
    ("normal", "follower"): (0.7848, 0.8016, 0.7727),
    ("hard", "follower"): (0.7727, 0.7548, 0.7627),
    ("easy-a", "near-optimal"): (0.6836, 0.7198, 0.6783),
    ("easy-b", "near-optimal"): (0.6491, 0.6725, 0.6337),
    ("normal", "near-optimal"): (0.7297, 0.7490, 0.6855),
    ("hard", "near-optimal"): (0.6922, 0.7113, 0.4927),
}


def published_interest(stage: str, player: str, ghosts: str) -> float | None:
    """The entry of Table 1, or None for a stage or player that the paper did not try."""
    row = _TABLE_1.get((stage, ghosts))
    return row[PAPER_PLAYERS.index(player)] if row and player in PAPER_PLAYERS else None
