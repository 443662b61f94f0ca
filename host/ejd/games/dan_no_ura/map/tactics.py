"""The computer's scoring of attacks and hexes, in expected victory points."""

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
_ANTOKU_VALUE = 30.0
_CROSSING_VALUE = 6.0
_DAMAGE_SHARE = 0.42  # the share of a ship's worth that damage takes
_BAR_VALUE = 0.04  # per column of a ship's bar, per turn left
_PRIOR_HIT_CHANCE = 0.12  # the chance that a friend's arrow has damaged the target first
_SURVIVAL_CHANCE = 0.88  # the chance that the target survives one friend's attack
_ENEMY_ATTACK_RATES = (0.08, 0.03)  # the share of its possible melees, and shots, that the enemy makes
_CAUTION = 0.5  # extra weight on threats in the last turn, per ship of lead
_BLOCKED_SHOT_SHARE = 0.8  # the share of a friend's shot that is lost by lying in its line
_LAST_MOVE_VALUE = 1.0  # what the Genji gain by moving last
_MELEE_THRESHOLD = 0.06  # the gain that a last-turn melee needs, per ship of lead
_MAX_ATTACKERS = 3  # a ship is seldom attacked from more hexes than this
_APPROACH_VALUE = 0.035  # per hex nearer to the enemy
_WESTWARD_VALUE = 0.01  # per movement point nearer to the western line
_NEAR_LINE_BONUS = 3.0  # for being within one move of the line, for the first _RUNNERS ships
_NEARER_LINE_BONUS = 0.1  # for those ships, per point nearer still
_RUNNERS = 3
_REARGUARD = 1  # Heike ships that stay by the line
_STRAY_PENALTY = 0.3  # per point that a rearguard ship strays from the line
_OUTFLANKED_PENALTY = 0.005  # per point further from the line than the leading Genji, per turn gone
_BREACH_PENALTY = 2.6  # if the Genji can reach the line
_OPEN_HEX_PENALTY = 0.01  # per hex near the line that the Genji can reach
_ANTOKU_THREAT_PENALTY = 0.14  # per hex from which the Genji can attack Antoku
_HEXES_SEARCHED = 14  # how many hexes are tested against the enemy's full reply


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
        for arrows, best, ring in ((True, shots, grid.in_arrow_range), (False, melees, grid.adjacent)):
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
    for place, value in openings(board, ship, within, _marginal_gain(board, ship, turn)).items():
        scores[place] += value
    _subtract_blocked_shots(board, ship, turn, scores)
    if reply <= _LAST_TURN:
        _subtract_threats(board, ship, reply, scores)
    if turn < _LAST_TURN and ship.kind != ANTOKU:
        _score_approach(board, ship, within, scores)
    if ship.side == "genji":
        _score_advance(board, ship, turn, scores)
    else:
        _score_defence(board, ship, turn, scores)
    scores[ship.at] += 0.02  # a move that gains nothing only makes the other player wait
    return max(scores, key=lambda place: scores[place] + rng.random() / 60)


def _lead(board: Board, side: str) -> float:
    """How far a side is ahead on points."""
    return (board.points(side) - board.points(ENEMY[side])) / _ordinary_points(board.scenario)


def worth_making(board: Board, attack_gain: float, side: str, phase: str, turn: int) -> bool:
    """Whether to attack. In the last turn only the side that is behind should risk a melee."""
    if phase == "arrows" or turn < _LAST_TURN or attack_gain > _CROSSING_VALUE:
        return attack_gain > 0
    ahead = _lead(board, side)
    if side == "genji":  # the game's last phase
        return ahead <= 0 and attack_gain > -_CROSSING_VALUE
    return attack_gain > _MELEE_THRESHOLD * (ahead - _LAST_MOVE_VALUE)


def _ordinary_points(scenario: Scenario) -> float:
    return (scenario.kinds["heike"].points + scenario.kinds["genji"].points) / 2 or 1


def _worth(scenario: Scenario, kind: str, damaged: bool, turn: int) -> float:
    if kind == ANTOKU:
        whole = _ANTOKU_VALUE
    else:
        row = scenario.kinds[kind]
        whole = row.points / _ordinary_points(scenario) + _BAR_VALUE * row.white * (_LAST_TURN - turn)
    # In the last turn only a sinking counts.
    return whole * (1 - _DAMAGE_SHARE * damaged * (0.5 if turn >= _LAST_TURN else 1))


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


def _marginal_gain(board: Board, ship: Ship, turn: int) -> Callable[[Ship, bool], float]:
    """As `gain`, allowing for the friends that already aim at the target."""
    grid = board.scenario.grid
    placed = sum(1 << friend.at for friend in board.fleets[ship.side] if "moved" in friend.deeds)

    def worth(target: Ship, arrows: bool) -> float:
        value = gain(board, ship, target, arrows, turn)
        archers = (grid.in_arrow_range[target.at] & placed).bit_count()
        if not target.damaged:  # an arrow before this one may have left it damaged
            wounded = gain(board, ship, target._replace(damaged=True), arrows, turn)
            value += max(wounded - value, 0) * min(archers, 3) * _PRIOR_HIT_CHANCE
        return value * _SURVIVAL_CHANCE ** (archers + (grid.adjacent[target.at] & placed).bit_count())

    return worth


def _subtract_blocked_shots(board: Board, ship: Ship, turn: int, scores: dict[Hex, float]) -> None:
    """Penalise hexes that block a friend's best shot, by what its second choice would lose."""
    for friend in board.fleets[ship.side]:
        if "moved" in friend.deeds and (targets := board.targets(friend, True)):
            *others, (best, place) = sorted((gain(board, friend, one, True, turn), one.at) for one in targets)
            if (between := (friend.at + place) // 2) in scores:
                scores[between] -= _BLOCKED_SHOT_SHARE * (best - (others[-1][0] if others else 0))


def _score_approach(board: Board, ship: Ship, within: Hexes, scores: dict[Hex, float]) -> None:
    """A ship that lags behind cannot attack next turn either."""
    grid, near = board.scenario.grid, board.held[ENEMY[ship.side]]
    for distance in range(1, grid.columns + grid.rows):
        near |= grid.around(near) & board.scenario.water
        for place in each(within & near):
            scores[place] -= _APPROACH_VALUE * max(distance, 2)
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


def _subtract_threats(board: Board, ship: Ship, reply: int, scores: dict[Hex, float]) -> None:
    """Penalise each hex by the harm that the enemy could do to this ship there."""
    grid = board.scenario.grid
    without = board.with_ships(ship._replace(eliminated=True))
    caution = 1 + _CAUTION * max(_lead(board, ship.side), 0) * (reply / _LAST_TURN) ** 2
    for enemy, starts in _squadrons(board, ENEMY[ship.side]):
        stations = reach(without.voyage(enemy, reply)._replace(starts=starts)) | starts
        many = min(starts.bit_count(), _MAX_ATTACKERS)
        for arrows, ring in ((True, grid.in_arrow_range), (False, grid.adjacent)):
            if (
                threat := gain(board, enemy, ship, arrows, reply)
                * (1 if ship.kind == ANTOKU else _ENEMY_ATTACK_RATES[arrows] * caution)
            ) > 0:
                for place in scores:
                    if open_to := ring[place] & stations:
                        scores[place] -= threat * min(open_to.bit_count(), many)


@lru_cache(maxsize=8)
def _costs_to_line(scenario: Scenario) -> tuple[dict[Hex, int], Hexes]:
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


def _score_advance(board: Board, ship: Ship, turn: int, scores: dict[Hex, float]) -> None:
    if ship.over:
        return
    points, near = _costs_to_line(board.scenario)
    clear = near & ~board.voyage(ship, turn).zones
    ahead = sum("moved" in friend.deeds and clear >> friend.at & 1 for friend in board.fleets["genji"])
    runs = turn < _LAST_TURN and TIDES[turn + 1] == "genji" and ahead + board.through() < _RUNNERS
    for place in scores:
        if not points[place]:
            scores[place] += _CROSSING_VALUE * (1 + 9 * board.through())
        elif turn < _LAST_TURN:
            scores[place] -= _WESTWARD_VALUE * points[place]
            if runs and clear >> place & 1:
                scores[place] += _NEAR_LINE_BONUS - _NEARER_LINE_BONUS * points[place]


def _score_defence(board: Board, ship: Ship, turn: int, scores: dict[Hex, float]) -> None:
    """Keep between the Genji and their line, and keep them from it and from Antoku."""
    scenario, grid = board.scenario, board.scenario.grid
    points, near = _costs_to_line(scenario)
    if ship.kind == ANTOKU:
        for place in scores:
            scores[place] -= _WESTWARD_VALUE * points[place]
        return
    rearmost = sorted((points[one.at], one.key) for one in board.fleets["heike"] if one.kind == "heike")
    if turn < _LAST_TURN and (points[ship.at], ship.key) in rearmost[:_REARGUARD]:
        for place in scores:
            scores[place] -= _STRAY_PENALTY * max(points[place] - 3, 0)
    # Yoshitsune cannot be stopped, but it takes a second ship to win.
    runners = [enemy for enemy in board.fleets["genji"] if enemy.kind != YOSHITSUNE and not enemy.over]
    if not runners:
        return
    foremost = min(points[enemy.at] for enemy in runners)
    for place in scores:
        scores[place] -= _OUTFLANKED_PENALTY * (turn - 1) * max(points[place] - foremost, 0)
    without = board.with_ships(ship._replace(eliminated=True))
    voyage = without.voyage(min(runners, key=lambda enemy: enemy.damaged), turn)
    voyage = voyage._replace(starts=sum(1 << enemy.at for enemy in runners))
    emperor = board.ships[ANTOKU].at
    around_emperor = grid.adjacent[emperor] | grid.in_arrow_range[emperor]

    def danger(reached: Hexes) -> float:
        through = (reached & scenario.line).bit_count()
        return (
            _BREACH_PENALTY * (through > 0)
            + _OPEN_HEX_PENALTY * ((reached & near).bit_count() + 3 * through)
            + _ANTOKU_THREAT_PENALTY * (reached & around_emperor).bit_count()
        )

    unopposed = reach(voyage)
    if not (worst := danger(unopposed)):
        return
    in_the_way = [place for place in scores if grid.adjacent[place] & unopposed]
    in_the_way.sort(key=scores.__getitem__, reverse=True)
    half = _HEXES_SEARCHED // 2
    rest = in_the_way[half:]
    for place in in_the_way[:half] + rest[:: len(rest) // half + 1]:
        blocked = voyage._replace(
            barred=voyage.barred | 1 << place, zones=voyage.zones | grid.adjacent[place]
        )
        scores[place] += worst - danger(reach(blocked))
