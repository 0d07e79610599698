"""The protocol through which the server runs any game, and replays of such games."""
