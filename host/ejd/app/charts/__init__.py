"""The Charts screen and its editor."""
