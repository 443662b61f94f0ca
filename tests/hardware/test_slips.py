"""The builder's checks catch each slip, and would be found out if they did not."""

from dataclasses import replace

import pytest

from hardware.spice import checklists, slips
from hardware.spice.bench import Conditions, values

pytestmark = [pytest.mark.hardware, pytest.mark.usefixtures("ngspice")]


def only(circuit, table, *parts, **changes):
    whole = checklists.replica(circuit)
    return replace(whole, parts=parts, tables={table: whole.tables[table]}, **changes)


def test_the_slips_are_the_likely_ones(design, circuit):
    made = {str(slip) for slip in slips.slips(checklists.replica(circuit), design.board)}
    assert {f"{name} reversed" for name in ("BT1", "D1", "D6", "D7", "D8", "Q1", "U1", "U2")} <= made
    assert {
        "C4 missing",
        "SW3 missing",
        "U2 and Q1 swapped",
        "A1 bridged at 39-40",
        "Q1 bridged at 2-3",
    } <= made
    assert sum(slip.startswith("A1 bridged") for slip in made) == 2 * 19


def test_the_loaded_supply_test_alone_names_a_reversed_diode(circuit):
    findings = slips.diagnose(only(circuit, "loaded", "D7", "D8"))
    blamed = {str(slip): check.suspects for slip, check in findings if slip.kind == "reversed"}
    assert blamed == {"D7 reversed": ("D7",), "D8 reversed": ("D8",)}


def test_without_its_load_that_test_would_pass_a_reversed_d8(circuit):
    checklist = only(circuit, "loaded", "D8")
    (slip,) = (slip for slip in slips.slips(checklist) if slip.kind == "reversed")
    (check,) = (check for check in checklist.checks if check.suspects == ("D8",))
    built, loaded, commands = check.run(circuit, slip.built, Conditions(battery=9))
    bare = replace(loaded, extra=tuple(line for line in loaded.extra if not line.startswith("Rload")))
    shown = values([(built, loaded, commands), (built, bare, commands)])
    assert [check.passes(value) for value in shown] == [False, True]


def test_a_slip_that_passes_or_is_blamed_on_another_part_is_reported(circuit):
    checklist = only(circuit, "loaded", "D7", "C1")
    checklist.tables["loaded"] = [check for check in checklist.checks if check.suspects != ("D7",)]
    assert set(slips.check_findings(slips.diagnose(checklist))) == {
        "D7 missing: the guide blames U2",
        "D7 reversed: the guide blames U2",
        "C1 missing: every check passes",
    }


def test_a_part_left_out_of_the_hunt_for_bridges_is_reported(design, circuit):
    board = replace(design.board, footprints={"C1": design.board.footprints["C1"]})
    findings = slips.diagnose(only(circuit, "chip", beeped=()), board)
    assert slips.check_findings(findings) == ["C1 bridged at 1-2: every check passes"]


def test_a_limit_that_fails_a_sound_board_is_reported(circuit):
    checklist = only(circuit, "loaded")
    checklist.tables["loaded"] = [replace(checklist.checks[2], limits=(4.9, 5.2))]
    assert slips.check_sound_build(checklist) == [
        "a sound build shows 4.85 from TP3 to TP6, not 4.9 to 5.2 V"
    ]
