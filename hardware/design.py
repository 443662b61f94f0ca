"""The design's sources, each read once."""

from functools import cached_property
from pathlib import Path

from trimesh import Trimesh

from hardware.breadboard.cells import on_cells
from hardware.case import model
from hardware.case.dimensions import Parameters, Plan
from hardware.case.solids import to_mesh
from hardware.pcb.board import Board, read_board
from hardware.pcb.circuit import Circuit, read_circuit
from hardware.spice import checklists
from hardware.spice.readings import Reading, take_readings
from hardware.spice.slips import Finding, diagnose


class Design:
    def __init__(self, root: Path = Path(__file__).parent) -> None:
        self.root = root
        self.schematic_file = root / "pcb" / "ejd.kicad_sch"
        self.board_file = root / "pcb" / "ejd.kicad_pcb"
        self.bom_file = root / "pcb" / "order" / "bom.csv"
        self.print_folder = root / "case" / "print"

    @cached_property
    def circuit(self) -> Circuit:
        return read_circuit(self.schematic_file)

    @cached_property
    def board(self) -> Board:
        return read_board(self.board_file)

    @cached_property
    def readings(self) -> list[Reading]:
        return take_readings(self.circuit)

    @cached_property
    def checklists(self) -> dict[str, tuple[checklists.Checklist, Board | None]]:
        """Each guide's checks, with the board if it is soldered."""
        return {
            "Replica": (checklists.replica(self.circuit), self.board),
            "Breadboard's battery": (checklists.breadboard(on_cells(self.circuit)), None),
        }

    @cached_property
    def findings(self) -> dict[str, list[Finding]]:
        return {name: diagnose(*build) for name, build in self.checklists.items()}

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.board, Parameters())

    @cached_property
    def meshes(self) -> dict[str, Trimesh]:
        return {name: to_mesh(solid) for name, solid in model.pieces(self.plan).items()}
