"""Count each button's faces, and draw them. Needs `pip install pandas matplotlib`."""

import pandas

import ejd

with ejd.open_logbook() as logbook:
    rolls = pandas.DataFrame(roll.as_dict() for roll in logbook.rolls())
if rolls.empty:
    raise SystemExit("The logbook has no rolls yet.")

counts = pandas.crosstab(rolls["face"], rolls["side"]).reindex(range(1, 7), fill_value=0)
print(counts.to_csv())
counts.plot.bar(rot=0, ylabel="rolls").figure.savefig("faces.png")
