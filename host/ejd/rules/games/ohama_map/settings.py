"""The keeper's open points, and those that arise only once there is a map. The first choice is assumed."""

from ejd.rules.games.ohama.terms import SETTINGS as KEEPERS_SETTINGS
from ejd.rules.games.ohama.terms import SIDES, Setting
from ejd.words import Words

__all__ = ["SETTINGS"]

SETTINGS = {
    "first": Setting(Words("Who acts first", "先手"), SIDES),
    "order": Setting(
        Words("Actions are carried out", "手番の順序"),
        {
            "alternate": Words("by turns, one at a time", "1手番ずつ交互"),
            "together": Words("all three of one side, then the other's", "先手の3手番の後に後手の3手番"),
        },
    ),
    "chits": Setting(
        Words("A plot may hold", "計画できるチット"),
        {
            "repeats": Words("March or Recruit more than once", "行軍・増援は何度でも"),
            "one-each": Words("one March, one Recruit and the card", "行軍・増援・札を1つずつ"),
        },
    ),
    "force": Setting(
        Words("A force that marches", "行軍する軍勢"),
        {
            "led": Words("needs a leader", "指揮官が必要"),
            "any": Words("needs no leader", "指揮官は不要"),
        },
    ),
    "passing": Setting(
        Words("A plotted march", "計画した行軍"),
        {
            "may": Words("may be declined", "見送ってもよい"),
            "must": Words("must be made", "必ず行う"),
        },
    ),
    "holding": Setting(
        Words("A box that is left empty", "駒がいなくなったマス"),
        {
            "stays": Words("stays with its holder", "支配は続く"),
            "lapses": Words("is held by nobody", "支配を失う"),
        },
    ),
    "retreat": Setting(
        Words("A beaten force retreats", "敗れた軍勢の退却先"),
        {
            "away": Words(
                "back the way it came, or away from the attack", "攻撃側は来た道、防御側はそれ以外"
            ),
            "any": Words("to any adjacent box free of the enemy", "敵のいない隣のマスならどこでも"),
        },
    ),
    "trapped": Setting(
        Words("A force that cannot retreat", "退却できない軍勢"),
        {
            "eliminated": Words("is eliminated", "全滅する"),
            "stays": Words("stays, and the attacker goes back", "その場に残り、攻撃側が戻る"),
        },
    ),
    "losses": Setting(
        Words("The units lost are", "失う部隊"),
        {
            "weakest": Words("the weakest", "弱い順"),
            "strongest": Words("the strongest", "強い順"),
        },
    ),
    "leaders": Setting(
        Words("Losses beyond a force's units", "部隊数を超える損害"),
        {
            "fall": Words("fall on its leaders, the prince last", "指揮官が受ける（皇子は最後）"),
            "spared": Words("are ignored", "無視する"),
        },
    ),
    **KEEPERS_SETTINGS,
}
