"""The logbook's rolls as CSV or JSON lines, each with its current verdict."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from functools import lru_cache
from operator import itemgetter
from types import MappingProxyType
from typing import Any, NamedTuple, TextIO

from ejd.charts.model import SIDES
from ejd.charts.verdict_text import matchup, named, outcome
from ejd.core.messages import Language
from ejd.core.roll import StoredRoll
from ejd.logbook.book import CurrentVerdict, Entry, Logbook

ROLL_COLUMNS = (
    "device", "journal", "number", "face", "side", "time", "fetched", "kind",
    "boot", "count", "draw", "oscillator",
)  # fmt: skip
VERDICT_COLUMNS = ("chart", "question", "result", "left", "right", "corrected")
CONTEST_COLUMNS = ("left_total", "right_total", "loser")
GAME_COLUMNS = ("game", "turn")
UNIT_COLUMNS = ("left_unit", "right_unit", "damaged", "arrows")


class InGame(NamedTuple):
    game: int  # its number
    turn: int | None  # None if the game counts no turns, or cannot be replayed


class Selection(NamedTuple):
    """Which rolls to write, and what is known of them beyond the logbook's tables."""

    games: Mapping[int, InGame] = MappingProxyType({})  # by roll id
    only_in_games: bool = False
    since: datetime | None = None  # A fetched roll has no time, and goes by when it was stored.
    # By roll id, where the one game that is exported differs from the logbook. {} is no verdict.
    verdicts: Mapping[int, dict[str, Any]] = MappingProxyType({})


_ALL = Selection()


class _Format(NamedTuple):
    """The pieces of an output line.

    For speed, SQLite formats a roll's own columns. None of them is free text, so none needs escaping.
    """

    start: str
    before_kind: str
    after_kind: str
    no_verdict: tuple[str, str]  # A verdict's text has two parts: before the game's, and after it.
    game: Callable[[InGame], str]
    no_game: str
    end: str


_CSV = _Format(
    "",
    """printf(',%d,%d,%s,%s,%s,', number, face, side, time,
              CASE WHEN time IS NULL THEN 'true' ELSE 'false' END)""",
    "printf(',%d,%d,%d,%s,', boot, count, draw, oscillator)",
    ("," * (len(VERDICT_COLUMNS + CONTEST_COLUMNS) - 1), "," * len(UNIT_COLUMNS)),
    lambda in_game: "," + _csv(in_game),
    "," * len(GAME_COLUMNS),
    "\r\n",
)
_JSON = _Format(
    "{",
    """printf(CASE WHEN time IS NULL
              THEN ', "number": %d, "face": %d, "side": "%s", "time": null, "fetched": true, '
              ELSE ', "number": %d, "face": %d, "side": "%s", "time": "%s", "fetched": false, '
              END, number, face, side, time)""",
    """printf(', "boot": %d, "count": %d, "draw": %d, "oscillator": "%s"', boot, count, draw, oscillator)""",
    ("", ""),
    lambda in_game: ", " + _members(in_game._asdict()),
    "",
    "}\n",
)
_FORMULA_OR_FLAG = re.compile(r"\s*[-=+@']|[\t\r]|\s*(true|false)\s*$")  # an apostrophe is our own escape
# The letters that a spreadsheet reads as part of a number, a date or a time, in English and in Japanese.
_PART_OF_A_VALUE = re.compile(
    r"""jan(uary)? | feb(ruary)? | mar(ch)? | apr(il)? | may | june? | july? | aug(ust)? | sep(t(ember)?)?
      | oct(ober)? | nov(ember)? | dec(ember)? | (mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?
      | [ap]\.?m | (?<=\d\ )[ap]$ | (?<=\d)[et](?=[-+]?\d) | ^[rhs](?=\d+[-./年])
      | [年月日時分秒] | 午前 | 午後 | 令和 | 平成 | 昭和""",
    re.VERBOSE,
)


@lru_cache(maxsize=1024)
def as_text(value: str) -> str:
    """An apostrophe before whatever a spreadsheet would otherwise compute or convert.

    That is a formula, a truth value, and any text with a digit whose only letters could belong to a value.
    """
    plain = unicodedata.normalize("NFKC", value).lower()
    has_digit = any(map(str.isdecimal, plain))
    has_words = any(map(str.isalpha, _PART_OF_A_VALUE.sub("", plain)))
    return "'" + value if _FORMULA_OR_FLAG.match(plain) or (has_digit and not has_words) else value


def write_csv(
    logbook: Logbook, output: TextIO, selection: Selection = _ALL, language: Language = "en"
) -> int:
    def journal_cells(device: str, journal: str, kind: str) -> tuple[str, str]:
        return _csv([as_text(device), as_text(journal)]), _csv([as_text(kind)])

    def verdict_cells(verdict: dict[str, Any], corrected: bool) -> tuple[str, str]:
        texts = ["", "", ""]
        if verdict:
            texts = [str(verdict["chart"]), matchup(verdict, language), outcome(verdict, language)]
        texts += [str(verdict.get(side, "")) for side in SIDES]
        totals = [verdict.get("totals", {}).get(side) for side in SIDES]
        corrected_cell = "true" if corrected else "false"
        before_game = _csv([*map(as_text, texts), corrected_cell, *totals, verdict.get("loser")])
        return before_game, "," + _csv(map(as_text, _unit_cells(verdict, language)))

    output.write(
        _csv(ROLL_COLUMNS + VERDICT_COLUMNS + CONTEST_COLUMNS + GAME_COLUMNS + UNIT_COLUMNS) + "\r\n"
    )
    return _write(logbook, output, selection, _CSV, journal_cells, verdict_cells)


def write_jsonl(logbook: Logbook, output: TextIO, selection: Selection = _ALL) -> int:
    def journal_members(device: str, journal: str, kind: str) -> tuple[str, str]:
        return _members({"device": device, "journal": journal}), _members({"kind": kind})

    def verdict_members(verdict: dict[str, Any], corrected: bool) -> tuple[str, str]:
        return ", " + _members(verdict_fields(verdict, corrected)), ""

    return _write(logbook, output, selection, _JSON, journal_members, verdict_members)


def roll_json(roll: StoredRoll, verdicts: list[Entry] | None) -> dict[str, Any]:
    """A roll's keys, then those of its verdict if it has one."""
    if not verdicts:
        return roll.to_json()
    return roll.to_json() | verdict_fields(*verdict_and_corrected(verdicts[-1].body, len(verdicts) > 1))


def _write(
    logbook: Logbook,
    output: TextIO,
    selection: Selection,
    form: _Format,
    of_journal: Callable[[str, str, str], tuple[str, str]],
    of_verdict: Callable[[dict[str, Any], bool], tuple[str, str]],
) -> int:
    @lru_cache(maxsize=1024)
    def journal_texts(journal: int) -> tuple[str, str]:
        return of_journal(*logbook.journal(journal))

    @lru_cache(maxsize=1024)
    def verdict_text(current: CurrentVerdict) -> tuple[str, str]:
        return of_verdict(
            *verdict_and_corrected(logbook.body_of(current.text, current.crc), current.replaced_another)
        )

    written, plain_end = 0, form.no_game.join(form.no_verdict) + form.end
    where, parameters = _condition(selection)
    for page in logbook.scan(f"id, journal, {form.before_kind}, {form.after_kind}", "", parameters, where):
        rolls = list(map(itemgetter(2), page))
        verdicts = {roll: verdict_text(verdict) for roll, verdict in logbook.current_verdicts(rolls).items()}
        for roll in selection.verdicts.keys() & rolls:
            verdicts[roll] = of_verdict(selection.verdicts[roll], True)
        games = {roll: form.game(selection.games[roll]) for roll in selection.games.keys() & rolls}
        ends = {
            roll: games.get(roll, form.no_game).join(verdicts.get(roll, form.no_verdict)) + form.end
            for roll in verdicts | games
        }
        journals = {journal: journal_texts(journal) for journal in set(map(itemgetter(3), page))}
        starts = {journal: form.start + identity for journal, (identity, _) in journals.items()}
        kinds = {journal: kind for journal, (_, kind) in journals.items()}
        lines = [
            f"{starts[journal]}{before_kind}{kinds[journal]}{after_kind}{ends.get(roll, plain_end)}"
            for _, _, roll, journal, before_kind, after_kind in page
        ]
        output.write("".join(lines))
        written += len(page)
    return written


def _unit_cells(verdict: dict[str, Any], language: Language) -> list[str]:
    """An attack's units; the side that was damaged before it, or "both"; and the side that shot."""
    if verdict.get("question") != "attack":
        return [""] * len(UNIT_COLUMNS)
    names = [named(verdict["units"][side]).say(language) for side in SIDES]
    damaged = "both" if len(verdict["damaged"]) == len(SIDES) else "".join(verdict["damaged"])
    return [*names, str(damaged), str(verdict["arrows"] or "")]


def _condition(selection: Selection) -> tuple[str, list[str]]:
    conditions = {}
    if selection.only_in_games:
        conditions["id IN (SELECT value FROM json_each(?))"] = json.dumps(list(selection.games))
    if selection.since:
        conditions["julianday(stored) >= julianday(?)"] = selection.since.isoformat(timespec="milliseconds")
    return " AND ".join(conditions), list(conditions.values())


def verdict_and_corrected(body: dict[str, Any], replaced_another: bool) -> tuple[dict[str, Any], bool]:
    """The verdict, which is empty if this entry withdrew it, and whether it counts as corrected."""
    return body if body.get("question") else {}, replaced_another or bool(body.get("afterwards"))


def verdict_fields(verdict: dict[str, Any], corrected: bool) -> dict[str, Any]:
    return {key: value for key, value in verdict.items() if key not in ROLL_COLUMNS} | {
        "corrected": corrected
    }


def _csv(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(cells)
    return line.getvalue().removesuffix("\r\n")


def _members(fields: dict[str, Any]) -> str:
    return json.dumps(fields, ensure_ascii=False)[1:-1]
