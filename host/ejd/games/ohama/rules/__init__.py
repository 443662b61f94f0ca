"""The rules of Ohama that the keeper and the map share."""
