"""The three players: the computer, and the two that it is measured against."""

from random import Random

from ejd.games.dan_no_ura.map.board import Board
from ejd.games.dan_no_ura.map.hexes import Hex, each
from ejd.games.dan_no_ura.map.movement import reach
from ejd.games.dan_no_ura.map.scenario import Ship
from ejd.games.dan_no_ura.map.state import BattleState
from ejd.games.dan_no_ura.map.tactics import best_hex, gain, openings, worth_making
from ejd.games.dan_no_ura.rules.fleets import ANTOKU
from ejd.games.dan_no_ura.rules.sequence import ENEMY
from ejd.games.engine.refereed import Action, Player

__all__ = ["PLAYERS"]


def computer(view: BattleState, seat: str, rng: Random) -> Action:
    """Weighs what each hex offers and risks, and makes the attacks that pay on average."""
    board, (turn, _, phase) = view.board, view.moving
    if phase == "move":
        for ship in _yet_to_move(board, seat):
            if (to := best_hex(board, ship, turn, rng)) != ship.at:
                return view.move(ship, to)
    elif phase:
        gains = {pair: gain(board, *pair, phase == "arrows", turn) for pair in board.attacks(seat, phase)}
        if gains and worth_making(board, max(gains.values()), seat, phase, turn):
            return view.attack(*max(gains, key=gains.__getitem__))
    return view.passing()


def greedy(view: BattleState, seat: str, rng: Random) -> Action:
    """Takes the best odds at hand. With none it closes in, and it crosses the line whenever it can."""
    board, (turn, _, phase) = view.board, view.moving
    if phase == "move":
        for ship in _yet_to_move(board, seat):
            if ship.kind != ANTOKU and (to := _best_odds(board, ship, turn, rng)) != ship.at:
                return view.move(ship, to)
    elif phase:
        odds = {pair: _odds(board, *pair, phase == "arrows") for pair in board.attacks(seat, phase)}
        if odds and max(odds.values()) > 0:
            return view.attack(*max(odds, key=odds.__getitem__))
    return view.passing()


def random(view: BattleState, seat: str, rng: Random) -> Action:
    """Any ship to any hex, until all have moved; then any attack, or none."""
    board, (turn, _, phase) = view.board, view.now
    if phase == "move" and (ready := [ship for ship in board.fleets[seat] if board.may_act(ship, phase)]):
        ship = rng.choice(ready)
        if places := list(each(reach(board.voyage(ship, turn)))):
            return view.move(ship, rng.choice(places))
    return rng.choice(view.legal(seat))


def _yet_to_move(board: Board, side: str) -> list[Ship]:
    """Ships sail in a fixed order, so any before the last that moved have chosen to stay."""
    fleet = [ship for ship in board.ships.values() if ship.side == side and not ship.eliminated]
    moved = [index for index, ship in enumerate(fleet) if "moved" in ship.deeds]
    return [ship for ship in fleet[max(moved, default=-1) + 1 :] if board.on_map(ship)]


def _odds(board: Board, ship: Ship, target: Ship, arrows: bool) -> float:
    effects = board.scenario.effects(ship, target, arrows)
    return sum((theirs != "unharmed") - (own != "unharmed") for own, theirs in effects)


def _best_odds(board: Board, ship: Ship, turn: int, rng: Random) -> Hex:
    within = reach(board.voyage(ship, turn)) | 1 << ship.at
    if ship.side == "genji" and not ship.over and within & board.scenario.line:
        return next(each(within & board.scenario.line))
    if odds := openings(board, ship, within, lambda target, arrows: _odds(board, ship, target, arrows)):
        return max(odds, key=lambda place: odds[place] + rng.random() / 2)
    grid, near = board.scenario.grid, board.held[ENEMY[ship.side]]
    for _ in range(grid.columns + grid.rows):
        near |= grid.around(near) & board.scenario.water
        if near & within:
            return rng.choice(list(each(near & within)))
    return ship.at


PLAYERS: dict[str, Player] = {"computer": computer, "greedy": greedy, "random": random}
