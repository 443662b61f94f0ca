"""The device's end of the protocol: obeys commands and sends reports."""

import binascii

from ejd_device import __version__, protocol, signals
from ejd_device.port import Port
from ejd_device.record import RECORD_SIZE
from ejd_device.settings import Settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterator  # noqa: UP035

    from ejd_device.device import Device
    from ejd_device.journal import Journal
    from ejd_device.panel import Frames
    from ejd_device.record import Record

MODES = ("normal", "quick", "watch")

_ROLLS_A_LINE = 30
_ROLLS_A_READ = 4 * _ROLLS_A_LINE
_LARGEST_NUMBER = 999_999_999
_NOT_DURING_A_ROLL = ("set", "reset", "show", "probe")
_COMMANDS = ("hello", "replay", "roll", "mode", "get") + _NOT_DURING_A_ROLL


class Console:
    def __init__(self, device: "Device") -> None:
        self._device = device
        self.port = Port(device.board)
        self.replay: "Iterator[bytes] | None" = None
        self._tag = 0
        self._presses_wanted = False

    def step(self) -> bool:
        """Do one small piece of work; return whether there was any."""
        port = self.port
        heard = self._device.board.readable()
        line = port.receive() if heard else b""
        if line:
            self._obey(line)
        elif port.queued:
            return (self._device.board.writable() and port.flush()) or heard
        elif self.replay:
            # One line at a time, so a live roll never waits behind a long replay.
            try:
                port.send(next(self.replay))
            except StopIteration:
                self.replay = None
        else:
            return heard
        return True

    def report(self, name: str, fields: "list[tuple[str, object]]") -> None:
        self.port.send(protocol.encode(protocol.REPORT, name, fields))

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
        device = self._device
        rolls = device.rolls
        fields: "list[tuple[str, object]]" = [
            ("tag", tag),
            ("device", device.board.device_id),
            ("kind", device.board.kind),
            ("firmware", __version__),
            ("face", device.face),
            ("oscillator", device.oscillator.health),
            ("power", "usb" if device.power.on_usb else "battery"),
            ("battery_mv", device.power.battery_mv),
            ("low", int(device.power.low)),
            ("down", device.buttons.down),
            ("owed", device.host_rolls.owed),
        ]
        for key, journal in (("flash", rolls.flash), ("spare", rolls.spare), ("host", rolls.host)):
            if journal.shown:
                fields.append((key, "%s:%d:%d" % (journal.id, journal.first, journal.shown)))
        for key, trouble in (
            ("flash_error", rolls.flash_error),
            ("settings_error", device.settings_error),
            ("crash", device.crash),
        ):
            if trouble:
                fields.append((key, protocol.pack_text(trouble)))
        self.report("status", fields)

    def _obey(self, line: bytes) -> None:
        self._tag = 0
        try:
            message = protocol.decode(protocol.COMMAND, line)
            if message is None:
                return
            name, fields = message
            self._device.sleep.hear_host()
            if "tag" in fields:
                self._tag = _number(fields, "tag", 0, _LARGEST_NUMBER)
                del fields["tag"]
            if name not in _COMMANDS:
                self._refuse("unknown", "no such command")
            elif name in _NOT_DURING_A_ROLL and self._device.roller.phase:
                self._refuse("busy", "a roll is under way")
            else:
                getattr(self, "_do_" + name)(fields)
        except protocol.OtherVersionError:
            self._refuse("version", "this device speaks version %d" % protocol.VERSION)
        except ValueError as error:
            self._refuse("value", str(error))
        except OSError as error:
            self._refuse("flash", repr(error))

    def _reply(self, name: str, fields: "list[tuple[str, object]]") -> None:
        fields.insert(0, ("tag", self._tag))
        self.report(name, fields)

    def _refuse(self, code: str, text: str) -> None:
        self._reply("error", [("code", code), ("text", protocol.pack_text(text))])

    def _do_hello(self, fields: dict[str, str]) -> None:
        self.replay = None  # Whoever asked for it has gone, or has given up on it.
        self._presses_wanted = fields.get("presses") == "1"
        self.report_status(self._tag)

    def _do_replay(self, fields: dict[str, str]) -> None:
        rolls = self._device.rolls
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
        # Hosts choose tags at random, which keeps two power-ons from naming their journals alike.
        self._device.rolls.randomizer.stir(str(self._tag).encode())
        self._device.host_rolls.owe(count, animate)
        self._reply("ok", [])

    def _do_mode(self, fields: dict[str, str]) -> None:
        if fields.get("name") not in MODES:
            raise ValueError("name takes " + " or ".join(MODES))
        self._device.set_mode(fields["name"], 1000 * _number(fields, "seconds", 0, 60))
        self._reply("ok", [])

    def _do_get(self, fields: dict[str, str]) -> None:
        self._reply("settings", list(self._device.settings.values.items()))

    def _do_set(self, fields: dict[str, str]) -> None:
        self._device.change_settings(self._device.settings.changed(fields))
        self._do_get(fields)

    def _do_reset(self, fields: dict[str, str]) -> None:
        self._device.change_settings(Settings())
        self._do_get(fields)

    def _do_show(self, fields: dict[str, str]) -> None:
        lamps = _number(fields, "lamps", 0, signals.ALL)
        hz = 0 if fields.get("hz") == "0" else _number(fields, "hz", 100, 10_000)
        self._device.panel.play(signals.steady(lamps, hz, _number(fields, "ms", 0, 60_000)), True)
        self._reply("ok", [])

    def _do_probe(self, fields: dict[str, str]) -> None:
        self._device.panel.play(self._probe(self._tag))

    def _probe(self, tag: int) -> "Frames":
        oscillator = self._device.oscillator
        yield from oscillator.probe(self._device.panel.resting)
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
