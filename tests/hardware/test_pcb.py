import re
import zipfile
from dataclasses import replace

import pytest

from ejd.core.errors import EjdError
from ejd_device import pins
from hardware.pcb import bom, rules
from hardware.pcb.board import Box, read_board
from hardware.pcb.pin_map import check_pin_map

pytestmark = pytest.mark.hardware

SCHEMATIC, BOARD = "pcb/ejd.kicad_sch", "pcb/ejd.kicad_pcb"


def kinds(faults):
    return {fault.partition(":")[0] for fault in faults}


def test_erc_catches_a_misspelt_label(kicad, planted):
    design = planted(SCHEMATIC, '(label "OSC_ENABLE"', '(label "OSC_ENABEL"')
    assert "pin_not_driven" in kinds(rules.check_erc(design.schematic_file))


def test_drc_catches_a_fat_track_a_missing_track_and_a_changed_value(kicad, planted):
    design = planted(SCHEMATIC, '"Value" "470"', '"Value" "47"')
    head, _removed, *tracks = design.board_file.read_text().split("\n\t(segment")
    spoilt = "\n\t(segment".join([head, *tracks]).replace("(width 0.8)", "(width 4)")
    design.board_file.write_text(spoilt)
    found = kinds(rules.check_drc(design.board_file))
    assert {"clearance", "unconnected_items", "footprint_symbol_mismatch"} <= found


def test_layout_limits(design):
    board, parts = design.board, design.board.footprints
    x, y = parts["D6"].origin
    moved = parts | {
        "D6": replace(parts["D6"], origin=(x + 0.5, y)),
        "A1": replace(parts["A1"], keep_outs=()),
    }
    assert rules.check_layout(board) == []
    assert rules.check_layout(
        replace(board, outline=Box(0, -82, 101, 0), copper_layers=4, footprints=moved)
    ) == [
        "the board is 101 x 82 mm, over 100 mm",
        "the board has 4 copper layers, not 2",
        "the Pico has no antenna keep-out",
        "D6 is not 10.16 mm to the right of D5",
    ]


def test_pads_are_where_the_board_house_drills(design):
    """KiCad's drill file is the oracle for the board reader, rotations included."""
    with zipfile.ZipFile(design.root / "pcb/order/gerbers.zip") as zipped:
        drills = b"".join(zipped.read(name) for name in zipped.namelist() if name.endswith(".drl")).decode()
    depth = design.board.outline.depth
    holes = [(float(x), float(y) - depth) for x, y in re.findall(r"^X([-.\d]+)Y([-.\d]+)", drills, re.M)]
    pads = [pad for footprint in design.board.footprints.values() for pad in footprint.pads]
    assert len(pads) > 130
    assert [pad for pad in pads if not any(abs(pad[0] - x) + abs(pad[1] - y) < 0.005 for x, y in holes)] == []


@pytest.mark.parametrize("text", ["", "(kicad_pcb", "(kicad_pcb (version 1))", "hello"])
def test_an_unreadable_board_is_explained(tmp_path, text):
    (tmp_path / "b.kicad_pcb").write_text(text)
    with pytest.raises(EjdError, match="Open it in KiCad 9"):
        read_board(tmp_path / "b.kicad_pcb")


def test_pin_map_catches_swapped_firmware_pins(circuit, monkeypatch):
    monkeypatch.setattr(pins, "BUTTONS", pins.BUTTONS[::-1])
    assert check_pin_map(circuit) == [
        "GP6 does not reach SW1 pin 1 directly",
        "GP5 does not reach SW2 pin 1 directly",
    ]


@pytest.mark.parametrize(
    ("reference", "nets", "fault"),
    [
        ("D3", {"1": "LAMP3", "2": "GND"}, "D3 pin 1 is not grounded"),
        ("D3", {"2": "GP18"}, "GP18 does not reach D3 pin 2 through a resistor"),
        ("R13", {"1": "BAT_ON"}, "GP26 does not reach D7 pin 1 through a resistor"),
        ("A1", {"1": "OSC"}, "GPIO0 is wired, but the firmware does not use it"),
    ],
)
def test_pin_map_catches_miswiring(circuit, reference, nets, fault):
    circuit.parts[reference].nets.update(nets)
    assert fault in check_pin_map(circuit)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("R7 R8 R11,3", "R7 R8 R11,1", "R7 R8 R11: the quantity is 1"),
        ("R7 R8 R11,3", "R7 R11,2", "R8 is not listed as the schematic's 470, MFR-25FBF52-470R"),
        ("R7 R8 R11,3", "R7 R8 R11 R99,4", "R99 is listed but not on the board"),
        ("TLC555CP", "NE555P", "U1 is not listed as the schematic's TLC555, TLC555CP"),
    ],
)
def test_bom_catches_a_wrong_line(design, circuit, old, new, fault):
    text = design.bom_file.read_text().replace(old, new)
    assert bom.check_bom(text, circuit, design.board) == [fault]


@pytest.mark.parametrize(
    ("reference", "fields", "fault"),
    [
        ("R9", {"MPN": "MFR-25FBF52-1K"}, "R9 is 10k, but its part number"),
        ("C1", {"MPN": "FG28C0G1H103JNT06"}, "C1 is 1nF, but its part number"),
        ("U2", {"MPN": "MCP1700-5002E/TO"}, "U2 is MCP1702-5002, but its part number"),
        ("BZ1", {"Price": "$1"}, "BZ1 needs the fields"),
        ("A1", {"Price": "15"}, "over the budget"),
    ],
)
def test_bom_catches_a_wrong_field(design, circuit, reference, fields, fault):
    circuit.parts[reference].fields.update(fields)
    (found,) = bom.check_bom(bom.as_csv(bom.replica_lines(circuit)), circuit, design.board)
    assert fault in found
