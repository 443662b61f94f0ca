"""The game's sides, places and actions, and the points on which the sources are silent."""

from typing import NamedTuple

from ejd.rules.games.words import Words

TURNS = 9
ACTIONS_A_TURN = 3

SIDES = {"ohama": Words("Ohama", "大海人"), "ohtomo": Words("Ohtomo", "大友")}
ENEMY = {"ohama": "ohtomo", "ohtomo": "ohama"}
CITIES = {"wakyo": Words("Wakyo", "倭京"), "ootsu": Words("Ootsu", "大津")}

ACTIONS = {
    "march": Words("{side} marches", "{side}：行軍"),
    "recruit": Words("{side} recruits", "{side}：増援"),
    "card": Words("{side} plays the card", "{side}：札を使用"),
    "card-march": Words("{side} gives up the card to march", "{side}：札を捨てて行軍"),
    "card-recruit": Words("{side} gives up the card to recruit", "{side}：札を捨てて増援"),
}
CHITS = {
    "march": Words("March", "行軍"),
    "recruit": Words("Recruit", "増援"),
    "card": Words("Play the card", "札を使う"),
    "card-march": Words("Give up card: march", "札を捨てて行軍"),
    "card-recruit": Words("Give up card: recruit", "札を捨てて増援"),
}
FAULTS = {
    "second-card": Words("but it is a second use this turn", "このターンの札は2回目"),
    "no-wakyo": Words("but does not hold Wakyo", "倭京を支配していない"),
}

CHECKLIST = {
    "leaders": Words(
        "Place the leaders. Neither side has any other unit yet.",
        "指揮官を配置します。両軍とも、最初は指揮官だけです。",
    ),
    "cities": Words(
        "Ohtomo holds Ootsu and Wakyo. Ohama raises his force at Kuwana.",
        "大友は大津と倭京を支配します。大海人は桑名で挙兵します。",
    ),
    "recruits": Words(
        "Lay the recruits face down: their strength stays hidden until combat.",
        "増援の駒は伏せておきます。戦力は戦闘まで分かりません。",
    ),
    "deal": Words(
        "Shuffle the 20 cards, deal 9 to each side, and put 2 away unseen.",
        "札20枚をよく切り、9枚ずつ配ります。残る2枚は見ずにしまいます。",
    ),
    "ohama-cards": Words(
        "Ohama looks at his cards and assigns one to each turn.",
        "大海人は自分の札を見て、各ターンに1枚ずつ割り当てます。",
    ),
    "ohtomo-cards": Words(
        "Ohtomo lays his out unseen, one for each turn.", "大友は札を見ないまま、各ターンに1枚ずつ並べます。"
    ),
}

RULES = {
    "actions": Words(
        "March one force to an adjacent box, or recruit one unit in a recruiting box that you hold.",
        "行軍は1つの軍勢を隣のマスへ。増援は支配している増援マスに1部隊。",
    ),
    "card": Words(
        "One card a turn, played or given up. Playing it needs Wakyo at that moment.",
        "札は1ターンに1枚で、使うか捨てるかです。使うには、その時点で倭京の支配が必要です。",
    ),
    "combat": Words(
        "In combat the smaller total retreats one box; at double it also loses one unit, at triple two.",
        "戦闘では合計の小さい側が1マス退却し、2倍なら1部隊、3倍なら2部隊を失います。",
    ),
    "victory": Words(
        "Eliminate the enemy leader to win. Ohama also wins by holding Wakyo and Ootsu.",
        "敵の指揮官を除去すれば勝利。大海人は倭京と大津の支配でも勝利します。",
    ),
}


def turn_in_words(turn: int) -> Words:
    if turn > TURNS:
        return Words("After the last turn", "最終ターン終了後")
    return Words("Turn {turn}", "第{turn}ターン").fill(turn=turn) if turn else Words("Set-up", "準備")


class Setting(NamedTuple):
    """Until the owner chooses, the first choice is assumed."""

    topic: Words
    choices: dict[str, Words]


SETTINGS = {
    "tie": Setting(
        Words("Equal totals", "戦力が同じとき"),
        {
            "players": Words("the players decide", "プレイヤーが決める"),
            "attacker": Words("the attacker retreats", "攻撃側が退却"),
            "defender": Words("the defender retreats", "防御側が退却"),
        },
    ),
    "zero": Setting(
        Words("Any strength against 0", "相手の戦力が 0 のとき"),
        {
            "triple": Words("counts as triple", "3倍として扱う"),
            "double": Words("counts as double", "2倍として扱う"),
            "plain": Words("only forces a retreat", "退却のみ"),
        },
    ),
    "giving-up": Setting(
        Words("Giving up a card", "札を捨てるとき"),
        {
            "needs-wakyo": Words("needs Wakyo", "倭京が必要"),
            "free": Words("does not need Wakyo", "倭京は不要"),
        },
    ),
    "cities": Setting(
        Words("Holding both cities", "両都の支配"),
        {
            "at-once": Words("wins at once", "即座に勝利"),
            "at-end": Words("wins only after turn 9", "第9ターン終了時に勝利"),
        },
    ),
    "time": Setting(
        Words("No winner after turn 9", "第9ターン終了時に未決着"),
        {
            "ohtomo": Words("Ohtomo wins", "大友の勝利"),
            "players": Words("the players decide", "プレイヤーが決める"),
        },
    ),
}
