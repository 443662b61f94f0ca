"""March of Ohama-no-miko on a map, refereed, with each side's secrets kept."""

from ejd.rules.games.ohama_map.referee import OhamaMap

__all__ = ["GAME"]

GAME = OhamaMap
