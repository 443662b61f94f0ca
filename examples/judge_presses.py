"""Read each press off the chart."""

import ejd

attack = ejd.load_chart("dan-no-ura").attack("heike", "yoshitsune")
for result, chance in attack.odds().items():
    print(chance, result)

with ejd.connect() as device:
    print("Press a button.", flush=True)
    for roll in device.rolls():
        if roll.side != "host" and not roll.fetched:
            print(attack.verdict(roll.face), flush=True)
