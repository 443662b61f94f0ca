"""Ohama beside the owner's own board: the chits, the cards and the two cities."""
