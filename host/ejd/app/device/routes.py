"""The Device tab: what `ejd flash`, `ejd doctor` and `ejd config` do, from the same code."""

import io
import zipfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from ejd.app.app import App
from ejd.app.device.checkup import CheckUp
from ejd.app.device.install_job import InstallJob
from ejd.app.requests import File, Values, caller_of, required
from ejd.app.route import Route
from ejd.core import paths
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.doctor.report import EDGE
from ejd.flash.boards import BOARDS, DOWNLOADS, Board
from ejd.flash.installer import InstallOptions
from ejd.flash.transfer import SAVED_PROGRAMS
from ejd.link.settings import SETTINGS, checked_changes
from ejd_device.settings import DEFAULTS

_NOT_THERE = msg("{name} was not found. Reload the page.")
_ONLY_A_PICO = msg("This works only with a Pico. The device in use is wired to this Raspberry Pi's own pins.")


def catalogue(app: App, _: Values) -> dict[str, Any]:
    """What does not change while the page is open."""
    provider = app.device_screen.provider
    boards = [
        {
            "name": board.name,
            "title": board.title,
            "chip": board.chip,
            "wireless": board.name.endswith("-w"),
            "has_image": provider.image_file(board) is not None,
            "micropython": f"{DOWNLOADS}/{board.micropython_file}",
        }
        for board in BOARDS.values()
    ]
    settings = [
        {"key": key, "default": DEFAULTS[key], **setting._asdict()}
        for key, setting in SETTINGS.items()
        if key in DEFAULTS
    ]
    return {"boards": boards, "settings": settings, "edge": EDGE.split()}


def image(app: App, values: Values) -> File:
    board = _board(values)
    path = app.device_screen.provider.image_file(board)
    if path is None:
        raise EjdError(_NOT_THERE.fill(name=f"ejd-{board.name}.uf2"))
    return File(path.name, "application/octet-stream", path.read_bytes())


def install(app: App, values: Values) -> None:
    screen = app.device_screen
    session = screen.session(connected=False)
    if session.status and session.status.kind != "pico":
        raise EjdError(_ONLY_A_PICO)
    board = _board(values) if "board" in values else None
    options = InstallOptions(board, erase=values.get("erase") is True, home=app.home)
    screen.begin(InstallJob(app.devices, session, screen.provider, options))


def check_up(app: App, _: Values) -> None:
    screen = app.device_screen
    session = screen.session(connected=True)
    if session.status and session.status.kind != "pico":
        raise EjdError(_ONLY_A_PICO)
    screen.begin(CheckUp(app.devices, session))


def keep_alive(app: App, _: Values) -> None:
    if isinstance(job := app.device_screen.running, CheckUp):
        job.keep_alive()


def answer(app: App, values: Values) -> None:
    job = app.device_screen.jobs.get(values["job"])
    if job is None:
        raise EjdError(_NOT_THERE.fill(name=values["job"]))
    job.answer(required(values, "id", str), values.get("answer"))


def close(app: App, values: Values) -> None:
    """Stops a job, or clears away a finished one."""
    screen = app.device_screen
    if job := screen.jobs.get(values["job"]):
        if job.running and not job.may_stop:
            raise EjdError(msg("The firmware is being installed. Wait until that is done."))
        job.stop()
        del screen.jobs[values["job"]]


def change_settings(app: App, values: Values) -> Values:
    """Answers with the changes in the device's spelling."""
    screen = app.device_screen
    session = screen.session(connected=True)
    typed = required(values, "changes", dict)
    changes = checked_changes(screen.settings or DEFAULTS, {key: str(word) for key, word in typed.items()})
    screen.save_settings(session, changes)
    return {"changes": changes}


def reset_settings(app: App, values: Values) -> None:
    screen = app.device_screen
    session = screen.session(connected=True)
    rewired = any(
        SETTINGS[key].is_wiring and (screen.settings or {}).get(key, DEFAULTS[key]) != DEFAULTS[key]
        for key in DEFAULTS
    )
    if rewired:
        caller_of(values).require_confirmation(
            msg("This device has wiring settings of its own, and may not work with the defaults."),
            msg("Reset all settings"),
        )
    screen.save_settings(session, None)


def saved_programs(app: App, _: Values) -> list[dict[str, Any]]:
    programs = [
        {
            "name": name,
            "saved": datetime.fromtimestamp(folder.stat().st_mtime, UTC).isoformat(),
            "files": list(_files_in(folder)),
        }
        for name, folder in _program_folders(app).items()
    ]
    return sorted(programs, key=lambda program: str(program["saved"]), reverse=True)


def saved_program(app: App, values: Values) -> File:
    folder = _program_folders(app).get(values["name"])
    if folder is None:
        raise EjdError(_NOT_THERE.fill(name=values["name"]))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for name, path in _files_in(folder).items():
            archive.write(path, name)
    return File(f"pico-program-{folder.name}.zip", "application/zip", packed.getvalue())


def _program_folders(app: App) -> dict[str, Path]:
    folders = ((app.home or paths.data_dir()) / SAVED_PROGRAMS).glob("[0-9a-f]*")
    return {folder.name: folder for folder in folders if folder.is_dir()}


def _files_in(folder: Path) -> dict[str, Path]:
    return {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*")) if path.is_file()}


def _board(values: Values) -> Board:
    name = required(values, "board", str)
    if name not in BOARDS:
        raise EjdError(_NOT_THERE.fill(name=name))
    return BOARDS[name]


routes = [
    Route("GET", "/api/device/catalogue", catalogue),
    Route("GET", "/api/device/images/{board}", image, slow=True),
    Route("GET", "/api/device/programs", saved_programs, slow=True),
    Route("GET", "/api/device/programs/{name}", saved_program, slow=True),
    Route("POST", "/api/device/install", install),
    Route("POST", "/api/device/other", lambda app, _: app.devices.forget_last_pico()),
    Route("POST", "/api/device/checkup", check_up),
    Route("POST", "/api/device/checkup/attend", keep_alive),
    Route("POST", "/api/device/settings", change_settings),
    Route("POST", "/api/device/settings/reset", reset_settings),
    Route("POST", "/api/device/{job}/answer", answer),
    Route("POST", "/api/device/{job}/close", close),
]
