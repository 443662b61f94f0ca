"""A game's own chart.

A game that was begun here follows the owner's edits to its chart file, until the game ends. An imported
game's chart is edited separately, and neither reads nor changes the owner's charts.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from ejd.charts.editing import OwnCharts, rewritten
from ejd.charts.lenient_toml import strict_toml
from ejd.charts.model import Chart
from ejd.charts.reader import parse_chart
from ejd.charts.store import ChartFile, built_in_files, chart_files, find_chart
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.games.engine.storage import StoredGame, UnreadableGameError, stored_game
from ejd.logbook import Logbook, LogbookError
from ejd.logbook.game_charts import StoredChart, has_chart, source_of, store_chart, stored_chart

__all__ = ["GameChart", "GameChartEditor", "adopt_sent_chart", "game_chart", "game_with_chart", "link_chart"]

_ID_PREFIX = "game:"

_LACKS_ROWS = msg("Nothing was saved, because this game needs that row of the chart.")
_NO_CHART = msg("Game {number} has no chart.")


@dataclass(frozen=True)
class GameChart(ChartFile):
    """A chart file that is in the logbook. Its `path`, such as game:3, is what a page calls it."""

    text: str

    def read(self) -> bytes:
        return self.text.encode()

    def load(self) -> Chart:
        return _parsed(self.text, self.name, str(self.path))

    def equals(self, chart: Chart) -> bool:
        return self.load() == replace(chart, path=str(self.path))


@dataclass(frozen=True, kw_only=True)
class GameChartEditor(OwnCharts):
    """Changes a game's chart, through the owner's file if the game follows one."""

    logbook: Logbook
    game: StoredGame

    def _rewrite(self, name_or_path: str, rewrite: Callable[[str], str]) -> ChartFile:
        logbook, game = self.logbook, self.game
        before = self.file()
        changed = StoredChart(before.name, rewritten(before, rewrite))
        if not _fits(game, changed):
            raise EjdError(_LACKS_ROWS)
        source = source_of(logbook, game.id)
        if source and _read_if_usable(game, source, self.home) == stored_chart(logbook, game.id):
            link_chart(logbook, game, super()._rewrite(source, rewrite))
        else:
            store_chart(logbook, game.id, changed)
        return self.file()

    def file(self) -> GameChart:
        if file := game_chart(self.logbook, self.home, self.game):
            return file
        raise EjdError(_NO_CHART.fill(number=self.game.number))


def game_with_chart(logbook: Logbook, chart_id: str) -> StoredGame | None:
    """The game that a chart id such as game:3 refers to. None for any other id."""
    number = chart_id.removeprefix(_ID_PREFIX)
    is_a_game = chart_id.startswith(_ID_PREFIX) and number.isdecimal() and len(number) < 10
    return stored_game(logbook, int(number)) if is_a_game else None


def link_chart(logbook: Logbook, game: StoredGame, file: ChartFile) -> None:
    """Store the owner's chart with a game that is to follow it."""
    source = str(file.path.resolve()) if file.origin == "file" else file.name
    store_chart(logbook, game.id, _as_stored(file), source)


def game_chart(logbook: Logbook, home: Path | None, game: StoredGame) -> GameChart | None:
    """Brings the stored chart up to date with the file that it follows. None if the game reads no chart."""
    if not game.read().game.chart_name():
        return None
    try:
        file = _up_to_date(logbook, home, game)
        if file:
            file.load()
    except LogbookError:
        raise
    except EjdError as error:
        raise UnreadableGameError(error.words) from error
    return file


def _up_to_date(logbook: Logbook, home: Path | None, game: StoredGame) -> GameChart | None:
    if not has_chart(logbook, game.id):
        _adopt_own_chart(logbook, home, game)
    elif (source := source_of(logbook, game.id)) and not game.read().position.result():
        edited = _read_if_usable(game, source, home)
        if edited and edited != stored_chart(logbook, game.id):
            store_chart(logbook, game.id, edited, source)
    stored = stored_chart(logbook, game.id)
    if stored is None:
        return None
    return GameChart(stored.name, Path(f"{_ID_PREFIX}{game.number}"), "file", stored.text)


def adopt_sent_chart(logbook: Logbook, game: StoredGame, sent: Mapping[str, bytes]) -> None:
    """Store a chart with a game from release 0.2, whose files held it separately, or not if built in."""
    if has_chart(logbook, game.id):
        return
    with suppress(EjdError):  # A game or a chart that cannot be read is imported all the same.
        available = {name: file.read() for name, file in built_in_files().items()} | dict(sent)
        for name in _chart_names(game):
            if name in available and _fits(game, chart := StoredChart(name, _text(available[name], name))):
                store_chart(logbook, game.id, chart)
                return


def _adopt_own_chart(logbook: Logbook, home: Path | None, game: StoredGame) -> None:
    """Store a chart with a game from before release 0.3, which used the owner's chart by name."""
    for name in _chart_names(game):
        if name in chart_files(home) and (chart := _read_if_usable(game, name, home)):
            store_chart(logbook, game.id, chart, name)
            return
    adopt_sent_chart(logbook, game, {})


def _chart_names(game: StoredGame) -> list[str]:
    """The chart of its newest verdict, then the one that it began with."""
    record = game.read()
    if not (first := record.game.chart_name()):
        return []
    verdicts: list[Any] = [step.event["verdict"] for step in record.steps if step.roll]
    names = [verdict["chart"] for verdict in verdicts if "chart" in verdict]
    return [*names[-1:], first]


def _read_if_usable(game: StoredGame, source: str, home: Path | None) -> StoredChart | None:
    """None if the file is missing, invalid or lacks rows that the game needs."""
    with suppress(EjdError):
        chart = _as_stored(find_chart(source, home))
        return chart if _fits(game, chart) else None
    return None


def _fits(game: StoredGame, chart: StoredChart) -> bool:
    return game.read().game.fits(_parsed(chart.text, chart.name, chart.name))


def _as_stored(file: ChartFile) -> StoredChart:
    return StoredChart(file.name, _text(file.read(), file.name))


@lru_cache(maxsize=16)
def _text(data: bytes, name: str) -> str:
    return strict_toml(data, name)


@lru_cache(maxsize=16)
def _parsed(text: str, name: str, chart_id: str) -> Chart:
    return replace(parse_chart(text, name, chart_id), path=chart_id)
