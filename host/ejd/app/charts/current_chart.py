"""The chart in use. It is reloaded when its file changes, and a broken file never leaves us without one."""

import zlib
from pathlib import Path
from typing import Any

from ejd.app.events import EventBus
from ejd.app.notices import Notices
from ejd.charts.model import RULE_WORDS, SIDES, Chart
from ejd.charts.source_notes import source_note
from ejd.charts.store import BUILT_IN, DEFAULT_CHART, ChartFile, chart_files, find_chart
from ejd.charts.verdict_text import bonus_cell, contest_rules
from ejd.core.errors import EjdError
from ejd.core.messages import msg, sentences

__all__ = ["CurrentChart", "described", "revision_of"]

_KEPT_AS_READ = msg("The page still shows the last version of the chart that could be read.")
_BUILT_IN_INSTEAD = msg("Until that file is corrected, the page shows a built-in chart.")


def described(chart: Chart, file: ChartFile) -> dict[str, Any]:
    """A chart as it goes to a page, with the words of its rules."""
    contests = [
        contest.describe()
        | {"rules": contest_rules(contest)}
        | {"cells": {side: list(map(bonus_cell, contest.bonus(side))) for side in SIDES}}
        for contest in chart.contests
    ]
    where = {"id": chart.path or file.name, "origin": file.origin, "revision": revision_of(chart)}
    return (
        chart.describe() | where | {"contests": contests, "choices": RULE_WORDS, "source": source_note(chart)}
    )


def revision_of(chart: Chart) -> int:
    """A checksum, since a chart is a file that any editor may change."""
    return zlib.crc32(repr(chart.describe()).encode())


class CurrentChart:
    chart: Chart
    file: ChartFile
    id: str  # its name; or its path, if it was asked for as a file

    def __init__(self, events: EventBus, notices: Notices, home: Path | None) -> None:
        self._events, self._notices, self._home = events, notices, home
        self._bytes: bytes | None = None  # None while a built-in chart replaces a broken one
        self._wanted = DEFAULT_CHART
        self.path_at_start: str | None = None  # what --chart named, if it was a file
        self._own: tuple[Chart, ChartFile] | None = None  # while a game's chart is shown in its place

    def load_first(self, asked_for: str | None, last_chosen: str | None) -> None:
        if asked_for:
            self.load(asked_for)
        else:
            self._load_remembered(last_chosen)
        self.path_at_start = self.chart.path

    def can_choose(self, chart_id: str) -> bool:
        """A page cannot name a file, except the one that --chart named."""
        return chart_id in (*chart_files(self._home), self.path_at_start)

    def load(self, chart_id: str) -> None:
        file = find_chart(chart_id, self._home)
        data = file.read()  # before the chart, so that a save between the two is read again
        self._show(file)
        self._own = None
        self._bytes, self._wanted = data, self.id
        self._notices.about_chart(None)

    def _load_remembered(self, name: str | None) -> None:
        self._wanted = name if name and name in chart_files(self._home) else DEFAULT_CHART
        try:
            self.load(self._wanted)
        except EjdError as error:
            path = BUILT_IN / f"{self._wanted}.toml"
            path = path if path.exists() else BUILT_IN / f"{DEFAULT_CHART}.toml"
            self._show(ChartFile(path.stem, path, "built-in"))
            self._report(error)

    def borrow(self, file: ChartFile | None) -> bool:
        """Show a game's chart, or with None the owner's again. Returns whether that is a change."""
        if file and file != self.file:
            own = self._own or (self.chart, self.file)
            self._show(file)
            self._own = own
        elif file is None and self._own:
            (chart, file), self._own = self._own, None
            self._show(file, chart)
            self.reread()
        else:
            return False
        return True

    @property
    def borrowed(self) -> bool:
        return self._own is not None

    @property
    def is_fallback(self) -> bool:
        return self._bytes is None

    def reread(self) -> bool:
        """Whether the chart has changed: the page, a command or an editor may have changed its file."""
        if self.borrowed:
            return False
        before = (self.chart, self.file)
        try:
            file = find_chart(self._wanted, self._home)
            if (file, file.read()) != (self.file, self._bytes):
                self.load(self._wanted)
            self._notices.about_chart(None)
        except EjdError as error:
            self._report(error)
        return (self.chart, self.file) != before

    def _show(self, file: ChartFile, chart: Chart | None = None) -> None:
        self.chart = chart or file.load()
        self.file, self.id = file, self.chart.path or file.name
        self._events.publish("chart", described(self.chart, file), keep=True)

    def _report(self, error: EjdError) -> None:
        meanwhile = _BUILT_IN_INSTEAD if self.is_fallback else _KEPT_AS_READ
        self._notices.about_chart(sentences(error.words, meanwhile))
