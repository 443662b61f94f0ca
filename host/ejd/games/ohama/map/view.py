"""A war, or a seat's view of one, ready for the page. What the view leaves out is null."""

from typing import Any

from ejd.core.messages import msg
from ejd.games.ohama.map.board import Force, total
from ejd.games.ohama.map.messages import failed_action, place
from ejd.games.ohama.map.scenario import DECK, EFFECTS, Scenario
from ejd.games.ohama.map.scenario_reader import LIMITS
from ejd.games.ohama.map.settings import SETTINGS
from ejd.games.ohama.map.war import PLOTS, Task, War
from ejd.games.ohama.rules.card_and_victory import WITH_THE_CARD
from ejd.games.ohama.rules.terms import (
    ACTIONS,
    ACTIONS_A_TURN,
    CHITS,
    CITIES,
    RULES,
    SIDES,
    TURNS,
    turn_in_words,
)

__all__ = ["describe", "editor_data"]

_TASKS = {
    "march": msg("{side} marches", context="name of an action"),
    "recruit": msg("{side} recruits", context="name of an action"),
    "retreat": msg("{side} retreats from {box}"),
    "tie": msg("Equal totals at {box}"),
    "remove-commander": msg("{side} removes a commander"),
    "remove-unit": msg("{side} removes a unit"),
    "ruling": msg("Carry out {side}'s card"),
    "go-on": msg("Play goes on"),
}


def describe(war: War) -> dict[str, Any]:
    turn = war.turn + war.plotting
    return {
        "scenario": _scenario(war.scenario),
        "computer": war.computer,
        "turn": turn,
        "turns": TURNS,
        "stages": [turn_in_words(number) for number in range(TURNS + 1)],
        "rules": RULES,
        "plotting": war.plotting,
        "assigned": war.assigned,
        "waiting_for": war.waiting_for(),
        "first": war.rules["first"],
        "needs_leader": war.rules["force"] == "led",
        "holders": dict(war.board.holders),
        "stacks": {box: _force(war, stack) for box, stack in war.board.stacks.items()},
        "lost": _force(war, war.lost),
        "trail": war.trail,
        "task": war.task and _task(war, war.task),
        "fight": _fight(war),
        "chit_names": CHITS,
        "legal_plots": [" ".join(plot) for plot in PLOTS[war.rules["chits"]]],
        "camps": {side: _camp(war, side, turn) for side in SIDES} if war.pools else {},
        "put_away": war.put_away,
        "settings": [
            {**setting, "chosen": war.rules[key], "assumed": bool(war.assumption_marks(key))}
            for key, setting in zip(SETTINGS, _settings(), strict=True)
        ],
    }


def editor_data() -> dict[str, Any]:
    """A scenario with only what the sources state, and the words for all that can be chosen."""
    places = {
        "ootsu": (CITIES["ootsu"], [200, 200], "ohtomo"),
        "wakyo": (CITIES["wakyo"], [200, 700], "ohtomo"),
        "kuwana": (msg("Kuwana"), [850, 400], "ohama"),
    }
    boxes: dict[str, Any] = {
        key: {"name": name.en, "name_ja": name.ja, "at": at, "holder": side}
        for key, (name, at, side) in places.items()
    }
    boxes["kuwana"]["recruiting"] = True
    princes = [
        {"name": name.en, "name_ja": name.ja, "side": side, "prince": True} for side, name in SIDES.items()
    ]
    princes[0]["box"] = "kuwana"
    return {
        "map": {"boxes": boxes, "leaders": princes},
        "sides": SIDES,
        "cities": list(CITIES),
        "effects": {key: name for key, (name, _) in EFFECTS.items()},
        "settings": _settings(),
        "limits": LIMITS | {"deck": DECK},
    }


def _settings() -> list[dict[str, Any]]:
    return [{"key": key, **setting._asdict()} for key, setting in SETTINGS.items()]


def _scenario(scenario: Scenario) -> dict[str, Any]:
    return {
        "title": scenario.title,
        "invented": scenario.invented,
        "boxes": {
            key: {"name": box.name, "at": box.at, "recruiting": box.recruiting, "city": key in CITIES}
            for key, box in scenario.boxes.items()
        },
        "roads": scenario.roads,
        "waters": scenario.waters,
        "hills": scenario.hills,
        "mix": {side: sorted(mix) for side, mix in scenario.mix.items()},
        "cards": [{"name": it.name, "effect": it.effect, "text": it.explained()} for it in scenario.cards],
    }


def _force(war: War, force: Force) -> list[dict[str, Any]]:
    leaders = war.scenario.leaders
    return [{**it._asdict(), "name": None if it.rank == "unit" else leaders[it.id].name} for it in force]


def _task(war: War, task: Task) -> dict[str, Any]:
    legal = war.legal(task.side)
    marchers = war.marchers(task.side) if task.kind == "march" else {}
    last = war.chits[-1]
    return {
        "kind": task.kind,
        "side": task.side,
        "words": _TASKS[task.kind].fill(side=SIDES[task.side], box=task.box and place(war, task.box)),
        "amount": task.amount,
        "box": task.box,
        "afield": _force(war, task.force) if task.kind in ("retreat", "tie") else [],
        "marches": {
            box: {"pieces": [piece.id for piece in force], "to": war.scenario.neighbours[box]}
            for box, force in marchers.items()
        },
        "boxes": [action["box"] for action in legal if "box" in action],
        "pieces": [action["piece"] for action in legal if "piece" in action],
        "may_pass": war.may_pass(),
        "card": None if task.kind == "go-on" else last.card,
    }


def _fight(war: War) -> dict[str, Any] | None:
    if not (fight := war.fight):
        return None
    return {
        "box": fight.box,
        "attacker": fight.attacker,
        "loser": fight.loser,
        "forces": {side: _force(war, force) for side, force in fight.forces.items()},
        "totals": {side: total(force) for side, force in fight.forces.items()},
        "lost": [piece.id for piece in fight.lost],
    }


def _camp(war: War, side: str, turn: int) -> dict[str, Any]:
    own = [chit for chit in war.chits if chit.side == side]
    revealed = [
        {"kind": it.kind, "revealed": True, "fault": it.fault and failed_action(side, it.kind, it.fault)}
        for it in own
        if it.turn == turn
    ]
    hidden = [{"kind": kind, "revealed": False, "fault": None} for kind in war.plots.get(side, ())]
    used = {it.turn: it for it in own if it.kind in WITH_THE_CARD and not it.fault}

    def card(number: int) -> dict[str, Any]:
        chit = used.get(number)
        fate = (
            ("given-up" if chit.card is None else "played") if chit else "missed" if number < turn else None
        )
        return {"card": chit.card if chit and fate == "played" else war.hands[side][number - 1], "fate": fate}

    faults = {kind: war.fault(side, kind) for kind in ACTIONS}
    return {
        "chits": (revealed + hidden)[:ACTIONS_A_TURN],
        "cards": [card(number) for number in range(1, TURNS + 1)],
        "recruits_left": len(war.pools[side]),
        "haste": war.extra_moves.get(side, 0),
        "faults": {kind: fault and failed_action(side, kind, fault) for kind, fault in faults.items()},
    }
