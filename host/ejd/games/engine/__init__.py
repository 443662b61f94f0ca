"""What all games share: events, undo, reports, storage in the logbook, and map files."""
