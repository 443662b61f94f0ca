"""Map files, for the games that are refereed on a map."""
