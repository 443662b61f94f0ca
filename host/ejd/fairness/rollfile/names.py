"""What the word above or beside a number says that it is.

A word that is not here never makes a reading wrong: its number stays unexplained, and the reader asks.
"""

import re
from functools import lru_cache
from typing import Literal

__all__ = ["NUMBERED_THINGS", "Meaning", "is_a_persons_name", "meaning"]

Meaning = Literal["face", "roll", "rolls", "die", "count", "derived", "summary", "other", ""]

# A number straight after one of these tells which, as in "Player 2" and "Turn 5".
NUMBERED_THINGS = (
    "player|turn|round|game|session|day|week|page|sheet|table|no|nr|test|trial|attempt|batch|series|part|seat|"
    "team|user|id|version|spieler|runde|spiel|zug|joueur|tour|partie|jugador|turno|ronda|partida|"
    "プレイヤー|プレーヤー|ターン|ラウンド|ゲーム|セッション|第"
)
_VOCABULARY: dict[Meaning, str] = {
    "face": "(d6|die|dice)?faces?(value|up)?|出目|出た目|augenzahl|augen|cara",
    "rolls": "rolls|throws|results|würfe|lancers|tiradas",  # the rolls themselves, or how many there were
    "roll": (
        "(d6|die|dice)?(roll|rolled|result|values?|outcomes?|throw|threw|pips)(value|result)?|d6|"
        "wurf|würfelt|ergebnis|lancer|r[ée]sultat|tirada|resultado|目|結果|ダイス目|点数"
    ),
    "die": "die|dice|würfel|dé|dado|サイコロ|さいころ|ダイス",  # what it showed, or which one it was
    "count": (
        "(observed)?(counts?|frequency|freq|times|tally|occurrences|observed)|timesrolled|numberofrolls|"
        "anzahl|häufigkeit|effectif|fréquence|frecuencia|度数|出現回?数|出た回数|回数|頻度"
    ),
    "derived": (
        ".*(percent|pct|share|proportion|probability|expected|cumulative|relative|deviation|difference).*|"
        "anteil|erwartet|.*(割合|確率|比率|期待|累積|累計|相対|率).*"
    ),
    "summary": (
        "(grand|sub)?(totals?|sum|mean|average|avg)(rolls?|of.*)?|min(imum)?|max(imum)?|median|mode|range|"
        "std?dev|sd|variance|lowest|highest|summe|gesamt|mittelwert|durchschnitt|somme|moyenne|suma|promedio|"
        "(合計|総計|小計|平均|最小|最大|中央|最頻)値?|計|標準偏差|分散"
    ),
    "other": (
        f"({NUMBERED_THINGS})(no|id|number|番号)?|(roll|throw|row|die)(no|id|number|index)|n|index|row|line|seq|"
        "date|time|timestamp|year|month|hour|name|who|notes?|comments?|sides|side|button|device|seed|"
        "番号|通し番号|回|試行|日付|日時|時刻|名前|人|メモ|備考|ボタン"
    ),
}
_PATTERNS = {kind: re.compile(words) for kind, words in _VOCABULARY.items()}


@lru_cache(maxsize=1024)
def meaning(name: str) -> Meaning:
    """Of a name as `cells.name` gives it. "Roll 2" means what "Roll" does."""
    stems = (name, name.rstrip("0123456789"))
    return next((kind for stem in stems for kind, words in _PATTERNS.items() if words.fullmatch(stem)), "")


def is_a_persons_name(name: str) -> bool:
    """Of a summary's name: Max may be a player."""
    return name in ("max", "min")
