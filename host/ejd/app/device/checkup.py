"""The page's frontend for the doctor's check of each part."""

from collections.abc import Callable
from typing import Any

from ejd.app.device.job import Job
from ejd.app.devices import Devices
from ejd.core.messages import Words, as_typed, msg
from ejd.core.steps import Ticks, run_steps_in_ticks
from ejd.doctor import walk
from ejd.doctor.report import Finding, Report
from ejd.doctor.status_checks import check_status
from ejd.link.events import ButtonsChanged
from ejd.link.messages import Status
from ejd.link.session import Session
from ejd.link.settings import SETTINGS

__all__ = ["CheckUp"]

# Presses make no roll during a check-up, so the device stays in test mode only while a page shows it. That
# page sends a keep-alive every two seconds. Without one, the device's lease expires and the check-up pauses.
_LEASE_S = 5
_KEEP_ALIVE_S = 3.5


class CheckUp(Job):
    def __init__(self, devices: Devices, session: Session) -> None:
        super().__init__(devices, session)
        self._report = Report()
        self._walk: walk.Walk | None = None
        self._instruction: Words | None = None
        self._changes: list[int] = []  # button states that have not been handled yet
        self._seen_at = self.now
        self._renew = False

    def keep_alive(self) -> None:
        self._seen_at, self._renew = self.devices.clock(), True

    def describe(self) -> dict[str, Any]:
        return super().describe() | {
            "at": self._walk.at if self._walk and self.running else None,
            "told": self._instruction,
            "findings": [_described(finding) for finding in self._report.found],
            "summary": None if self.running or self.error else self._report.summary_words(),
        }

    def step(self, now: float) -> None:
        self._changes += [
            event.down for event in self.devices.last_events if isinstance(event, ButtonsChanged)
        ]
        super().step(now)

    def run(self) -> Ticks[None]:
        try:
            values = yield from self.command("get")
            check_status((yield from self._status()), values, self._report)
            self._walk = walk.Walk(values, self._report, attended=True, lease_s=_LEASE_S)
            yield from run_steps_in_ticks(self._walk.steps(), self._do)
        finally:
            for command in walk.RELEASE_COMMANDS:
                self._send(command)

    def _do(self, step: walk.Step) -> Ticks[object]:
        match step:
            case walk.Command(name, fields):
                return (yield from self.command(name, **fields))
            case walk.ReadStatus():
                return (yield from self._status())
            case walk.ForgetPresses():
                self._changes.clear()
            case walk.Tell(words):
                self._instruction = words
            case walk.AskLamps(face):
                for command in walk.hold_commands(1 << face - 1, _LEASE_S):
                    yield from self._do(command)
                self.ask(None, ("skip",), lamp=face)
                return set((yield from self._answer_while_holding(1 << face - 1)))
            case walk.Choose(words, choices, unplugged):
                self.ask(words, (*choices, "skip"))
                return (yield from self._answer_while_holding(None, walk.LEASE_S if unplugged else _LEASE_S))
            case walk.AwaitButtons(down, wanted):
                return (yield from self._await_buttons(down, wanted))
        return None

    def _status(self) -> Ticks[Status]:
        yield from self.command("hello")
        while self.session.status is None:
            yield
        return self.session.status

    def _answer_while_holding(self, lamps: int | None, seconds: int = _LEASE_S) -> Ticks[Any]:
        while (answer := self.take_answer()) is None:
            yield from self._hold(lamps, seconds)
        self._instruction = None
        if answer == "skip":
            raise walk.SkippedError
        return answer

    def _await_buttons(self, down: int, wanted: Callable[[int], bool]) -> Ticks[int]:
        self.ask(self._instruction, ("nothing", "skip"))
        deadline = self.now + walk.PRESS_TIMEOUT_S
        instruction, self._instruction = self._instruction, None
        try:
            while (answer := self.take_answer()) is None and self.now < deadline:
                while self._changes:
                    if wanted(down := self._changes.pop(0)):
                        self._instruction = instruction if down else None  # Stays shown until the release.
                        return down
                if self.session.status is None or self.now - self._seen_at > _KEEP_ALIVE_S:
                    deadline = self.now + walk.PRESS_TIMEOUT_S
                yield from self._hold(0)
        finally:
            self.drop_question()
        if answer == "skip":
            raise walk.SkippedError
        return down

    def _hold(self, lamps: int | None, seconds: int = _LEASE_S) -> Ticks[None]:
        if self._renew:
            self._renew = False
            for command in walk.hold_commands(lamps, seconds):
                self._send(command)
        yield

    def _send(self, command: walk.Command) -> None:
        if self.session.status:
            self.session.send(command.name, **command.fields)


def _described(finding: Finding) -> dict[str, Any]:
    offers = [
        msg("Set “{label}” to {value}").fill(
            label=SETTINGS[key].label, value=SETTINGS[key].choices.get(value, as_typed(value))
        )
        for key, value in finding.change.items()
    ]
    return {
        "level": finding.level,
        "part": finding.part,
        "words": finding.words,
        "fix": [line for line in finding.fix if isinstance(line, Words)],
        "change": dict(finding.change),
        "offer": next(iter(offers), None),
    }
