"""The Combat screen: the selected fight, the next press, and the rolls so far."""
