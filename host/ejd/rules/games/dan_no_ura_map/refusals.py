"""Which rule forbids a move or an attack."""

from ejd.errors import EjdError
from ejd.rules.games.dan_no_ura import sequence
from ejd.rules.games.dan_no_ura.sequence import Moment
from ejd.rules.games.dan_no_ura_map.board import Board
from ejd.rules.games.dan_no_ura_map.hexes import Hex
from ejd.rules.games.dan_no_ura_map.movement import cost_to, flood
from ejd.rules.games.dan_no_ura_map.scenario import COAST, Ship
from ejd.rules.games.dan_no_ura_map.settings import SETTINGS
from ejd.words import Words

__all__ = ["IllegalError", "check_attack", "check_berth", "check_turn", "no_way"]

_ANY_DISTANCE = 400

_RULES = {
    "gone": Words("{ship} is no longer on the map.", "{ship}はもう盤上にいません。"),
    "sequence": Words(
        "{ship} cannot do that now. This is {now}.", "いまは「{now}」です。{ship}はその行動をできません。"
    ),
    "moved": Words(
        "{ship} has moved already. A ship moves once in a turn.",
        "{ship}は移動済みです。移動は1ターンに1回です。",
    ),
    "attacks": Words("{ship} has attacked already: {setting}.", "{ship}は攻撃済みです：{setting}。"),
    "land": Words("Ships keep to the sea.", "船は海にしか入れません。"),
    "coast": Words("That hex is coast: {setting}.", "そこは海岸です：{setting}。"),
    "stacking": Words(
        "No stacking: {other} is in that hex.", "スタック禁止：そのヘクスには{other}がいます。"
    ),
    "leaving": Words(
        "{ship} is in an enemy's zone of control, and must first step to a hex outside every enemy zone.",
        "{ship}は敵の支配地域にいます。まず、どの敵の支配地域でもないヘクスへ出なければなりません。",
    ),
    "zone": Words(
        "The way leads through an enemy's zone of control, and entering one ends the move.",
        "途中に敵の支配地域があります。入った時点で移動は終了します。",
    ),
    "friends": Words("Its own fleet is in the way: {setting}.", "味方が進路をふさいでいます：{setting}。"),
    "enemies": Words("An enemy ship is in the way.", "敵の船が進路をふさいでいます。"),
    "points": Words(
        "That hex costs at least {cost} on this tide, and {ship} has {allowance} movement points.",
        "この潮ではそのヘクスまで{cost}以上かかります。{ship}の移動力は{allowance}です。",
    ),
    "no-way": Words("No way by sea leads to that hex.", "そのヘクスへ続く海路がありません。"),
    "friend": Words("{other} is on the same side.", "{other}は味方です。"),
    "adjacent": Words("Melee needs an enemy in the next hex.", "白兵戦の相手は、隣のヘクスの敵だけです。"),
    "bowshot": Words(
        "Arrows need a target just two hexes away, in a straight line.",
        "弓矢の目標は、直線上のちょうど2ヘクス先だけです。",
    ),
    "between": Words(
        "Arrows need a clear line, and {other} lies between.", "間に{other}がいるため、弓矢は射られません。"
    ),
}
_ASSUMED = Words("{setting} (assumed; change it under Overrule)", "{setting}（仮定。「裁定」で変更できます）")


class IllegalError(EjdError):
    def __init__(self, board: Board, rule: str, **values: object) -> None:
        scenario, self.rule = board.scenario, rule
        values = {key: scenario.name(one) if isinstance(one, Ship) else one for key, one in values.items()}
        if rule in SETTINGS:
            setting = SETTINGS[rule][scenario.rules[rule]]
            values["setting"] = setting if rule in scenario.settled else _ASSUMED.fill(setting=setting)
        super().__init__(_RULES[rule].fill(**values))


def check_turn(board: Board, ship: Ship, now: Moment, *phases: str) -> None:
    if not board.on_map(ship):
        raise IllegalError(board, "gone", ship=ship)
    if ship.side != now.side or now.phase is None or now.phase not in phases:
        raise IllegalError(board, "sequence", ship=ship, now=sequence.in_words(now))
    if not board.may_act(ship, now.phase):
        raise IllegalError(board, "moved" if now.phase == "move" else "attacks", ship=ship)


def check_berth(board: Board, place: Hex) -> None:
    """That a ship could lie in this hex."""
    if not board.scenario.water >> place & 1:
        raise IllegalError(board, "coast" if board.scenario.ground[place] == COAST else "land")
    if place in board.at:
        raise IllegalError(board, "stacking", other=board.at[place])


def no_way(board: Board, ship: Ship, turn: int, place: Hex) -> IllegalError:
    """For a hex out of reach. The rule to blame is the first without which the ship would get there."""
    voyage = board.voyage(ship, turn)
    enemies = voyage.barred & ~board.held[ship.side]
    for rule, easier in (
        ("leaving", voyage._replace(zones=voyage.zones & ~voyage.starts)),
        ("zone", voyage._replace(zones=0)),
        ("friends", voyage._replace(zones=0, barred=enemies)),
        ("enemies", voyage._replace(zones=0, barred=0)),
    ):
        if cost_to(flood(easier), place) is not None:
            return IllegalError(board, rule, ship=ship)
    cost = cost_to(flood(voyage._replace(zones=0, barred=0, allowance=_ANY_DISTANCE)), place)
    return IllegalError(
        board, "points" if cost else "no-way", ship=ship, cost=cost, allowance=voyage.allowance
    )


def check_attack(board: Board, ship: Ship, target: Ship, now: Moment) -> None:
    check_turn(board, ship, now, "arrows", "melee")
    if target in board.targets(ship, now.phase == "arrows"):
        return
    if not board.on_map(target):
        raise IllegalError(board, "gone", ship=target)
    if target.side == ship.side:
        raise IllegalError(board, "friend", other=target)
    if now.phase == "melee":
        raise IllegalError(board, "adjacent")
    if board.scenario.grid.in_bowshot[ship.at] >> target.at & 1:
        raise IllegalError(board, "between", other=board.at[(ship.at + target.at) // 2])
    raise IllegalError(board, "bowshot")
