"""Puts every roll into the plain keeper's game, for as long as a screen shows that game."""

from dataclasses import dataclass, field

from ejd.app.game_start import made_during
from ejd.app.games import Sitting
from ejd.app.requests import Route, Values, caller_of, required
from ejd.app.table import Table
from ejd.roll import StoredRoll
from ejd.rules.games.plain import Plain
from ejd.rules.questions import Verdict

__all__ = ["routes", "start"]

# A phone that has gone to sleep beside the board cannot say that it still shows the game.
_WATCHED_FOR_S = 30 * 60


@dataclass
class _Watchers:
    heard_at: dict[str | None, float] = field(default_factory=dict)


def start(table: Table) -> None:
    def record(roll: StoredRoll, verdict: Verdict) -> None:
        kept = table.part(Sitting).kept
        watched = any(table.clock() - at < _WATCHED_FOR_S for at in table.part(_Watchers).heard_at.values())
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


def watch(table: Table, values: Values) -> None:
    heard_at, screen = table.part(_Watchers).heard_at, caller_of(values).screen
    if required(values, "watching", bool):
        heard_at[screen] = table.clock()
    else:
        heard_at.pop(screen, None)


routes = [Route("POST", "/api/keeper/watch", watch)]
