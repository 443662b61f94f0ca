"""How good a position is for a side, as the greedy player and the computer see it."""

from math import tanh

from ejd.games.ohama.map.estimates import Reckoner, Sketch
from ejd.games.ohama.rules.terms import CITIES, ENEMY, TURNS

__all__ = ["at_a_glance", "with_foresight"]

_VICTORY = 100.0
# How likely a force one, two or three marches away is to strike before it can be answered.
_THEIR_REACH, _OUR_REACH = (0.0, 0.75, 0.3, 0.06), (0.0, 0.04, 0.01, 0.0)
# By turns left: how much of a defeat it is for Ohama not to have won yet, which makes him take risks.
_CLOCK = {0: 70, 1: 45, 2: 25, 3: 12}


def at_a_glance(reckoner: Reckoner, sketch: Sketch, side: str) -> float:
    """Strength, cities held, and how near the strongest force is to a city that is not held."""
    if winner := _winner(reckoner, sketch):
        return _VICTORY if winner == side else -_VICTORY
    score = sum(
        (host.mean + host.leaders) * (1 if host.side == side else -1) for host in sketch.hosts.values()
    )
    wanted = [city for city in CITIES if sketch.holders[city] != side]
    own = [(host.mean, box) for box, host in sketch.hosts.items() if host.side == side and host.leaders]
    if wanted and own:
        strength, box = max(own)
        score += strength * 0.8 ** min(reckoner.view.scenario.distances[box][city] for city in wanted) * 2
        score += strength
    return score - 30 * len(wanted)


def with_foresight(reckoner: Reckoner, sketch: Sketch, side: str) -> float:
    """Also weighs what each side can bring to each city in the time left, and what either threatens."""
    if winner := _winner(reckoner, sketch):
        return _VICTORY if winner == side else -_VICTORY
    view = reckoner.view
    distances, turns_left = view.scenario.distances, TURNS - view.turn + view.plotting
    needs_leader = view.laws["force"] == "led"
    # A distant army counts for less, and for much less as time runs out.
    fading = 0.9 if turns_left > 5 else 0.86 if turns_left > 3 else 0.75
    material, margins = 0.0, []
    for host in sketch.hosts.values():
        material += (0.8 * host.mean + 0.8 * host.leaders) * (1 if host.side == "ohama" else -1)
    for city in CITIES:
        best, rest, marches = {"ohama": 0.0, "ohtomo": 0.0}, {"ohama": 0.0, "ohtomo": 0.0}, distances[city]
        for box, host in sketch.hosts.items():
            weight = host.mean * fading ** marches[box]
            rest[host.side] += weight
            if (host.leaders or box == city or not needs_leader) and weight > best[host.side]:
                best[host.side] = weight
        lead = 0.7 * (best["ohama"] - best["ohtomo"]) + 0.3 * (rest["ohama"] - rest["ohtomo"])
        held = {"ohama": 1, "ohtomo": -1, None: 0}[sketch.holders[city]]
        margins.append(14 * tanh(lead / 14) + held * 3)
        if city == "wakyo":
            material += held * 0.7 * turns_left  # the cards to come
    score = material + min(margins) + 0.45 * max(margins)  # Ohama needs both
    score -= _CLOCK.get(turns_left, 0)
    score = score if side == "ohama" else -score
    theirs = _threat(reckoner, sketch, ENEMY[side], _THEIR_REACH)
    ours = _threat(reckoner, sketch, side, _OUR_REACH)
    return -theirs * _VICTORY + (1 - theirs) * (ours * _VICTORY + (1 - ours) * score)


def _winner(reckoner: Reckoner, sketch: Sketch) -> str | None:
    if sketch.slain:
        return ENEMY[sketch.slain]
    view = reckoner.view
    counts = view.laws["cities"] == "at-once" or view.turn == TURNS
    return "ohama" if counts and sketch.holders["wakyo"] == sketch.holders["ootsu"] == "ohama" else None


def _threat(reckoner: Reckoner, sketch: Sketch, side: str, reach: tuple[float, ...]) -> float:
    """The chance that this side soon wins outright, by the enemy's prince or by the second city."""
    hosts, distances = sketch.hosts, reckoner.view.scenario.distances
    needs_leader = reckoner.laws["force"] == "led"
    wanted = [city for city in CITIES if sketch.holders[city] != side] if side == "ohama" else []
    lair = next((box for box, host in hosts.items() if host.prince and host.side != side), None)
    worst = 0.0
    for box, host in hosts.items():
        if host.side != side or (needs_leader and not host.leaders):
            continue
        if len(wanted) == 1 and (marches := distances[box][wanted[0]]) < len(reach):
            garrison = hosts.get(wanted[0])
            worst = max(worst, reach[marches] * (reckoner.chance_to_win(host, garrison) if garrison else 1))
        if lair and (marches := distances[box][lair]) < len(reach):
            cornered = marches == 1 and not any(reckoner.refuges(sketch, lair, ENEMY[side], box))
            worst = max(worst, reach[marches] * reckoner.chance_to_slay(host, hosts[lair], cornered))
    return worst
