"""An export names each roll that holds an impossible value."""

import pytest


@pytest.mark.parametrize("form", ["csv", "jsonl"])
@pytest.mark.parametrize(
    "damage", ["side = 'meft'", "oscillator = 'absenu'", "stored = '2O26'", "boot = 'x'"]
)
def test_a_damaged_roll_is_named(laptop, form, damage):
    owner = laptop()
    for number in range(1, 5):
        owner.roll(number)
    assert owner.run("export", "--format", form).stderr == ""
    with owner.logbook.temporarily_dropped("rolls_no_update"):
        owner.logbook.query(f"UPDATE rolls SET {damage} WHERE number IN (2, 4)")
    assert owner.run("export", "--format", form).stderr.startswith(
        "Roll 2 of journal j1 on e661 holds an impossible value. It was damaged or edited: do not trust it. "
        "In all, 2 rolls have this problem."
    )
