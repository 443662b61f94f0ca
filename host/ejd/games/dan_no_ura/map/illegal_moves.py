"""Which rule forbids a move or an attack."""

from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.games.dan_no_ura.map.board import Board
from ejd.games.dan_no_ura.map.hexes import Hex
from ejd.games.dan_no_ura.map.movement import cost_to, flood
from ejd.games.dan_no_ura.map.scenario import COAST, Ship
from ejd.games.dan_no_ura.map.settings import SETTINGS
from ejd.games.dan_no_ura.rules import sequence
from ejd.games.dan_no_ura.rules.sequence import Moment

__all__ = ["IllegalError", "check_attack", "check_free_water", "check_turn", "unreachable"]

_UNLIMITED_POINTS = 400

_RULES = {
    "gone": msg("{ship} is no longer on the map."),
    "sequence": msg("{ship} cannot do that in this phase ({now})."),
    "moved": msg("{ship} has moved already. A ship moves once in a turn."),
    "attacks": msg("{ship} has attacked already: {setting}."),
    "land": msg("Ships can enter only sea hexes."),
    "coast": msg("That hex is coast: {setting}."),
    "stacking": msg("No stacking: {other} is in that hex."),
    "leaving": msg(
        "{ship} is in an enemy's zone of control, and must first step to a hex outside every enemy zone."
    ),
    "zone": msg("The way leads through an enemy's zone of control, and entering one ends the move."),
    "friends": msg("Friendly ships are in the way: {setting}."),
    "enemies": msg("An enemy ship is in the way."),
    "points": msg("That hex costs at least {cost} on this tide, and {ship} has {allowance} movement points."),
    "no-way": msg("No route by sea leads to that hex."),
    "friend": msg("{other} is on the same side."),
    "adjacent": msg("Melee needs an enemy in an adjacent hex."),
    "bowshot": msg("Arrows need a target exactly two hexes away, in a straight line."),
    "between": msg("Arrows need a clear line, and {other} lies between."),
}
_CHANGEABLE = msg("{setting} (you can change this rule under Overrule)")


class IllegalError(EjdError):
    def __init__(self, board: Board, rule: str, **values: object) -> None:
        scenario, self.rule = board.scenario, rule
        values = {key: scenario.name(one) if isinstance(one, Ship) else one for key, one in values.items()}
        if rule in SETTINGS:
            setting = SETTINGS[rule][scenario.rules[rule]]
            values["setting"] = setting if rule in scenario.settled else _CHANGEABLE.fill(setting=setting)
        super().__init__(_RULES[rule].fill(**values))


def check_turn(board: Board, ship: Ship, now: Moment, *phases: str) -> None:
    if not board.on_map(ship):
        raise IllegalError(board, "gone", ship=ship)
    if ship.side != now.side or now.phase is None or now.phase not in phases:
        raise IllegalError(board, "sequence", ship=ship, now=sequence.in_words(now))
    if not board.may_act(ship, now.phase):
        raise IllegalError(board, "moved" if now.phase == "move" else "attacks", ship=ship)


def check_free_water(board: Board, place: Hex) -> None:
    """Raise unless this hex is navigable and empty."""
    if not board.scenario.water >> place & 1:
        raise IllegalError(board, "coast" if board.scenario.ground[place] == COAST else "land")
    if place in board.at:
        raise IllegalError(board, "stacking", other=board.at[place])


def unreachable(board: Board, ship: Ship, turn: int, place: Hex) -> IllegalError:
    """The error for a hex out of reach. It names the first rule without which the ship would get there."""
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
    cost = cost_to(flood(voyage._replace(zones=0, barred=0, allowance=_UNLIMITED_POINTS)), place)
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
    if board.scenario.grid.in_arrow_range[ship.at] >> target.at & 1:
        raise IllegalError(board, "between", other=board.at[(ship.at + target.at) // 2])
    raise IllegalError(board, "bowshot")
