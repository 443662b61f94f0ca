"""Moving a leader and the ships round him together. It adds no rule: each ship makes an ordinary move."""

from ejd.games.dan_no_ura.map.board import Board
from ejd.games.dan_no_ura.map.hexes import Hex, each
from ejd.games.dan_no_ura.map.movement import reach
from ejd.games.dan_no_ura.map.scenario import Ship

__all__ = ["followers", "following_moves"]

_FURTHEST_FOLLOWER = 3.1  # from its leader: three hexes, with room for rounding


def followers(board: Board, leader: Ship) -> list[Ship]:
    """The ordinary ships near this leader that have yet to move. Each follows the nearest unmoved leader."""
    grid = board.scenario.grid
    ready = [ship for ship in board.fleets[leader.side] if board.may_act(ship, "move")]
    leaders = [ship for ship in ready if ship.key in board.scenario.leaders]
    if leader not in leaders:
        return []

    def follows(ship: Ship) -> bool:
        nearest = min(leaders, key=lambda other: grid.distance(ship.at, other.at))
        return nearest is leader and grid.distance(ship.at, leader.at) <= _FURTHEST_FOLLOWER

    return [ship for ship in ready if ship.kind == ship.side and follows(ship)]


def following_moves(before: Board, after: Board, leader: Ship, turn: int) -> list[tuple[Ship, Hex]]:
    """Where each follower sails, given the boards before and after the leader's move.

    It goes as near as it legally can to its old place beside the leader, which may mean staying.
    """
    grid, to = before.scenario.grid, after.ships[leader.key].at
    course = grid.position(to) - grid.position(leader.at)
    moves = []
    # The foremost go first, so that they do not block the rest.
    for ship in sorted(followers(before, leader), key=lambda ship: grid.distance(ship.at, to)):
        places = [ship.at, *each(reach(after.voyage(ship, turn)))]
        wanted = grid.position(ship.at) + course
        misses = [abs(grid.position(place) - wanted) for place in places]
        best = places[misses.index(min(misses))]
        if best != ship.at:
            moves.append((ship, best))
            after = after.with_ships(ship._replace(at=best))
    return moves
