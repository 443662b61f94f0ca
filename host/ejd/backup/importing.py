"""Merges an archive into the user's records, and reports what was added."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ejd.backup.archive import Archive
from ejd.backup.staged_files import Placed, finish_staged, place, stage
from ejd.backup.summary import amounts
from ejd.charts.model import fold
from ejd.core.messages import Plural, Words, as_typed, listed, msg
from ejd.logbook import Logbook
from ejd.logbook.entry_kinds import GAME
from ejd.logbook.merge import Merged, merge, merging
from ejd.logbook.merge_games import MergedGame
from ejd.logbook.trials import TRIAL, record_finished_trials

__all__ = ["Imported", "import_archive"]

_NOUNS = {"charts": msg("chart"), "maps": msg("map")}
_ADDED = msg("Added from {name}: {what}.")
_NOTHING_NEW = msg("Nothing was added: everything in {name} is here already.")
_IS_GAME = msg("It is game {number} here.")
_CONTINUED = msg("Added {steps} to game {number}.")
_DIVERGED = msg(
    "Game {beside} continues differently in the file. Both are kept: the file's is game {number}."
)
_CHART_CHANGED = msg(
    "Game {number} has another chart in the file, and uses that from now on. Past verdicts stay as they are."
)
_NEW_FILE = msg("New {noun}: {name}.")
_BESIDE = msg("The {noun} {theirs} differs from yours. Yours is unchanged, and the other is kept as {name}.")
_OTHER_CHOICE = msg("In the file, {choice} was selected. Your own selection is unchanged.")
_MORE_CONFLICTS = msg(
    "There are {count:,} more conflicts of rolls or verdicts. Both versions of each are kept."
)


@dataclass(frozen=True)
class Imported:
    name: str
    merged: Merged
    files: list[Placed]
    game: int | None  # the game's number in this logbook, if the file held one game
    trials: int  # the merge counts these among its notes
    losses: Sequence[Words]  # the file's damaged records

    def counts(self) -> dict[str, int]:
        merged, new_files = self.merged, [item.file.folder for item in self.files if item.outcome != "known"]
        return {
            "rolls": merged.rolls,
            "times": merged.times,
            "verdicts": merged.verdicts,
            "taken_back": merged.taken_back,
            "games": sum(game.outcome in ("new", "diverged") for game in merged.games),
            "steps": sum(game.steps for game in self._games("continued")),
            "charts": new_files.count("charts"),
            "maps": new_files.count("maps"),
            "choices": merged.choices,
            "notes": merged.notes - self.trials,
            "trials": self.trials,
        }

    def summary(self) -> Words:
        counts = self.counts()
        return (_ADDED if any(counts.values()) else _NOTHING_NEW).fill(name=self.name, what=amounts(counts))

    def details(self) -> list[Words]:
        messages = [
            _CONTINUED.fill(number=game.number, steps=Plural("{count} step", "{count} steps").of(game.steps))
            for game in self._games("continued")
        ]
        if self.game and not messages and not self._games("diverged"):
            messages.append(_IS_GAME.fill(number=self.game))
        messages += [
            _CHART_CHANGED.fill(number=game.number) for game in self.merged.games if game.chart_changed
        ]
        messages += [_file_words(_NEW_FILE, item) for item in self.files if item.outcome == "new"]
        choices = self.merged.other_choices.values()
        return messages + [
            _OTHER_CHOICE.fill(choice=listed(as_typed(str(v)) for v in c.values())) for c in choices
        ]

    def conflicts(self) -> list[Words]:
        """What was too damaged to import, and where the two sides disagree and both were kept."""
        merged = self.merged
        messages = list(self.losses)
        messages += [_file_words(_BESIDE, item) for item in self.files if item.outcome == "beside"]
        messages += [_DIVERGED.fill(**game._asdict()) for game in self._games("diverged")]
        messages += merged.conflicts
        if unlisted := merged.conflict_count - len(merged.conflicts):
            messages.append(_MORE_CONFLICTS.fill(count=unlisted))
        return [*messages, merged.contradictions] if merged.contradictions else messages

    def describe(self) -> dict[str, Any]:
        return {
            "added": self.counts(),
            "game": self.game,
            "summary": self.summary(),
            "details": self.details(),
            "conflicts": self.conflicts(),
        }

    def _games(self, outcome: str) -> list[MergedGame]:
        return [game for game in self.merged.games if game.outcome == outcome]


def import_archive(archive: Archive, logbook: Logbook, home: Path) -> Imported:
    """Atomic: either everything is added, or nothing."""
    finish_staged(home)
    try:
        with merging(logbook, archive.logbook):
            record_finished_trials(logbook)  # Otherwise our own backup's trials would count as new.
            trials_before = len(logbook.entries(TRIAL))
            is_one_game = archive.holds == "game"
            is_restore = not is_one_game and not _is_in_use(logbook)
            files = [] if is_one_game else place(archive.files, home, replace_built_in=is_restore)
            names = {fold(item.file.name): item.name for item in files if item.file.folder == "charts"}
            merged = merge(logbook, names, one_game=is_one_game, take_choices=is_restore)
            if not is_restore and archive.holds != "logbook":
                _give_charts_to_older_games(logbook, merged, archive)
            trials = len(logbook.entries(TRIAL)) - trials_before
            stage(files, home, logbook)
    finally:
        finish_staged(home)
    game = merged.games[0].number if archive.holds == "game" and merged.games else None
    return Imported(archive.name, merged, files, game, trials, archive.losses)


def _is_in_use(logbook: Logbook) -> bool:
    """Rolls alone do not count: a new laptop fetches them from the device before it is given a backup."""
    return any(map(logbook.has_entry, ("verdict", GAME, "chart-chosen")))


def _give_charts_to_older_games(logbook: Logbook, merged: Merged, archive: Archive) -> None:
    sent = {fold(file.name): file.data for file in archive.files if file.folder == "charts"}
    added = {game.number for game in merged.games if game.outcome in ("new", "diverged")}
    if not added:
        return
    # The games' rules are slow to load.
    from ejd.games.engine.game_chart import adopt_sent_chart
    from ejd.games.engine.storage import stored_games

    for stored in stored_games(logbook):
        if stored.number in added:
            adopt_sent_chart(logbook, stored, sent)


def _file_words(words: Words, item: Placed) -> Words:
    return words.fill(noun=_NOUNS[item.file.folder], theirs=item.file.name, name=item.name)
