"""The device's end of the protocol: executes commands and sends reports."""

import binascii

from ejd_device import __version__, protocol, signals
from ejd_device.pins import STEADY
from ejd_device.record import RECORD_SIZE
from ejd_device.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterator  # noqa: UP035

    from ejd_device.journal import Journal
    from ejd_device.panel import Frames
    from ejd_device.parts import Parts
    from ejd_device.record import Record

MODES = ("normal", "quick", "watch")

_ROLLS_A_LINE = 30
_ROLLS_A_READ = 4 * _ROLLS_A_LINE
_LARGEST_NUMBER = 999_999_999
_NOT_PITCHES = ("0", str(STEADY))
_NOT_DURING_A_ROLL = ("set", "reset", "show", "probe")
_COMMANDS = ("hello", "replay", "roll", "mode", "get") + _NOT_DURING_A_ROLL


class Console:
    def __init__(self, parts: "Parts") -> None:
        self._parts = parts
        self._port = parts.port
        self.replay: "Iterator[bytes] | None" = None
        self._tag = 0
        self._presses_wanted = False

    def step(self) -> bool:
        """Do one small piece of work; return whether there was any."""
        port = self._port
        readable = self._parts.board.readable()
        line = port.receive() if readable else b""
        if line:
            self._execute(line)
        elif port.queued:
            return (self._parts.board.writable() and port.flush()) or readable
        elif self.replay:
            # One line at a time, so a live roll never waits behind a long replay.
            try:
                port.send(next(self.replay))
            except StopIteration:
                self.replay = None
        else:
            return readable
        return True

    def report(self, name: str, fields: "list[tuple[str, object]]") -> None:
        self._port.send(protocol.encode(protocol.REPORT, name, fields))

    def report_press(self, side: str) -> None:
        if self._presses_wanted:
            self.report("press", [("side", side)])

    def report_roll(self, journal: "Journal", record: "Record") -> None:
        self.report(
            "roll",
            [
                ("face", record.face),
                ("side", record.side),
                ("number", journal.last),
                ("journal", journal.id),
                ("boot", record.boot),
                ("count", record.count),
                ("draw", record.draw),
                ("oscillator", record.oscillator),
            ],
        )

    def report_status(self, tag: int) -> None:
        parts = self._parts
        rolls = parts.rolls
        fields: "list[tuple[str, object]]" = [
            ("tag", tag),
            ("device", parts.board.device_id),
            ("kind", parts.board.kind),
            ("firmware", __version__),
            ("face", parts.face),
            ("oscillator", parts.oscillator.health),
            ("power", "usb" if parts.power.on_usb else "battery"),
            ("battery_mv", parts.power.battery_mv),
            ("low", int(parts.power.low)),
            ("down", parts.buttons.down),
            ("owed", parts.host_rolls.owed),
        ]
        for key, journal in (("flash", rolls.flash), ("spare", rolls.spare), ("host", rolls.host)):
            if journal.shown:
                fields.append((key, "%s:%d:%d" % (journal.id, journal.first, journal.shown)))
        for key, error in (
            ("flash_error", rolls.flash_error),
            ("settings_error", parts.settings_error),
            ("crash", parts.crash),
        ):
            if error:
                fields.append((key, protocol.pack_text(error)))
        self.report("status", fields)

    def _execute(self, line: bytes) -> None:
        self._tag = 0
        try:
            message = protocol.decode(protocol.COMMAND, line)
            if message is None:
                return
            name, fields = message
            self._parts.sleep.note_host_activity()
            if "tag" in fields:
                self._tag = _number(fields, "tag", 0, _LARGEST_NUMBER)
                del fields["tag"]
            if name not in _COMMANDS:
                self._reply_error("unknown", "no such command")
            elif name in _NOT_DURING_A_ROLL and self._parts.roller.phase:
                self._reply_error("busy", "a roll is under way")
            else:
                getattr(self, "_do_" + name)(fields)
        except protocol.OtherVersionError:
            self._reply_error("version", "this device speaks version %d" % protocol.VERSION)
        except ValueError as error:
            self._reply_error("value", str(error))
        except OSError as error:
            self._reply_error("flash", repr(error))

    def _reply(self, name: str, fields: "list[tuple[str, object]]") -> None:
        fields.insert(0, ("tag", self._tag))
        self.report(name, fields)

    def _reply_error(self, code: str, text: str) -> None:
        self._reply("error", [("code", code), ("text", protocol.pack_text(text))])

    def _do_hello(self, fields: dict[str, str]) -> None:
        self.replay = None  # A hello starts a new session, so the old replay is not wanted.
        self._presses_wanted = fields.get("presses") == "1"
        self.report_status(self._tag)

    def _do_replay(self, fields: dict[str, str]) -> None:
        rolls = self._parts.rolls
        for journal in (rolls.flash, rolls.spare, rolls.host):
            if journal.shown and journal.id == fields.get("journal"):
                first = _number(fields, "first", 1, journal.shown)
                self.replay = _replay(
                    journal, first, _number(fields, "last", first, journal.shown), self._tag
                )
                return
        raise ValueError("no such journal")

    def _do_roll(self, fields: dict[str, str]) -> None:
        count = _number(fields, "count", 1, protocol.MOST_ROLLS_ASKED)
        animate = "animate" in fields and _number(fields, "animate", 0, 1) == 1
        # Hosts choose tags at random, so this keeps journal ids distinct between power-ons.
        self._parts.rolls.randomizer.stir(str(self._tag).encode())
        self._parts.host_rolls.request(count, animate)
        self._reply("ok", [])

    def _do_mode(self, fields: dict[str, str]) -> None:
        if fields.get("name") not in MODES:
            raise ValueError("name takes " + " or ".join(MODES))
        self._parts.set_mode(fields["name"], 1000 * _number(fields, "seconds", 0, 60))
        self._reply("ok", [])

    def _do_get(self, fields: dict[str, str]) -> None:
        self._reply("settings", list(self._parts.settings.values.items()))

    def _do_set(self, fields: dict[str, str]) -> None:
        self._parts.change_settings(self._parts.settings.changed(fields))
        self._do_get(fields)

    def _do_reset(self, fields: dict[str, str]) -> None:
        self._parts.change_settings(Settings())
        self._do_get(fields)

    def _do_show(self, fields: dict[str, str]) -> None:
        lamps = _number(fields, "lamps", 0, signals.ALL)
        hz = _number(fields, "hz", 0 if fields.get("hz") in _NOT_PITCHES else 100, 10_000)
        frames = signals.steady(lamps, hz, _number(fields, "ms", 0, 60_000))
        self._parts.panel.play(frames, always_sound=True, exact_pitch=True)
        self._reply("ok", [])

    def _do_probe(self, fields: dict[str, str]) -> None:
        self._parts.panel.play(self._probe(self._tag))

    def _probe(self, tag: int) -> "Frames":
        oscillator = self._parts.oscillator
        yield from oscillator.probe(self._parts.panel.resting)
        self.report("probe", [("tag", tag), ("oscillator", oscillator.health), ("hz", oscillator.hz)])


def _replay(journal: "Journal", first: int, last: int, tag: int) -> "Iterator[bytes]":
    while first <= last:
        records = journal.read(first, min(_ROLLS_A_READ, last + 1 - first))
        for offset in range(0, len(records), _ROLLS_A_LINE * RECORD_SIZE):
            packed = records[offset : offset + _ROLLS_A_LINE * RECORD_SIZE]
            data = binascii.b2a_base64(packed)[:-1].decode()
            yield protocol.encode(
                protocol.REPORT, "batch", [("journal", journal.id), ("first", first), ("data", data)]
            )
            first += len(packed) // RECORD_SIZE
    yield protocol.encode(protocol.REPORT, "ok", [("tag", tag)])


def _number(fields: dict[str, str], key: str, least: int, most: int) -> int:
    text = fields.get(key, "")
    if text.isdigit() and least <= int(text) <= most:
        return int(text)
    raise ValueError("%s takes %d to %d" % (key, least, most))
