from dataclasses import replace

import pytest

from hardware.breadboard import check, pi
from hardware.breadboard.check import check_breadboard
from hardware.breadboard.layout import STEPS, Hole

pytestmark = pytest.mark.hardware


def moved(moves):
    holes = {Hole.named(old): Hole.named(new) for old, new in moves.items()}

    def move(item):
        return replace(item, leads=tuple((pin, holes.get(hole, hole)) for pin, hole in item.leads))

    return [replace(step, items=tuple(map(move, step.items))) for step in STEPS]


@pytest.mark.parametrize(
    ("moves", "fault"),
    [
        ({"a7": "a8"}, "GP16 is not joined up"),
        ({"a45": "a46"}, "GND and GP17 are shorted"),
        ({"T7": "j7", "j7": "T7"}, "GND and LAMP1 are shorted"),
        ({"s:a24": "s:b19"}, "BAT and VSYS are shorted"),
        ({"s:d8": "s:d9"}, "OSC_ENABLE is not joined up"),
        ({"a7": "d7"}, "d7 holds 2 leads"),
        ({"a44": "d44"}, "d44 is under the Pico"),
        ({"T7": "T8"}, "there is no hole T8"),
        ({"a27": "a28", "d27": "d28", "g27": "g28", "j27": "j28"}, "D6 is not 10.16 mm to the right of D5"),
    ],
)
def test_a_lead_in_the_wrong_hole_is_caught(circuit, moves, fault):
    assert fault in check_breadboard(moved(moves), circuit)


def test_another_hole_of_the_same_strip_is_as_good(circuit):
    assert check_breadboard(moved({"a7": "b7", "T61": "T60"}), circuit) == []


def test_the_plain_build_may_not_lean_on_an_optional_step(circuit):
    lamps, buttons, grounds, *rest = STEPS
    late = replace(grounds, items=(*grounds.items, buttons.items[1]))
    steps = [lamps, replace(buttons, items=buttons.items[:1] + buttons.items[2:]), late, *rest]
    assert check_breadboard(steps, circuit) == ["PUSH_L is not joined up"]


def test_a_part_added_to_the_schematic_is_missed(circuit):
    circuit.parts["R15"] = replace(circuit.parts["R1"], reference="R15")
    assert check_breadboard(STEPS, circuit) == ["R15 is in only one of the breadboard and the schematic"]


def test_one_ground_wire_is_too_few_for_the_cells(circuit):
    *rest, battery = STEPS
    alone = replace(battery, items=tuple(item for item in battery.items if item.purpose != "second ground"))
    assert "misplaced, the wire from a61 could stack the cells on USB" in check_breadboard(
        [*rest, alone], circuit
    )


def test_a_fourth_cell_is_refused(circuit, monkeypatch):
    monkeypatch.setattr(check, "FRESH_CELLS", check.FRESH_CELLS * 4 / 3)
    assert check_breadboard(STEPS, circuit) == ["the battery's 6.6 V would harm the Pico"]


def test_the_pi_takes_the_picos_place(circuit):
    wiring = {jumper.header_pin: (jumper.signal, str(jumper.hole)) for jumper in pi.jumpers(STEPS, circuit)}
    assert len(wiring) == 12
    assert wiring[36] == ("GPIO16", "c44")
    assert wiring[29] == ("GPIO5", "h57")
    assert (wiring[34], wiring[39]) == (("GND", "h61"), ("GND", "c61"))
