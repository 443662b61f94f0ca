"""The compiled firmware under MicroPython, on real littlefs."""

import pytest

from ejd.flash.firmware import firmware_files, firmware_sources
from tests.support import fault_runs

pytestmark = pytest.mark.micropython


@pytest.mark.parametrize(
    ("journalled", "rolls"),
    [(0, 4), (511, 2), (10_998, 4)],
    ids=["a journal's first rolls", "the end of a flash block", "a rollover"],
)
def test_a_power_cut_at_any_write_loses_no_shown_roll_and_the_device_boots(journalled, rolls):
    cuts = fault_runs.power_cuts(journalled, rolls, settings=True)
    assert [cut for cut in cuts if cut["faults"]] == []
    shown = [cut["number"] for cut in cuts if cut["shown"] and cut["write"] == "none"]
    assert shown == list(range(journalled + 1, journalled + rolls + 1))
    assert {(cut["write"], cut["tear"]) for cut in cuts} >= {("erase", "bits"), ("program", "half")}


def test_the_cuts_catch_a_journal_that_is_rewritten_in_two_steps():
    [source] = [text for name, text in firmware_sources().items() if name.endswith("/storage.py")]
    source += b"""
def write(self, path, offset, data):
    data = self.read(path, 0, offset) + data
    open(self._root + path, "wb").close()
    careful(self, path, 0, data)
careful, FileStorage.write = FileStorage.write, write
"""
    [compiled] = [name for name in firmware_files() if name.endswith("/storage.mpy")]
    cuts = fault_runs.power_cuts(20, 1, files={compiled.replace(".mpy", ".py"): source})
    assert "segment 1 is lost or changed" in [fault for cut in cuts for fault in cut["faults"]]


def test_on_a_full_filesystem_it_boots_rolls_warns_and_uses_no_identity_twice():
    (room, full, restarted, freed), sent = fault_runs.on_littlefs("full_filesystem.py", journalled=300)
    assert [spell["warned"] for spell in (room, full, restarted, freed)] == [False, True, True, False]
    rolls = [fields for name, fields in sent if name == "roll"]
    assert [int(roll["face"]) for roll in rolls] == [
        face for spell in (room, full, restarted, freed) for face in spell["faces"]
    ]
    assert len({(roll["journal"], roll["number"]) for roll in rolls}) == 12
    assert [int(roll["number"]) for roll in rolls] == [301, 302, 303, 1, 2, 3, 1, 2, 3, 304, 305, 306]


def test_the_heap_stays_flat_through_a_rollover():
    used = fault_runs.heap_in_use(1200, every=100, journalled=10_500)
    assert max(used) - used[0] <= 256
    leaking = fault_runs.heap_in_use(200, every=100, leak=True)
    assert leaking[1] - leaking[0] > 256
