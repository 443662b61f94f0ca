"""The committed files that are made from the sources, and how each is known to be current."""

import hashlib
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ejd.core.errors import EjdError
from hardware.breadboard import layout, pi, tables
from hardware.breadboard.cells import on_cells
from hardware.breadboard.picture import draw_step
from hardware.case import files, model
from hardware.case import picture as case_picture
from hardware.design import Design
from hardware.pcb import assembly_house, bom, parts_map, plots
from hardware.retrofit import tables as retrofit
from hardware.spice import checklists, first_build, meter, readings, slips


def _lf(data: bytes) -> bytes:
    """Git on Windows may check text out with CRLF."""
    return data.replace(b"\r\n", b"\n")


def _save(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


@dataclass(frozen=True)
class Rebuilt:
    """Current if making it afresh gives the same thing."""

    path: Path
    make: Callable[[], bytes]
    same: Callable[[bytes, bytes], bool] = lambda old, new: _lf(old) == _lf(new)

    def is_current(self) -> bool:
        fresh = self.make()
        try:
            return self.same(self.path.read_bytes(), fresh)
        except (FileNotFoundError, zipfile.BadZipFile, ValueError):
            return False

    def write(self) -> None:
        _save(self.path, self.make())


@dataclass(frozen=True)
class Stamped:
    """No two machines draw a picture alike: it is current while it and its sources are unchanged."""

    path: Path
    make: Callable[[], bytes]
    sources: tuple[Path, ...]
    ledger: Path

    def _stamp(self) -> str:
        return hashlib.sha256(
            b"".join(_lf(path.read_bytes()) for path in (self.path, *self.sources))
        ).hexdigest()

    def _stamps(self) -> dict[str, str]:
        try:
            return dict(json.loads(self.ledger.read_bytes())["sha256"])
        except (FileNotFoundError, ValueError, KeyError):
            return {}

    @property
    def _name(self) -> str:
        return self.path.relative_to(self.ledger.parent).as_posix()

    def is_current(self) -> bool:
        present = all(path.exists() for path in (self.path, *self.sources))
        return present and self._stamps().get(self._name) == self._stamp()

    def write(self) -> None:
        _save(self.path, self.make())
        ledger = {
            "version": 1,
            "sha256": dict(sorted((self._stamps() | {self._name: self._stamp()}).items())),
        }
        _save(self.ledger, json.dumps(ledger, indent=2).encode() + b"\n")


Export = Rebuilt | Stamped


def _text(path: Path, text: str) -> Rebuilt:
    return Rebuilt(path, text.encode)


def _guide(path: Path, generated: dict[str, str]) -> Rebuilt:
    """A page whose tables, between `<!-- NAME -->` and `<!-- end -->`, are made here."""

    def make() -> bytes:
        page = path.read_text(encoding="utf-8")
        for name, table in generated.items():
            found = re.search(rf"<!-- {name} -->\n(.*?)<!-- end -->", page, re.S)
            if not found:
                raise EjdError(
                    f"{path} has lost a table. Put back the lines <!-- {name} --> and <!-- end -->."
                )
            page = f"{page[: found.start(1)]}\n{table}\n\n{page[found.end(1) :]}"
        return page.encode()

    return Rebuilt(path, make)


def _check_tables(checklist: checklists.Checklist) -> dict[str, str]:
    return {f"{name} checks": meter.as_table(checks) for name, checks in checklist.tables.items()}


def pcb_exports(design: Design) -> Iterator[Export]:
    folder, board, schematic = design.root / "pcb", design.board_file, design.schematic_file
    ledger = design.root / "pictures.json"
    lines = bom.replica_lines(design.circuit)
    yield _text(design.bom_file, bom.as_csv(lines))
    yield _guide(folder / "README.md", {"parts": bom.as_table(lines)})
    checklist = checklists.replica(design.circuit)
    beeps = f"Try {', '.join(checklist.beeped)}.\n\n{slips.shared_beeps(checklist, design.board)}"
    yield _guide(folder / "checks.md", {"beeps": beeps} | _check_tables(checklist))
    parts = assembly_house.parts_csv(design.circuit, design.board, design.plan.spacer_height)
    yield _text(folder / "order" / "assembly-bom.csv", parts)
    yield _text(
        folder / "order" / "placement.csv", assembly_house.placement_csv(design.circuit, design.board)
    )
    yield _text(folder / "order" / "parts-map.html", parts_map.draw(design.circuit, design.board))
    yield Stamped(folder / "order" / "step.zip", partial(plots.step_model, board), (board,), ledger)
    yield Rebuilt(
        folder / "order" / "gerbers.zip",
        partial(plots.gerbers, board),
        lambda old, new: plots.artwork(old) == plots.artwork(new),
    )
    yield Stamped(folder / "schematic.pdf", partial(plots.schematic_pdf, schematic), (schematic,), ledger)
    renders = {
        "board": partial(plots.render, board, "--rotate=322,0,18", "--perspective", "--zoom=0.78"),
        "top": partial(plots.render, board, steps=0),
        "bottom": partial(plots.render, board, "--side=bottom", steps=0),
    }
    renders |= {f"step-{n}": partial(plots.render, board, steps=n) for n in range(1, len(plots.STEPS) + 1)}
    for name, make in renders.items():
        yield Stamped(folder / "pictures" / f"{name}.jpg", make, (board,), ledger)


def breadboard_exports(design: Design) -> Iterator[Export]:
    folder, circuit, steps = design.root / "breadboard", on_cells(design.circuit), layout.STEPS
    wiring = pi.jumpers(steps, circuit)
    generated = {step.name: tables.hole_table(step, circuit) for step in steps} | {"pi": pi.as_table(wiring)}
    for name, optional in (("parts", False), ("optional parts", True)):
        generated[name] = bom.as_table(tables.parts_list(steps, circuit, optional))
    yield _guide(folder / "README.md", generated | _check_tables(checklists.breadboard(circuit)))
    yield _text(folder / "pictures" / "pi.svg", pi.draw(wiring))
    for name in ("lamps", "buttons", "oscillator", "battery"):
        yield _text(folder / "pictures" / f"{name}.svg", draw_step(name, steps, circuit))


def retrofit_exports(design: Design) -> Iterator[Export]:
    parts, pins = bom.as_table(retrofit.parts_list(design.circuit)), retrofit.pin_table(design.circuit)
    yield _guide(design.root / "retrofit" / "README.md", {"parts": parts, "pins": pins})
    yield _text(design.root / "retrofit" / "pictures" / "switch.svg", retrofit.draw_switch())


def spice_exports(design: Design) -> Iterator[Export]:
    generated = {"readings": readings.as_table(design.readings), "slips": slips.summary(design.findings)}
    yield _guide(design.root / "circuit.md", generated)
    table = first_build.as_table(design.circuit, design.readings)
    yield _guide(design.root / "first-build.md", {"simulated": table})


def case_exports(design: Design) -> Iterator[Export]:
    stls = tuple(design.print_folder / f"{name}.stl" for name in files.PIECES)
    for path in stls:
        yield Rebuilt(path, partial(files.as_stl, design.meshes[path.stem]), partial(files.same_shape, "stl"))
    everything = design.print_folder / "case.3mf"
    yield Rebuilt(everything, partial(files.as_3mf, design.meshes), partial(files.same_shape, "3mf"))
    pieces = model.pieces(design.plan)
    for view in (case_picture.closed, case_picture.exploded):
        path = design.root / "case" / "pictures" / f"{view.__name__}.png"
        yield Stamped(path, partial(view, pieces, design.plan), stls, design.root / "pictures.json")


GROUPS = (pcb_exports, breadboard_exports, retrofit_exports, spice_exports, case_exports)


def stale(design: Design, *groups: Callable[[Design], Iterator[Export]]) -> Iterator[Export]:
    """Lazily, so that a picture is judged after the meshes that it shows have been rewritten."""
    return (export for group in groups or GROUPS for export in group(design) if not export.is_current())
