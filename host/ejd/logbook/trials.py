"""A finished fairness trial, as a record that backups and imports carry.

A running trial is screen state (`kept-trial`), and names its presses by this logbook's roll ids. The record
names them by device, journal and number, so it means the same in every logbook.
"""

import json
import zlib
from collections import Counter
from contextlib import suppress
from typing import Any

from ejd.logbook.book import Logbook

__all__ = ["TRIAL", "finished_trials", "record_finished_trials", "record_trial"]

TRIAL = "trial"  # the kind of entry
_FORMAT = 1


def record_finished_trials(logbook: Logbook) -> None:
    """Add the record of each finished trial in the screens' state that has none yet."""
    recorded = {text for (text,) in logbook.query("SELECT body FROM entries WHERE kind = ?", (TRIAL,))}
    states = logbook.query("SELECT time, body FROM entries WHERE kind = 'kept-trial' ORDER BY id")
    for time, state in states:
        with suppress(LookupError, TypeError, ValueError):  # Screen state from elsewhere is not checked.
            record = _record(logbook, json.loads(state)["value"]["current"])
            if record and (text := json.dumps(record)) not in recorded:
                logbook.append_raw(time, TRIAL, text, zlib.crc32(text.encode()))
                recorded.add(text)


def record_trial(logbook: Logbook, presses: int, roll_ids: list[int]) -> None:
    """Record a trial that ran in the terminal, which stores no screen state."""
    trial = {"presses": presses, "state": "stopped", "rolls": [[roll, roll] for roll in roll_ids]}
    if record := _record(logbook, trial):
        logbook.append(TRIAL, record)


def finished_trials(logbook: Logbook) -> list[dict[str, Any]]:
    """The recorded trials, newest first, in the form of the screens' state."""
    trials = []
    for (text,) in logbook.query(
        "SELECT body FROM entries WHERE kind = ? ORDER BY julianday(time) DESC, id DESC", (TRIAL,)
    ):
        record = json.loads(text)
        if record["format"] != _FORMAT:
            continue
        ids = [
            [roll, roll]
            for run in record["rolls"]
            for (roll,) in logbook.query(
                """SELECT rolls.id FROM rolls JOIN journals ON journals.id = journal
                   WHERE device = ? AND name = ? AND number BETWEEN ? AND ? ORDER BY number""",
                run,
            )
        ]
        trials.append({"presses": record["presses"], "state": "stopped", "rolls": ids})
    return trials


def _record(logbook: Logbook, trial: dict[str, Any]) -> dict[str, Any] | None:
    """None for a trial that is unfinished, or has no presses."""
    presses, stopped = trial["presses"], trial["state"] == "stopped"
    if not stopped and sum(last - first + 1 for first, last in trial["rolls"]) < 2 * presses:
        return None
    sides: Counter[str] = Counter()
    runs: list[list[Any]] = []
    for ids in trial["rolls"]:
        for device, journal, number, side in logbook.query(
            """SELECT device, name, number, side FROM rolls JOIN journals ON journals.id = journal
               WHERE rolls.id BETWEEN ? AND ? ORDER BY rolls.id""",
            (int(ids[0]), int(ids[1])),
        ):
            sides[side] += 1
            if runs and runs[-1][:2] == [device, journal] and runs[-1][3] + 1 == number:
                runs[-1][3] = number
            else:
                runs.append([device, journal, number, number])
    # A shared button's presses count for whichever side still needs them.
    still_needed = sum(max(0, presses - sides[side]) for side in ("left", "right")) - sides["either"]
    if not runs or (still_needed > 0 and not stopped):
        return None
    return {"format": _FORMAT, "presses": int(presses), "rolls": runs}
