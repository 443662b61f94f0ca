"""While a screen shows the plain keeper's game, its chart is on the table and every roll goes into it."""

from dataclasses import dataclass, field

from ejd.app.app import Table
from ejd.app.games.roll_timing import made_during
from ejd.app.games.routes import CurrentGame
from ejd.app.requests import Route, Values, caller_of, required
from ejd.charts.questions import Verdict
from ejd.core.roll import StoredRoll
from ejd.games.engine.game_chart import game_chart
from ejd.games.plain import Plain
from ejd.logbook.game_charts import source_of

__all__ = ["routes", "start"]

# A phone that has gone to sleep beside the board cannot say that it still shows the game.
_WATCHED_FOR_S = 30 * 60


@dataclass
class _Watchers:
    heard_at: dict[str | None, float] = field(default_factory=dict)
    game: int | None = None  # the id of the game whose chart was put on the table
    chart_id: str | None = None  # what was on the table then. If that changes, a player chose another chart


def start(table: Table) -> None:
    def record(roll: StoredRoll, verdict: Verdict) -> None:
        kept = table.part(CurrentGame).kept
        watched = _is_watched(table)
        if kept is None or kept.name != Plain.name:
            return
        key = f"{roll.device} {roll.journal} {roll.number}"
        if verdict.get("afterwards"):
            ours = any(step.event.get("roll") == key for step in reversed(kept.read().steps))
            ours |= watched and made_during(table, kept, roll)
        else:
            ours = watched and (not roll.fetched or made_during(table, kept, roll))
        if ours and not kept.read().position.result():
            flags = {flag: True for flag in ("afterwards", "taken_back") if verdict.get(flag)}
            event = {"type": "roll", "roll": key, "verdict": verdict, **flags}
            kept.add(event | ({"by_hand": True} if roll.by_hand else {}), roll=roll.id)

    table.on_verdict(record)
    table.on_change(lambda _: _show_chart(table))
    table.on_step(lambda _: None if _is_watched(table) else _show_chart(table))


def watch(table: Table, values: Values) -> None:
    heard_at, screen = table.part(_Watchers).heard_at, caller_of(values).screen
    if required(values, "watching", bool):
        heard_at[screen] = table.clock()
    else:
        heard_at.pop(screen, None)
    _show_chart(table)


def use_game_chart(table: Table, _: Values) -> None:
    table.part(_Watchers).game = None
    _show_chart(table)


def _is_watched(table: Table) -> bool:
    return any(table.clock() - at < _WATCHED_FOR_S for at in table.part(_Watchers).heard_at.values())


def _show_chart(table: Table) -> None:
    watchers, kept = table.part(_Watchers), table.part(CurrentGame).kept
    if kept is None or kept.name != Plain.name or not _is_watched(table):
        watchers.game = None
        table.borrow_chart(None)
        return
    if watchers.game == kept.id and watchers.chart_id != table.chart_id:
        return
    file = game_chart(table.logbook, table.home, kept)
    is_there = source_of(table.logbook, kept.id) == table.chart_id and file and file.equals(table.chart)
    wanted = None if is_there else file
    watchers.game, watchers.chart_id = kept.id, str(wanted.path) if wanted else table.chart_id
    table.borrow_chart(wanted)


routes = [Route("POST", "/api/keeper/watch", watch), Route("POST", "/api/keeper/chart", use_game_chart)]
