"""Games played through their pure rules, with no logbook and no page."""

from dataclasses import replace

from ejd.charts.store import load_chart
from ejd.games.engine.event import Event
from ejd.games.engine.record import advance, begin
from ejd.games.registry import game_called

# Invented for the tests: no source gives these bars.
INVENTED_BARS = {
    "heike-a": (4, 3), "tomomori": (5, 4), "heike-b": (4, 3),
    "genji": (3, 1), "genji-a": (4, 3), "genji-b": (4, 3),
}  # fmt: skip


def filled_chart(**settled):
    chart = load_chart("dan-no-ura")
    bars = {unit.key: INVENTED_BARS.get(unit.key, (unit.white, unit.yellow)) for unit in chart.units}
    units = tuple(replace(unit, white=bars[unit.key][0], yellow=bars[unit.key][1]) for unit in chart.units)
    return replace(chart, units=units, settled=settled)


def declared(heike, genji):
    """A unit's key, with a * if it is damaged."""
    picks = {"heike": heike, "genji": genji}
    return {side: {"unit": key.rstrip("*"), "damaged": key.endswith("*")} for side, key in picks.items()}


class Playing:
    def __init__(self, name, chart=None, **settings):
        game = game_called(name)
        self.chart = chart
        self.record = begin(game, settings | (game().taken_from(chart) if chart else {}))

    def do(self, kind, roll=None, **fields):
        """The event's first line."""
        self.record, _ = advance(self.record, {"type": kind, **fields}, roll)
        return self.record.steps[-1].lines[0]

    def fight(self, heike, genji, face):
        both = declared(heike, genji)
        verdict = self.record.game.question(self.chart, Event(both)).read(face)
        return self.do("roll", roll=self.record.revision + 1, declared=both, verdict=verdict)

    @property
    def state(self):
        return self.record.game.describe()

    @property
    def result(self):
        return self.record.position.result()


def battle(side="heike", phase="melee", turn=1, chart=None, antoku="heike-a", **settings):
    playing = Playing("dan-no-ura", chart or filled_chart(), antoku=antoku, **settings)
    playing.do("phase", turn=turn, side=side, phase=phase)
    return playing


def campaign(**settings):
    playing = Playing("ohama", first="ohama", **settings)
    playing.do("turn", turn=1)
    return playing
