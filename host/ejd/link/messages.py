"""The device's reports as typed values. Whatever is malformed raises ValueError or KeyError."""

import base64
import re
from collections.abc import Collection
from dataclasses import dataclass, field

from ejd.core.roll import Roll
from ejd_device import record
from ejd_device.protocol import unpack_text

Fields = dict[str, str]

_JOURNAL_KEYS = ("flash", "spare", "host")


@dataclass(frozen=True)
class JournalRange:
    """The first and last roll numbers that the device still has in one journal, and can replay."""

    journal: str
    first: int
    last: int


@dataclass(frozen=True)
class Status:
    device: str
    kind: str  # pico, pi or virtual
    firmware: str
    oscillator: str  # healthy, absent, faulty, or untested until it has run
    on_usb: bool
    battery_mv: int | None  # the last reading off USB
    battery_low: bool
    flash_error: str
    settings_error: str
    crash: str
    # These change with every roll. Comparisons ignore them, so that a roll is not a status change.
    face: int = field(compare=False)  # the lit lamp; 0 before the first roll
    down: int = field(compare=False)  # bit 0: the left button is down; bit 1: the right
    owed: int = field(compare=False)  # rolls asked for and not yet made
    journals: tuple[JournalRange, ...] = field(compare=False)


@dataclass(frozen=True)
class Batch:
    journal: str
    rolls: list[Roll]
    unreadable: list[int]


def parse_status(fields: Fields) -> Status:
    return Status(
        device=_name(fields["device"]),
        kind=_name(fields["kind"]),
        firmware=_name(fields["firmware"]),
        oscillator=_choice(fields["oscillator"], record.HEALTHS),
        on_usb=fields["power"] == "usb",
        battery_mv=_number(fields["battery_mv"]) or None,
        battery_low=fields["low"] == "1",
        flash_error=text(fields.get("flash_error", "")),
        settings_error=text(fields.get("settings_error", "")),
        crash=text(fields.get("crash", "")),
        face=_number(fields["face"], most=6),
        down=_number(fields["down"], most=3),
        owed=_number(fields["owed"]),
        journals=tuple(_journal_range(fields[key]) for key in _JOURNAL_KEYS if key in fields),
    )


def parse_roll(device: str, fields: Fields) -> Roll:
    made = record.Record(
        _number(fields["count"], most=0xFFFFFFFF),
        _number(fields["draw"], most=5),
        _choice(fields["side"], record.SIDES),
        _choice(fields["oscillator"], record.HEALTHS),
        _number(fields["boot"], most=record.LAST_BOOT),
    )
    if fields["face"] != str(made.face):
        raise ValueError("the face does not follow from its terms")
    return _roll(device, _name(fields["journal"]), _number(fields["number"], least=1), made)


def parse_batch(device: str, fields: Fields) -> Batch:
    batch = Batch(_name(fields["journal"]), [], [])
    data = base64.b64decode(fields["data"], validate=True)
    offsets = range(0, len(data), record.RECORD_SIZE)
    for number, offset in enumerate(offsets, _number(fields["first"], least=1)):
        if made := record.unpack(data[offset : offset + record.RECORD_SIZE]):
            batch.rolls.append(_roll(device, batch.journal, number, made))
        else:
            batch.unreadable.append(number)
    return batch


def text(packed: str) -> str:
    """Free text from the device, made safe to print."""
    return re.sub(r"[^ -~]", "?", unpack_text(packed))


def _roll(device: str, journal: str, number: int, made: record.Record) -> Roll:
    return Roll(
        device, journal, number, made.face, made.side, made.boot, made.count, made.draw, made.oscillator
    )


def _journal_range(value: str) -> JournalRange:
    journal, first, last = value.split(":")
    return JournalRange(_name(journal), _number(first, least=1), _number(last, least=int(first) - 1))


def _number(value: str, least: int = 0, most: int = 999_999_999) -> int:
    if not least <= (number := int(value)) <= most:
        raise ValueError(f"{number} is out of range")
    return number


def _name(value: str) -> str:
    if not re.fullmatch(r"[\w.+-]{1,64}", value, re.ASCII):
        raise ValueError(f"{value!r} is not a name")
    return value


def _choice(value: str, choices: Collection[str]) -> str:
    if value not in choices:
        raise ValueError(f"{value!r} is not known")
    return value
