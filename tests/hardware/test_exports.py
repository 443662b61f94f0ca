import shutil

import pytest
from click.testing import CliRunner

from ejd.core.errors import EjdError
from hardware import exports
from hardware.__main__ import EXPORT_CHECKS, SOURCE_CHECKS, main
from hardware.case import files

pytestmark = pytest.mark.hardware


def behind(design, *groups):
    return {export.path.relative_to(design.root).as_posix() for export in exports.stale(design, *groups)}


def test_the_committed_design_passes_every_check_and_its_exports_match(kicad, ngspice, design):
    result = CliRunner().invoke(main, ["--check"], obj=design)
    assert result.exit_code == 0, result.output
    assert result.output.count("ok  ") == len(SOURCE_CHECKS) + len(EXPORT_CHECKS) + 1


def test_a_faulty_circuit_is_not_exported(kicad, ngspice, planted, monkeypatch):
    for slow in ("ERC", "DRC and schematic parity", "the builder's checks"):
        monkeypatch.delitem(SOURCE_CHECKS, slow)
    design = planted("pcb/ejd.kicad_sch", '"Value" "330"', '"Value" "33"')
    before = design.bom_file.read_bytes()
    result = CliRunner().invoke(main, [], obj=design)
    assert result.exit_code == 1
    assert "FAILED  simulation\n        Brightest lamp" in result.output
    assert design.bom_file.read_bytes() == before


def test_a_missing_tool_is_named(planted, monkeypatch):
    design = planted()
    monkeypatch.setenv("PATH", "")
    result = CliRunner().invoke(main, ["--check"], obj=design)
    assert result.exit_code == 1
    assert "kicad-cli is not on the PATH. Install KiCad 9" in result.output


def test_a_changed_board_dates_the_gerbers_and_renders(circuit, planted):
    design = planted("pcb/ejd.kicad_pcb", "(width 0.8)", "(width 0.7)")
    design.circuit = circuit
    renders = {f"pcb/pictures/{path.name}" for path in (design.root / "pcb/pictures").iterdir()}
    assert behind(design, exports.pcb_exports) == {"pcb/order/gerbers.zip", "pcb/order/step.zip"} | renders


def test_a_changed_schematic_dates_what_quotes_it_until_it_is_exported(kicad, planted):
    design = planted("pcb/ejd.kicad_sch", '"Value" "470"', '"Value" "560"', count=2)
    groups = (exports.pcb_exports, exports.breadboard_exports, exports.retrofit_exports)
    stale = list(exports.stale(design, *groups))
    names = {export.path.relative_to(design.root).as_posix() for export in stale}
    assert names >= {"pcb/order/bom.csv", "pcb/schematic.pdf", "breadboard/pictures/buttons.svg"}
    assert names >= {"pcb/README.md", "breadboard/README.md", "retrofit/README.md"}
    assert "pcb/order/gerbers.zip" not in names
    for export in stale:
        export.write()
    assert all(export.is_current() for export in stale)
    guide = (design.root / "retrofit/README.md").read_text(encoding="utf-8")
    assert "| Piezo | 560 ohms | GP12 | 16 |" in guide
    assert "## Undo it" in guide


def test_altered_damaged_and_missing_case_files_are_stale(planted):
    design = planted()
    folder = design.print_folder
    shutil.copy(folder / "door.stl", folder / "spacer.stl")
    (folder / "case.3mf").write_bytes(b"not a zip")
    (folder / "button.stl").write_bytes(b"")
    (folder / "door.stl").unlink()
    spoilt = {f"case/print/{name}" for name in ("spacer.stl", "case.3mf", "button.stl", "door.stl")}
    pictures = {"case/pictures/closed.png", "case/pictures/exploded.png"}
    assert behind(design, exports.case_exports) == spoilt | pictures


def test_the_case_is_drawn_afresh(planted):
    design = planted()
    picture = design.root / "case/pictures/closed.png"
    picture.write_bytes(b"scribble")
    (export,) = exports.stale(design, exports.case_exports)
    export.write()
    assert picture.read_bytes().startswith(b"\x89PNG")
    assert export.is_current()


def test_a_half_millimetre_shift_is_another_shape(design):
    door = design.meshes["door"]
    shifted = door.copy().apply_translation((0.5, 0, 0))
    assert files.same_shape("stl", files.as_stl(door), files.as_stl(door.subdivide()))
    assert not files.same_shape("stl", files.as_stl(door), files.as_stl(shifted))


def test_a_guide_that_lost_its_marks_is_explained(circuit, planted):
    design = planted("retrofit/README.md", "<!-- pins -->", "")
    design.circuit = circuit
    with pytest.raises(EjdError, match="Put back the lines <!-- pins -->"):
        behind(design, exports.retrofit_exports)
