"""The Device tab's state: the real device, its settings, and the job that is running on it."""

from collections.abc import Callable, Mapping
from typing import Any

from ejd.app.device.checkup import CheckUp
from ejd.app.device.install_job import InstallJob
from ejd.app.device.job import Job
from ejd.app.devices import Devices
from ejd.app.events import EventBus
from ejd.core.errors import EjdError
from ejd.core.messages import msg
from ejd.core.steps import Ticks
from ejd.doctor.status_checks import outdated
from ejd.flash.provider import FirmwareProvider
from ejd.link import errors
from ejd.link.client import Request
from ejd.link.notices import notices
from ejd.link.session import Session

__all__ = ["DeviceScreen", "SettingsJob"]

_TICK_S = 0.05  # Bytes from the device bring a step sooner.
_JOB_NAMES: dict[type[Job], str] = {InstallJob: "install", CheckUp: "checkup"}
_FIXED_BY_INSTALLING = (
    errors.NotOurFirmwareError,
    errors.NoAnswerError,
    errors.VersionMismatchError,
    errors.SafeModeError,
)
_BUSY = msg("The Pico is busy with an installation or a check-up. Finish that first.")
_NO_PORT = msg(
    "ejd was started with the virtual device only. To use a Pico, start it again without that option."
)


class SettingsJob(Job):
    """Saves settings on the device. With no `changes`, it restores the defaults."""

    def __init__(
        self,
        devices: Devices,
        session: Session,
        changes: Mapping[str, str] | None,
        on_saved: Callable[[dict[str, str]], object],
    ) -> None:
        super().__init__(devices, session)
        self._changes, self._on_saved = changes, on_saved

    def run(self) -> Ticks[None]:
        values = yield from self.command("reset" if self._changes is None else "set", **self._changes or {})
        self._on_saved(values)


class DeviceScreen:
    """`ejd play` replaces `provider` with one that can download MicroPython and write to a drive."""

    def __init__(self, events: EventBus, devices: Devices) -> None:
        self._events = events
        self._devices = devices
        self.provider = FirmwareProvider()
        self.settings: dict[str, str] | None = None
        self.jobs: dict[str, Job] = {}  # the last of each kind
        self._settings_request: Request | None = None
        self._device_id: str | None = None  # of the device that `jobs` and `settings` are about

    @property
    def running(self) -> Job | None:
        return next((job for job in self.jobs.values() if job.running), None)

    def session(self, connected: bool) -> Session:
        """The session for a new job. Raises if a job cannot start now."""
        session = self._devices.real
        if session is None:
            raise EjdError(_NO_PORT)
        if self.running:
            raise EjdError(_BUSY)
        if connected and not session.status:
            raise session.problem or errors.no_pico()
        return session

    def begin(self, job: Job) -> None:
        self.jobs[_JOB_NAMES.get(type(job), "saving")] = job
        self.publish()

    def save_settings(self, session: Session, changes: Mapping[str, str] | None) -> None:
        self.begin(SettingsJob(self._devices, session, changes, self._settings_saved))

    def _settings_saved(self, settings: dict[str, str]) -> None:
        self.settings = settings

    def step(self, now: float) -> float | None:
        self._forget_previous_device(self._devices.real)
        self._read_settings(self._devices.real)
        if job := self.running:
            job.step(now)
        self._forget_successes(self._devices.real)
        self.publish()
        waits = [_TICK_S] if self.running else []
        return min([*waits, self._devices.wait_s])  # A command may have been queued.

    def publish(self) -> None:
        jobs = {name: job.describe() for name, job in self.jobs.items()}
        state = self._device() | {
            "settings": self.settings,
            "writes_drives": self.provider.writes_drives,
        }
        self._events.publish("workbench", state | jobs, keep=True)

    def _device(self) -> dict[str, Any]:
        session = self._devices.real
        status = session.status if session else None
        problem = session.problem if session and not self._devices.is_lent else None
        return {
            "unreachable": None if session else _NO_PORT,
            "device": status and {"id": status.device, "kind": status.kind, "firmware": status.firmware},
            "outdated": status and self.settings and outdated(status, self.settings),
            "notices": [notice.words for notice in notices(status) if notice.is_fault] if status else [],
            "problem": problem.words if problem and not isinstance(problem, errors.NoDeviceError) else None,
            "other_pico": isinstance(problem, errors.OtherPicoError),
            "installable": status.kind == "pico" if status else isinstance(problem, _FIXED_BY_INSTALLING),
        }

    def _forget_previous_device(self, session: Session | None) -> None:
        """When another device answers, drop the old jobs, so that none is shown for it or run on it."""
        if session is None or session.status is None or session.status.device == self._device_id:
            return
        self._device_id = session.status.device
        self.settings = self._settings_request = None
        for name, job in list(self.jobs.items()):
            is_making_this_device = isinstance(job, InstallJob) and job.running
            if not is_making_this_device:
                job.stop()
                del self.jobs[name]

    def _forget_successes(self, session: Session | None) -> None:
        """Clears a success message when the device is unplugged, since the next one may be another Pico."""
        for name in ("install", "saving"):
            job = self.jobs.get(name)
            if job and not job.running and not job.error and not (session and session.status):
                del self.jobs[name]

    def _read_settings(self, session: Session | None) -> None:
        reply = self._settings_request and self._settings_request.reply
        if session is None or session.status is None:
            self.settings = self._settings_request = None
        elif reply and reply.name == "settings":
            self.settings = {key: value for key, value in reply.fields.items() if key != "tag"}
            self._settings_request = None
        elif self.settings is None and (
            self._settings_request is None or (self._settings_request.finished and not reply)
        ):
            self._settings_request = session.send("get")
