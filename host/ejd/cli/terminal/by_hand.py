"""The keys 1-6 as rolls: for a die, or an original device."""

import codecs
import json
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

import click

from ejd.cli.terminal import keys
from ejd.cli.terminal.logger import RollPrinter
from ejd.core.errors import EjdError
from ejd.core.messages import Language, Words, msg
from ejd.core.roll import StoredRoll
from ejd.logbook import Logbook
from ejd.logbook.by_hand import HandRolls

__all__ = ["HandKeys", "HandLogger"]

TAKE_BACK, STRAY = "take back", "stray"

_HELP = msg(
    "Type each roll, 1-6. To mark its side, first type A or ← for the left, L or → for the right. "
    "U or Backspace takes the last one back, and Q stops."
)
_NO_ROLL = msg("Only 1-6 are rolls: other keys log nothing.")
_TAKEN_BACK = msg("Took back roll {number}, a {face}.")
_NONE_LEFT = msg("There is no roll to take back: only those entered since this command started can be.")

# Delete and the function keys send sequences with digits in them, which are no rolls. Windows sends a prefix
# and one character. A byte that is not UTF-8 is half of a character whose other half may look like a letter.
_KEY = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]?|\x1bO.|\x1b.?|\xe0.|\x00[^\x00]$|\ufffd[@-~]?|.", re.DOTALL)
_BETWEEN_ROLLS = re.compile(r"[\s,;、\x00\ufeff]")


class HandKeys:
    """Turns what is typed or piped in into faces, sides, TAKE_BACK, QUIT and STRAY."""

    def __init__(self, as_bytes: bool) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace") if as_bytes else None

    def pressed(self) -> Iterator[str]:
        """Yield each key until QUIT or the end of the input. It blocks, since no device needs polling."""
        while typed := keys.read_typed():
            if typed == "\0" and not self._decoder:  # On Windows, this begins a function key.
                typed += keys.read_typed()
            for meaning in self.meanings(typed):
                if meaning == keys.QUIT:
                    return
                yield meaning

    def meanings(self, typed: str) -> list[str]:
        if self._decoder:
            # Without its byte order mark and zero bytes, PowerShell's UTF-16 reads as UTF-8 for these keys.
            data = typed.encode("latin-1").removeprefix(codecs.BOM_UTF16_LE).replace(b"\0", b"")
            typed = self._decoder.decode(data)
        return [self._meaning(key) for key in _KEY.findall(typed) if not _BETWEEN_ROLLS.fullmatch(key)]

    def _meaning(self, key: str) -> str:
        if key[0] in "\x1b\xe0":
            return next(iter(keys.meanings(key)), STRAY)
        key = unicodedata.normalize("NFKC", key).lower()  # A Japanese keyboard's digits are full-width.
        if len(key) != 1:
            return STRAY
        if key in "123456":
            return key
        return TAKE_BACK if key in "u\b\x7f" else next(iter(keys.meanings(key)), STRAY)


class HandLogger:
    def __init__(self, logbook: Logbook, printer: RollPrinter, as_json: bool, language: Language) -> None:
        self._logbook, self._printer, self._as_json = logbook, printer, as_json
        self._language: Language = language
        self._hand = HandRolls(logbook)
        self._entered: list[StoredRoll] = []
        self._side: str | None = None

    def run(self, count: int | None) -> None:
        """Log until there are `count` rolls, or until Q, Ctrl-C or the end of the input."""
        typing = sys.stdin.isatty()
        reader = HandKeys(as_bytes=not (typing and sys.platform == "win32"))
        warned = False
        with suppress(KeyboardInterrupt), keys.without_enter():
            self._print(_HELP)
            for key in reader.pressed():
                if key != STRAY:
                    self._handle_key(key)
                elif typing or not warned:
                    self._print(_NO_ROLL)
                    warned = True
                if len(self._entered) == count:
                    break
        if count and len(self._entered) < count and not typing:
            raise EjdError(
                f"The input ended after {len(self._entered)} of {count} rolls. Pipe in a digit for each."
            )

    def _handle_key(self, key: str) -> None:
        side, self._side = self._side, None
        if key == TAKE_BACK:
            self._take_back()
        elif key.isdigit():
            with self._logbook.transaction():
                roll = self._hand.add(int(key), side)
                self._printer.judge(self._logbook, roll)
            self._entered.append(roll)
            self._printer.show(roll)
        else:
            self._side = key

    def _take_back(self) -> None:
        if not self._entered:
            self._print(_NONE_LEFT)
            return
        roll = self._hand.take_back(self._entered.pop().id)
        self._print(_TAKEN_BACK.fill(number=roll.number, face=roll.face))
        if self._as_json:  # It has no face, so that no reader of these lines takes it for a roll.
            identity = {"device": roll.device, "journal": roll.journal, "number": roll.number}
            click.echo(json.dumps({"taken_back": identity}))

    def _print(self, words: Words) -> None:
        click.echo(words.say(self._language), err=True)
