"""Errors, files and versioned JSON. Standard library only, so it can be copied into a game."""
