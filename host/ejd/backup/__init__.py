"""Backups, single-game files, imports and exports."""
