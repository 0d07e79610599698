"""Sets ghosts side by side over stages and players, and reports on them."""
