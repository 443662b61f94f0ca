"""The Battle of Dan-no-ura on its map, refereed. The sequence, combat and victory are the keeper's."""

from ejd.rules.games.dan_no_ura_map.battle import DanNoUraMap

GAME = DanNoUraMap
