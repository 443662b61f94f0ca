"""The rules of Dan-no-ura that the keeper and the map share."""
