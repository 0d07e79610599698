"""Ghosts picked for each game by a director, and the rosters that it picks from."""
