"""The state of a battle on the map, and the actions that are legal in it."""

from dataclasses import dataclass

from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.games.dan_no_ura.map.board import Board
from ejd.games.dan_no_ura.map.hexes import Hex, each
from ejd.games.dan_no_ura.map.movement import reach
from ejd.games.dan_no_ura.map.scenario import Ship
from ejd.games.dan_no_ura.rules.sequence import END, MOMENTS, SET_UP, Moment
from ejd.games.engine.refereed import Action

__all__ = ["FIRST_MOVE", "BattleState"]

FIRST_MOVE = MOMENTS[1]


@dataclass(frozen=True)
class BattleState:
    laid_out: Board | None = None
    now: Moment = SET_UP
    computer: str | None = None
    level: str = "computer"
    wake: tuple[Hex, ...] = ()  # the path of the move that has just been made

    @property
    def board(self) -> Board:
        if self.laid_out is None:
            raise EjdError(msg("This game needs a map. Choose one."))
        return self.laid_out

    @property
    def moving(self) -> Moment:
        """The moment in which a move would be made. During the set-up, a first Heike move starts turn 1."""
        return FIRST_MOVE if self.now == SET_UP and self.computer != "heike" else self.now

    def waiting_for(self) -> tuple[str, ...]:
        return () if self.now == END else (self.moving.side or "genji",)

    def legal(self, seat: str) -> list[Action]:
        if seat not in self.waiting_for():
            return []
        board, (turn, _, phase) = self.board, self.moving
        actions = [self.passing()]
        if self.now == SET_UP:
            leaders = [ship.key for ship in board.fleets[seat] if ship.key in board.scenario.leaders]
            actions += [{"type": "swap", "ship": a, "with": b} for a in leaders for b in leaders if a < b]
        if phase == "move":
            ready = (ship for ship in board.fleets[seat] if board.may_act(ship, phase))
            actions += [self.move(ship, to) for ship in ready for to in each(reach(board.voyage(ship, turn)))]
        elif phase:
            actions += [self.attack(ship, target) for ship, target in board.attacks(seat, phase)]
        return actions

    def move(self, ship: Ship, to: Hex) -> Action:
        return {"type": "move", "ship": ship.key, "to": self.board.scenario.grid.labels[to]}

    def attack(self, ship: Ship, target: Ship) -> Action:
        return {"type": "roll", "declared": {"ship": ship.key, "target": target.key}}

    def passing(self) -> Action:
        """The action that skips to the next phase in which there is something to do."""
        later = MOMENTS[MOMENTS.index(self.now) + 1 :]
        then = next(
            m for m in later if m.phase in (None, "move") or self.board.attacks(str(m.side), str(m.phase))
        )
        return {"type": "phase", **then._asdict()}
