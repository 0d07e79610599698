"""Playtests: their design, their store, their statistics and their report. Imports no game."""
