"""How the computer judges an attack and a hex. All is in points of victory that it may expect."""

from collections.abc import Callable
from functools import lru_cache
from random import Random

from ejd.games.dan_no_ura.map.board import Board
from ejd.games.dan_no_ura.map.hexes import Hex, Hexes, each, shifted
from ejd.games.dan_no_ura.map.movement import Voyage, flood, reach
from ejd.games.dan_no_ura.map.scenario import YOSHITSUNE, Scenario, Ship
from ejd.games.dan_no_ura.rules.fleets import ANTOKU
from ejd.games.dan_no_ura.rules.sequence import ALLOWANCES, ENEMY, TIDES

__all__ = ["best_hex", "gain", "openings", "worth_making"]

_LAST_TURN = len(TIDES)
# Found by trial, in simulated games. The unit is the worth of an ordinary ship.
_EMPEROR = 30.0
_CROSSING = 6.0
_WOUND = 0.42  # the share of a ship's worth that damage takes
_BAR = 0.04  # a column of its bar, for each turn to come
_FOCUS = 0.12  # the chance that a friend's arrow has damaged the target first
_SHARED = 0.88  # the chance that it has left anything to attack
_FEAR = (0.08, 0.03)  # the share of the melees, and of the shots, open to the enemy that it will take
_CAUTION = 0.5  # how much more it fears in the last turn, for each ship that it is ahead
_MASKING = 0.8  # the share of a friend's shot that is lost by lying in its line
_LAST_WORD = 1.0  # what the Genji gain by moving last
_STAKE = 0.06  # what a melee must promise in the last turn, for each ship of a lead
_ROOM = 3  # a ship is seldom attacked from more hexes than this
_CLOSING = 0.035  # a hex nearer to the enemy
_WESTWARD = 0.01  # a movement point nearer to the line
_POISED = 3.0  # within one move of it, for the first few ships
_HEAD_START = 0.1  # and for them, each point nearer still
_RUNNERS = 3
_REARGUARD = 1  # Heike ships that stay by the line
_POST = 0.3  # each point that one of them strays from it
_OUTFLANKED = 0.005  # a movement point further from it than the foremost Genji, for each turn gone
_BREACH = 2.6  # the Genji can reach the line
_GIVING_WAY = 0.01  # each hex near the line that they can reach
_GUARD = 0.14  # each hex from which they can attack Antoku
_SECOND_LOOKS = 14  # hexes that are tried against the enemy's whole reply


def gain(board: Board, ship: Ship, target: Ship, arrows: bool, turn: int) -> float:
    """What an attack is worth on average."""
    return _gain(board.scenario, ship.kind, ship.damaged, target.kind, target.damaged, arrows, turn)


def openings(
    board: Board, ship: Ship, within: Hexes, worth: Callable[[Ship, bool], float]
) -> dict[Hex, float]:
    """For the hexes that offer an attack: the worth of the best shot from there, and of the best melee."""
    grid = board.scenario.grid
    shots: dict[Hex, float] = {}
    melees: dict[Hex, float] = {}
    for target in board.fleets[ENEMY[ship.side]]:
        for arrows, best, ring in ((True, shots, grid.in_bowshot), (False, melees, grid.adjacent)):
            if (places := ring[target.at] & within) and (value := worth(target, arrows)) > 0:
                for place in each(places):
                    clear = not arrows or board.at.get((place + target.at) // 2, ship) is ship
                    if clear and value > best.get(place, 0):
                        best[place] = value
    combined = max if board.scenario.rules["attacks"] == "one" else sum
    return {place: combined((shots.get(place, 0), melees.get(place, 0))) for place in shots | melees}


def best_hex(board: Board, ship: Ship, turn: int, rng: Random) -> Hex:
    within = reach(board.voyage(ship, turn)) | 1 << ship.at
    reply = turn if ship.side == "heike" else turn + 1  # the turn in which the enemy moves next
    scores = dict.fromkeys(each(within), 0.0)
    for place, value in openings(board, ship, within, _fresh_gain(board, ship, turn)).items():
        scores[place] += value
    _keep_lines_clear(board, ship, turn, scores)
    if reply <= _LAST_TURN:
        _fear(board, ship, reply, scores)
    if turn < _LAST_TURN and ship.kind != ANTOKU:
        _close_in(board, ship, within, scores)
    if ship.side == "genji":
        _press_west(board, ship, turn, scores)
    else:
        _hold_the_strait(board, ship, turn, scores)
    scores[ship.at] += 0.02  # a move that gains nothing only makes the other player wait
    return max(scores, key=lambda place: scores[place] + rng.random() / 60)


def _lead(board: Board, side: str) -> float:
    """How far a side is ahead on points."""
    return (board.points(side) - board.points(ENEMY[side])) / _ordinary(board.scenario)


def worth_making(board: Board, attack_gain: float, side: str, phase: str, turn: int) -> bool:
    """A melee is a gamble, which the side that is behind needs at the end, and the other does not."""
    if phase == "arrows" or turn < _LAST_TURN or attack_gain > _CROSSING:
        return attack_gain > 0
    ahead = _lead(board, side)
    if side == "genji":  # nothing follows
        return ahead <= 0 and attack_gain > -_CROSSING
    return attack_gain > _STAKE * (ahead - _LAST_WORD)


def _ordinary(scenario: Scenario) -> float:
    return (scenario.kinds["heike"].points + scenario.kinds["genji"].points) / 2 or 1


def _worth(scenario: Scenario, kind: str, damaged: bool, turn: int) -> float:
    if kind == ANTOKU:
        whole = _EMPEROR
    else:
        row = scenario.kinds[kind]
        whole = row.points / _ordinary(scenario) + _BAR * row.white * (_LAST_TURN - turn)
    # In the last turn only a sinking counts.
    return whole * (1 - _WOUND * damaged * (0.5 if turn >= _LAST_TURN else 1))


@lru_cache(maxsize=4096)
def _gain(
    scenario: Scenario, kind: str, damaged: bool, other: str, hurt: bool, arrows: bool, turn: int
) -> float:
    def loss(ship: Ship, effect: str) -> float:
        worth = _worth(scenario, ship.kind, ship.damaged, turn)
        if effect == "damaged":
            return worth - _worth(scenario, ship.kind, True, turn)
        return worth if effect == "eliminated" else 0

    ship, target = (
        Ship(key, key, scenario.kinds[key].side, 0, state) for key, state in ((kind, damaged), (other, hurt))
    )
    effects = scenario.effects(ship, target, arrows)
    return sum(loss(target, theirs) - loss(ship, own) for own, theirs in effects) / len(effects)


def _fresh_gain(board: Board, ship: Ship, turn: int) -> Callable[[Ship, bool], float]:
    """As `gain`, allowing for the friends that already aim at the target."""
    grid = board.scenario.grid
    placed = sum(1 << friend.at for friend in board.fleets[ship.side] if "moved" in friend.deeds)

    def worth(target: Ship, arrows: bool) -> float:
        value = gain(board, ship, target, arrows, turn)
        archers = (grid.in_bowshot[target.at] & placed).bit_count()
        if not target.damaged:  # an arrow before this one may have left it damaged
            wounded = gain(board, ship, target._replace(damaged=True), arrows, turn)
            value += max(wounded - value, 0) * min(archers, 3) * _FOCUS
        return value * _SHARED ** (archers + (grid.adjacent[target.at] & placed).bit_count())

    return worth


def _keep_lines_clear(board: Board, ship: Ship, turn: int, scores: dict[Hex, float]) -> None:
    """Take off what a friend that has moved would lose by having to shoot at its second choice."""
    for friend in board.fleets[ship.side]:
        if "moved" in friend.deeds and (targets := board.targets(friend, True)):
            *others, (best, place) = sorted((gain(board, friend, one, True, turn), one.at) for one in targets)
            if (between := (friend.at + place) // 2) in scores:
                scores[between] -= _MASKING * (best - (others[-1][0] if others else 0))


def _close_in(board: Board, ship: Ship, within: Hexes, scores: dict[Hex, float]) -> None:
    """A ship that lags behind cannot attack next turn either."""
    grid, near = board.scenario.grid, board.held[ENEMY[ship.side]]
    for distance in range(1, grid.columns + grid.rows):
        near |= grid.around(near) & board.scenario.water
        for place in each(within & near):
            scores[place] -= _CLOSING * max(distance, 2)
        within &= ~near
        if not within:
            return


def _squadrons(board: Board, side: str) -> list[tuple[Ship, Hexes]]:
    """Each named ship, and all the ordinary ones as one."""
    found: dict[str, tuple[Ship, Hexes]] = {}
    for ship in board.fleets[side]:
        first, hexes = found.get(ship.kind, (ship, 0))
        found[ship.kind] = (ship if first.damaged else first, hexes | 1 << ship.at)
    return list(found.values())


def _fear(board: Board, ship: Ship, reply: int, scores: dict[Hex, float]) -> None:
    """Take off what the enemy could do to this ship in each hex."""
    grid = board.scenario.grid
    without = board.with_ships(ship._replace(eliminated=True))
    caution = 1 + _CAUTION * max(_lead(board, ship.side), 0) * (reply / _LAST_TURN) ** 2
    for enemy, starts in _squadrons(board, ENEMY[ship.side]):
        stations = reach(without.voyage(enemy, reply)._replace(starts=starts)) | starts
        many = min(starts.bit_count(), _ROOM)
        for arrows, ring in ((True, grid.in_bowshot), (False, grid.adjacent)):
            if (
                threat := gain(board, enemy, ship, arrows, reply)
                * (1 if ship.kind == ANTOKU else _FEAR[arrows] * caution)
            ) > 0:
                for place in scores:
                    if open_to := ring[place] & stations:
                        scores[place] -= threat * min(open_to.bit_count(), many)


@lru_cache(maxsize=8)
def _from_the_line(scenario: Scenario) -> tuple[dict[Hex, int], Hexes]:
    """Each hex's cost to the line, on the last tide and an empty sea; and the hexes within one move."""
    backwards = tuple(
        (-step, tuple((cost, shifted(hexes, -step) & scenario.water) for cost, hexes in by_cost))
        for step, by_cost in scenario.ways(_LAST_TURN)
    )
    furthest = 3 * (scenario.grid.columns + scenario.grid.rows)
    levels = flood(Voyage(scenario.line, backwards, furthest, 0, 0, 0))
    points = dict.fromkeys(each(scenario.water), furthest)
    points |= {place: spent for spent, level in enumerate(levels) for place in each(level)}
    return points, sum(levels[: ALLOWANCES["healthy"] + 1])


def _press_west(board: Board, ship: Ship, turn: int, scores: dict[Hex, float]) -> None:
    if ship.over:
        return
    points, near = _from_the_line(board.scenario)
    clear = near & ~board.voyage(ship, turn).zones
    ahead = sum("moved" in friend.deeds and clear >> friend.at & 1 for friend in board.fleets["genji"])
    runs = turn < _LAST_TURN and TIDES[turn + 1] == "genji" and ahead + board.through() < _RUNNERS
    for place in scores:
        if not points[place]:
            scores[place] += _CROSSING * (1 + 9 * board.through())
        elif turn < _LAST_TURN:
            scores[place] -= _WESTWARD * points[place]
            if runs and clear >> place & 1:
                scores[place] += _POISED - _HEAD_START * points[place]


def _hold_the_strait(board: Board, ship: Ship, turn: int, scores: dict[Hex, float]) -> None:
    """Keep between the Genji and their line, and keep them from it and from Antoku."""
    scenario, grid = board.scenario, board.scenario.grid
    points, near = _from_the_line(scenario)
    if ship.kind == ANTOKU:
        for place in scores:
            scores[place] -= _WESTWARD * points[place]
        return
    rearmost = sorted((points[one.at], one.key) for one in board.fleets["heike"] if one.kind == "heike")
    if turn < _LAST_TURN and (points[ship.at], ship.key) in rearmost[:_REARGUARD]:
        for place in scores:
            scores[place] -= _POST * max(points[place] - 3, 0)
    # Yoshitsune cannot be stopped, but it takes a second ship to win.
    runners = [enemy for enemy in board.fleets["genji"] if enemy.kind != YOSHITSUNE and not enemy.over]
    if not runners:
        return
    foremost = min(points[enemy.at] for enemy in runners)
    for place in scores:
        scores[place] -= _OUTFLANKED * (turn - 1) * max(points[place] - foremost, 0)
    without = board.with_ships(ship._replace(eliminated=True))
    voyage = without.voyage(min(runners, key=lambda enemy: enemy.damaged), turn)
    voyage = voyage._replace(starts=sum(1 << enemy.at for enemy in runners))
    emperor = board.ships[ANTOKU].at
    round_him = grid.adjacent[emperor] | grid.in_bowshot[emperor]

    def danger(reached: Hexes) -> float:
        through = (reached & scenario.line).bit_count()
        return (
            _BREACH * (through > 0)
            + _GIVING_WAY * ((reached & near).bit_count() + 3 * through)
            + _GUARD * (reached & round_him).bit_count()
        )

    unopposed = reach(voyage)
    if not (worst := danger(unopposed)):
        return
    in_the_way = [place for place in scores if grid.adjacent[place] & unopposed]
    in_the_way.sort(key=scores.__getitem__, reverse=True)
    half = _SECOND_LOOKS // 2
    rest = in_the_way[half:]
    for place in in_the_way[:half] + rest[:: len(rest) // half + 1]:
        blocked = voyage._replace(
            barred=voyage.barred | 1 << place, zones=voyage.zones | grid.adjacent[place]
        )
        scores[place] += worst - danger(reach(blocked))
