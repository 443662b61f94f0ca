"""How good a position is for a side, as the greedy player and the computer see it."""

from math import tanh

from ejd.games.ohama.map.estimates import Estimator, Forecast
from ejd.games.ohama.rules.terms import CITIES, ENEMY, TURNS

__all__ = ["greedy_score", "strategic_score"]

_VICTORY = 100.0
# How likely a force one, two or three marches away is to strike before it can be answered.
_THEIR_REACH, _OUR_REACH = (0.0, 0.75, 0.3, 0.06), (0.0, 0.04, 0.01, 0.0)
# Ohama's penalty for not having won yet, by turns left. It makes him take risks near the end.
_TIME_PENALTY = {0: 70, 1: 45, 2: 25, 3: 12}


def greedy_score(estimator: Estimator, forecast: Forecast, side: str) -> float:
    """Strength, cities held, and how near the strongest force is to a city that is not held."""
    if winner := _winner(estimator, forecast):
        return _VICTORY if winner == side else -_VICTORY
    score = sum(
        (army.mean + army.leaders) * (1 if army.side == side else -1) for army in forecast.armies.values()
    )
    wanted = [city for city in CITIES if forecast.holders[city] != side]
    own = [(army.mean, box) for box, army in forecast.armies.items() if army.side == side and army.leaders]
    if wanted and own:
        strength, box = max(own)
        score += strength * 0.8 ** min(estimator.view.scenario.distances[box][city] for city in wanted) * 2
        score += strength
    return score - 30 * len(wanted)


def strategic_score(estimator: Estimator, forecast: Forecast, side: str) -> float:
    """Also weighs what each side can bring to each city in the time left, and what either threatens."""
    if winner := _winner(estimator, forecast):
        return _VICTORY if winner == side else -_VICTORY
    view = estimator.view
    distances, turns_left = view.scenario.distances, TURNS - view.turn + view.plotting
    needs_leader = view.rules["force"] == "led"
    # A distant army counts for less, and for much less as time runs out.
    fading = 0.9 if turns_left > 5 else 0.86 if turns_left > 3 else 0.75
    material, margins = 0.0, []
    for army in forecast.armies.values():
        material += (0.8 * army.mean + 0.8 * army.leaders) * (1 if army.side == "ohama" else -1)
    for city in CITIES:
        best, rest, marches = {"ohama": 0.0, "ohtomo": 0.0}, {"ohama": 0.0, "ohtomo": 0.0}, distances[city]
        for box, army in forecast.armies.items():
            weight = army.mean * fading ** marches[box]
            rest[army.side] += weight
            if (army.leaders or box == city or not needs_leader) and weight > best[army.side]:
                best[army.side] = weight
        lead = 0.7 * (best["ohama"] - best["ohtomo"]) + 0.3 * (rest["ohama"] - rest["ohtomo"])
        held = {"ohama": 1, "ohtomo": -1, None: 0}[forecast.holders[city]]
        margins.append(14 * tanh(lead / 14) + held * 3)
        if city == "wakyo":
            material += held * 0.7 * turns_left  # the cards to come
    score = material + min(margins) + 0.45 * max(margins)  # Ohama needs both
    score -= _TIME_PENALTY.get(turns_left, 0)
    score = score if side == "ohama" else -score
    theirs = _threat(estimator, forecast, ENEMY[side], _THEIR_REACH)
    ours = _threat(estimator, forecast, side, _OUR_REACH)
    return -theirs * _VICTORY + (1 - theirs) * (ours * _VICTORY + (1 - ours) * score)


def _winner(estimator: Estimator, forecast: Forecast) -> str | None:
    if forecast.slain:
        return ENEMY[forecast.slain]
    view = estimator.view
    counts = view.rules["cities"] == "at-once" or view.turn == TURNS
    return "ohama" if counts and forecast.holders["wakyo"] == forecast.holders["ootsu"] == "ohama" else None


def _threat(estimator: Estimator, forecast: Forecast, side: str, reach: tuple[float, ...]) -> float:
    """The chance that this side soon wins outright, by the enemy's prince or by the second city."""
    armies, distances = forecast.armies, estimator.view.scenario.distances
    needs_leader = estimator.rules["force"] == "led"
    wanted = [city for city in CITIES if forecast.holders[city] != side] if side == "ohama" else []
    prince_box = next((box for box, army in armies.items() if army.prince and army.side != side), None)
    worst = 0.0
    for box, army in armies.items():
        if army.side != side or (needs_leader and not army.leaders):
            continue
        if len(wanted) == 1 and (marches := distances[box][wanted[0]]) < len(reach):
            garrison = armies.get(wanted[0])
            worst = max(worst, reach[marches] * (estimator.chance_to_win(army, garrison) if garrison else 1))
        if prince_box and (marches := distances[box][prince_box]) < len(reach):
            cornered = marches == 1 and not any(
                estimator.retreat_boxes(forecast, prince_box, ENEMY[side], box)
            )
            worst = max(
                worst, reach[marches] * estimator.chance_to_kill_prince(army, armies[prince_box], cornered)
            )
    return worst
