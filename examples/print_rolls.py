"""Print each roll as it lands, until Ctrl-C."""

import ejd

with ejd.connect() as device:
    print("Press a button.", flush=True)
    for roll in device.rolls():
        print(roll.face, roll.side, "(fetched)" if roll.fetched else "", flush=True)
