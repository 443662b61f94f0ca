"""What each event does to a battle on the map."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

from ejd.charts.model import Chart
from ejd.charts.questions import Attack
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.games.dan_no_ura.map import formations, illegal_moves, messages, opponent, view
from ejd.games.dan_no_ura.map.board import DEED_OF, Board
from ejd.games.dan_no_ura.map.hexes import Hex
from ejd.games.dan_no_ura.map.movement import cost_to, flood, path_to
from ejd.games.dan_no_ura.map.scenario import Scenario, Ship
from ejd.games.dan_no_ura.map.scenario_reader import read_scenario
from ejd.games.dan_no_ura.map.settings import SETTINGS
from ejd.games.dan_no_ura.map.state import FIRST_MOVE, BattleState
from ejd.games.dan_no_ura.rules import combat, sequence, victory
from ejd.games.dan_no_ura.rules import messages as shared_messages
from ejd.games.dan_no_ura.rules.fleets import ANTOKU
from ejd.games.dan_no_ura.rules.sequence import END, SET_UP, SIDES
from ejd.games.engine.event import Event
from ejd.games.engine.game import Ending, SlipWarning
from ejd.games.engine.log import Line
from ejd.games.engine.refereed import LEVELS, Action, Refereed

__all__ = ["DanNoUraMap"]

_PAUSES = {"move": 0.55, "roll": 1.3}


@dataclass(frozen=True)
class DanNoUraMap(BattleState, Refereed):
    name = "dan-no-ura-map"
    kind = "dan-no-ura"
    title = msg("Dan-no-ura on the map")
    sides = SIDES
    players = opponent.PLAYERS

    @classmethod
    def read_map(cls, fields: Mapping[str, Any]) -> Scenario:
        return read_scenario(fields)

    @classmethod
    def blank_map(cls, chart: Chart) -> dict[str, Any]:
        return view.blank_map(chart)

    def pause(self, action: Action) -> float:
        return _PAUSES.get(action["type"], 0.8)

    def ask(self, declared: Event) -> Attack:
        return self.board.scenario.attack(*self._fighters(declared), self.now.phase == "arrows")

    def after(self, event: Event) -> tuple[Self, list[Line]]:
        state = replace(self, wake=()) if self.wake else self
        handlers = {
            "settings": state._after_settings,
            "swap": state._after_swap,
            "phase": state._after_phase,
            "move": state._after_move,
            "roll": state._after_roll,
            "ship": state._after_ruling,
        }
        return handlers[event.choice("type", handlers)](event)

    def together(self, request: Event) -> list[Action]:
        leader, to = self._ship(request), self._hex(request, "to")
        moved, _ = self._after_move(request)
        following = formations.following_moves(self.board, moved.board, leader, self.moving.turn)
        return [self.move(leader, to), *(self.move(*move) | {"follows": True} for move in following)]

    def is_invented(self) -> bool:
        return self.board.scenario.invented

    def warning_before(self, event: Event) -> SlipWarning | None:
        fleet = self.board.fleets[self.now.side] if self.now.side else []
        has_moved = any("moved" in ship.deeds for ship in fleet)
        can_move = any(self.board.may_act(ship, "move") for ship in fleet)
        return sequence.warning_before_leaving(self.now, event) if can_move and not has_moved else None

    def stage(self) -> Words:
        return sequence.stage(self.now)

    def turn_number(self) -> int | None:
        return self.now.turn if self.now.side else None

    def endings(self) -> list[Ending]:
        board = self.board
        points = {side: board.points(side) for side in SIDES} if self.now == END else None
        return victory.endings(board.ships[ANTOKU].eliminated, board.through(), board.afloat("genji"), points)

    def summary(self) -> list[Line]:
        return messages.summary(self.board)

    def describe(self) -> dict[str, Any]:
        return view.describe(self)

    def _ship(self, event: Event, key: str = "ship") -> Ship:
        return self.board.ships[event.choice(key, self.board.ships)]

    def _hex(self, event: Event, key: str) -> Hex:
        place = self.board.scenario.grid.labelled.get(event.text(key, 4))
        if place is None:
            raise illegal_moves.IllegalError(self.board, "land")
        return place

    def _fighters(self, declared: Event) -> tuple[Ship, Ship]:
        ship, target = self._ship(declared), self._ship(declared, "target")
        illegal_moves.check_attack(self.board, ship, target, self.now)
        return ship, target

    def _with_ships(self, *ships: Ship) -> Self:
        return replace(self, laid_out=self.board.with_ships(*ships))

    def _after_settings(self, event: Event) -> tuple[Self, list[Line]]:
        state, lines = self, []
        if self.laid_out is None and "map" in event:
            scenario = _scenario(json.dumps(event.whole("map")))
            state = replace(state, laid_out=Board(scenario, {ship.key: ship for ship in scenario.ships}))
            lines.append(messages.map_used(scenario))
        board = state.board
        if "computer" in event:
            state = replace(state, computer=event.choice("computer", (*SIDES, None)))
            lines.append(messages.seat_taken(state.computer))
        if "level" in event:
            state = replace(state, level=event.choice("level", LEVELS))
        if "rules" in event:
            given = event.part("rules")
            chosen = {
                rule: given.choice(rule, choices) for rule, choices in SETTINGS.items() if rule in given
            }
            state = replace(state, laid_out=Board(board.scenario.with_rules(chosen), board.ships))
            _check_still_legal(state.board)
            lines += [
                messages.rule_chosen(rule, choice, self.now != SET_UP) for rule, choice in chosen.items()
            ]
        return state, lines or [shared_messages.SETTINGS_CHANGED]

    def _after_swap(self, event: Event) -> tuple[Self, list[Line]]:
        one, other, scenario = self._ship(event), self._ship(event, "with"), self.board.scenario
        if (
            self.now != SET_UP
            or one is other
            or one.side != other.side
            or {one.key, other.key} - scenario.leaders
        ):
            raise EjdError(
                msg("Leaders can swap only if they are on the same side, and only before the first move.")
            )
        swapped = self._with_ships(one._replace(at=other.at), other._replace(at=one.at))
        return swapped, [messages.swapped(scenario, one, other)]

    def _after_phase(self, event: Event) -> tuple[Self, list[Line]]:
        then, line = sequence.after_phase(self.now, event, earliest=FIRST_MOVE)
        rested = [] if then.turn == self.now.turn else self.board.ships.values()
        state = self._with_ships(*(ship._replace(deeds=()) for ship in rested if ship.deeds))
        return replace(state, now=then), [line]

    def _after_move(self, event: Event) -> tuple[Self, list[Line]]:
        board, now, ship, to = self.board, self.moving, self._ship(event), self._hex(event, "to")
        event.flag("follows")  # Stored, so that an undo takes back the whole formation's move.
        illegal_moves.check_turn(board, ship, now, "move")
        illegal_moves.check_free_water(board, to)
        voyage = board.voyage(ship, now.turn)
        levels = flood(voyage)
        if not (spent := cost_to(levels, to)):
            raise illegal_moves.unreachable(board, ship, now.turn, to)
        crosses = ship.side == "genji" and not ship.over and bool(board.scenario.line >> to & 1)
        after = board.with_ships(
            ship._replace(at=to, over=ship.over or crosses, deeds=(*ship.deeds, "moved"))
        )
        state = replace(self, laid_out=after, now=now, wake=path_to(voyage, levels, to, spent))
        return state, [messages.moved(board.scenario, ship, to, spent, crosses)]

    def _after_roll(self, event: Event) -> tuple[Self, list[Line]]:
        (ship, target), verdict = self._fighters(event.part("declared")), event.whole("verdict")
        deed = DEED_OF[str(self.now.phase)]
        fighters = (ship if deed in ship.deeds else ship._replace(deeds=(*ship.deeds, deed)), target)
        effects = combat.effects(verdict)
        state = self._with_ships(*(_after_effect(fighter, effects[fighter.side]) for fighter in fighters))
        named = {one.side: (self.board.scenario.name(one), one.damaged) for one in fighters}
        return state, [combat.log_line(ship.side, named, verdict, event.flag("afterwards"))]

    def _after_ruling(self, event: Event) -> tuple[Self, list[Line]]:
        """A ruling: the players set a ship's place or condition freely."""
        board, before = self.board, self._ship(event)
        ship = before._replace(deeds=()) if event.flag("rested") else before
        if "state" in event:
            state = event.choice("state", shared_messages.STATES)
            ship = ship._replace(damaged=state == "damaged", eliminated=state == "eliminated")
        if "at" in event:
            to = self._hex(event, "at")
            ship = ship._replace(at=to, over=ship.side == "genji" and bool(board.scenario.line >> to & 1))
        if not ship.eliminated and not (board.on_map(before) and ship.at == before.at):
            illegal_moves.check_free_water(board, ship.at)
        return self._with_ships(ship), [messages.ruled(board.scenario, ship, event.flag("rested"))]


@lru_cache(maxsize=8)
def _scenario(fields: str) -> Scenario:
    """Cached, so that games on one map share its computed tide costs and odds."""
    return read_scenario(json.loads(fields))


def _after_effect(ship: Ship, effect: str) -> Ship:
    return ship._replace(damaged=ship.damaged or effect == "damaged", eliminated=effect == "eliminated")


def _check_still_legal(board: Board) -> None:
    """A changed setting must strand no ship on the coast, and bring none back into another's hex."""
    stay = board.scenario.rules["line"] == "stays"
    for ship in board.ships.values():
        sailing = not ship.eliminated and (stay or not ship.over)
        if sailing and not (board.on_map(ship) and board.scenario.water >> ship.at & 1):
            words = msg("That rule does not allow {ship} to be in its present hex. Move the ship first.")
            raise EjdError(words.fill(ship=board.scenario.name(ship)))
