"""Ohama on the screen, with its map, a referee and each side's secrets."""
