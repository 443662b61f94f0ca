"""Whole games. A game is its list of events, and its state is computed from them."""
