"""Dan-no-ura on the screen, with its map and a referee."""
