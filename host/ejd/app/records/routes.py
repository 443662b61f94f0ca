"""The Records tab's routes: backup, import and export. No seat's link may ask for any of them."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from ejd.app.app import App
from ejd.app.requests import AreYouSureError, File, Values, caller_of, required
from ejd.app.route import Route
from ejd.backup import archive, exporting, writing
from ejd.backup.importing import import_archive
from ejd.backup.secret_games import SecretGameError
from ejd.core.errors import EjdError
from ejd.core.messages import Language, msg, sentences
from ejd.core.paths import data_dir
from ejd.core.scratch import process_folder
from ejd.logbook import Logbook, notices
from ejd.logbook.copies import open_for_backup

_MOST_NOTICES = 10
_IF_SAVED_ANYWAY = msg("If you save it, the game's report will say so.")
_SEE_THE_WARNINGS = msg("The backup is saved with warnings. Read them under More > Records.")
_MEDIA_TYPES = {"csv": "text/csv; charset=utf-8", "jsonl": "application/jsonl"}


def overview(app: App, _: Values) -> Values:
    with Logbook(app.logbook.path) as logbook:
        held = writing.survey(logbook, _home(app))
        return {
            "contents": held.contents(),
            "left_out": held.left_out,
            "last_backup": [it for it in app.backup_warnings if it not in held.left_out],
            "notices": [*held.warnings, *islice(notices.unresolved(logbook), _MOST_NOTICES)],
        }


def save_backup(app: App, values: Values) -> File:
    def write(file: BinaryIO) -> None:
        with open_for_backup(app.logbook.path) as (logbook, losses):
            packed = writing.write_backup(logbook, _home(app), file, values.get("with_secrets") == "1")
        app.backup_warnings = [*losses, *packed.warnings, *packed.left_out]
        if losses or packed.warnings:  # The browser edition also saves backups from the foot of every tab.
            app.notices.toast(_SEE_THE_WARNINGS)

    return _archive(app, None, write)


def save_game(app: App, values: Values) -> File:
    number = required(values, "number", int)

    def write(file: BinaryIO) -> None:
        with Logbook(app.logbook.path) as logbook:
            writing.write_game(logbook, _home(app), number, file, with_secrets=caller_of(values).confirmed)

    try:
        return _archive(app, number, write)
    except SecretGameError as error:
        raise AreYouSureError(sentences(error.words, _IF_SAVED_ANYWAY), msg("Save with secrets")) from error


def export(app: App, values: Values) -> File:
    form: exporting.Form = "jsonl" if values.get("format") == "jsonl" else "csv"
    language: Language = "ja" if values.get("language") == "ja" else "en"
    game = required(values, "game", int) if values.get("game") else None
    since = exporting.moment(required(values, "since", str)) if values.get("since") else None

    def write(file: BinaryIO) -> None:
        if not exporting.write_file(logbook, file, form, exporting.select(logbook, game, since), language):
            raise EjdError(msg("No rolls match your choice, so there is nothing to export."))

    with Logbook(app.logbook.path) as logbook:
        name = f"ejd-rolls{f'-game-{game}' if game else ''}-{_today(app)}.{form}"
        return File(name, _MEDIA_TYPES[form], _scratch_file(write))


def import_file(app: App, values: Values) -> Values:
    name, upload = str(values.get("name") or "?")[:100], values["file"]
    path = upload if isinstance(upload, Path) else _scratch_file(lambda file: file.write(upload))
    try:
        with archive.unpacked(path, name) as opened:
            imported = import_archive(opened, app.logbook, _home(app))
    finally:
        if path is not upload:
            path.unlink()
    if imported.counts()["steps"] and app.combat.declaration and app.combat.declaration.view:
        app.combat.withdraw()
        app.notices.toast(msg("The imported file added steps to a game, so the waiting fight is cancelled."))
    chosen = app.logbook.last_entry("chart-chosen")
    if imported.merged.choices and chosen and not app.current_chart.path_at_start:
        with suppress(EjdError):  # The Charts tab says what is wrong with it.
            app.combat.choose_chart(chosen.body["chart"])
    app.trials.show_imported()
    app.combat.reread_chart()
    app.combat.refresh()
    app.events.publish("imported", {"added": imported.counts()})
    return imported.describe()


def _archive(app: App, game: int | None, write: Callable[[BinaryIO], object]) -> File:
    return File(writing.file_name(game, _today(app)), "application/octet-stream", _scratch_file(write))


def _scratch_file(write: Callable[[BinaryIO], object]) -> Path:
    path = None
    try:
        handle, name = tempfile.mkstemp(dir=process_folder())
        path = Path(name)
        with os.fdopen(handle, "wb") as file:
            write(file)
    except BaseException as error:
        if path:
            path.unlink()
        if isinstance(error, OSError):
            words = msg("The file cannot be made ({cause}). Check the disk's free space.")
            raise EjdError(words.fill(cause=error.strerror)) from error
        raise
    return path


def _home(app: App) -> Path:
    return app.home or data_dir()


def _today(app: App) -> date:
    return date.fromtimestamp(app.clock())


routes = [
    Route("GET", "/api/records", overview, slow=True),
    Route("GET", "/api/records/backup", save_backup, slow=True),
    Route("GET", "/api/records/games/{number}", save_game, slow=True),
    Route("GET", "/api/records/export", export, slow=True),
    Route("POST", "/api/records/import", import_file, upload=True, spooled=True, largest=archive.LARGEST),
]
