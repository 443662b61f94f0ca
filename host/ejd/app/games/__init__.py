"""The Games screen: the current game, its seats, its maps and the computer player."""
