"""Records that travel: backups, single games, imports and exports."""
