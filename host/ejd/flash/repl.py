"""The host's end of MicroPython's raw REPL, with no I/O: bytes and the time go in, lines and bytes come out.

Scripts go in raw-paste mode, whose flow control keeps the board's input ring from filling. The exchange is
described under "Raw mode and raw-paste mode" in MicroPython's reference.
"""

import re
from collections.abc import Generator, Sequence

__all__ = ["NO_PROMPT", "REBOOT", "RESTART_LIMIT_S", "SILENT", "RawRepl", "has_restarted"]

NO_PROMPT = "could not enter raw repl"
SILENT = "it stopped answering"
REBOOT = b"\x02\x04"  # leaves the raw REPL, then runs main.py
RESTART_LIMIT_S = 120.0  # An emulated board takes a hundred times as long as a real one.

_STOP_AND_ENTER = b"\r\x03\r\x01"
_BANNER = b"raw REPL; CTRL-B to exit\r\n>"
_PASTE, _PASTE_ACCEPTED, _MORE_ROOM, _END = b"\x05A\x01", b"R\x01", b"\x01", b"\x04"
_INTERRUPT_EVERY_S = 2.0  # A board that is starting up misses a Ctrl-C, and a program may catch one.
_PROMPT_LIMIT_S = 20.0
_MAX_BUFFERED = 1 << 20

_Wait = Generator[None, None, None]


class RawRepl:
    """Stops the board's program, and runs the scripts in order. It leaves the board at the prompt."""

    def __init__(self, scripts: Sequence[str], now: float, silence_limit_s: float) -> None:
        self.finished = False
        self.failure: str | None = None  # NO_PROMPT, SILENT, or the last line of a traceback
        self._silence_limit_s = silence_limit_s
        self._now = self._received_at = now
        self._buffer = b""
        self._outgoing = bytearray()
        self._lines: list[str] = []
        self._steps = self._run_scripts(scripts)

    def feed(self, data: bytes, now: float) -> list[str]:
        """Returns the lines that the scripts have printed. Call it with no bytes too, as time passes."""
        self._now = now
        if data:
            self._buffer, self._received_at = (self._buffer + data)[-_MAX_BUFFERED:], now
        if now - self._received_at > self._silence_limit_s and not self.finished:
            self.finished, self.failure = True, SILENT
        if not self.finished:
            self.finished = next(self._steps, True) is True
        lines, self._lines = self._lines, []
        return lines

    def outgoing(self) -> bytes:
        data = bytes(self._outgoing)
        self._outgoing.clear()
        return data

    def _run_scripts(self, scripts: Sequence[str]) -> _Wait:
        yield from self._enter()
        for script in scripts:
            if self.failure:
                break
            yield from self._paste(script.encode())
            yield from self._read_output()
        self._outgoing += b"\r\x02"

    def _enter(self) -> _Wait:
        interrupt_at, deadline = self._now, self._now + _PROMPT_LIMIT_S
        while self._take_until(_BANNER) is None and self._now < deadline:
            if self._now >= interrupt_at:
                interrupt_at = self._now + _INTERRUPT_EVERY_S
                self._outgoing += _STOP_AND_ENTER
            yield
        if self._now < deadline:
            # A soft reboot frees the program's memory. In raw mode it runs boot.py, but no main.py.
            self._outgoing += _END
            deadline = self._now + _PROMPT_LIMIT_S
        for expected in (b"soft reboot\r\n", _BANNER):
            while self._take_until(expected) is None:
                if self._now >= deadline:
                    self.failure = NO_PROMPT
                    return
                yield

    def _paste(self, script: bytes) -> _Wait:
        self._outgoing += _PASTE
        yield from self._await(_PASTE_ACCEPTED)
        while len(self._buffer) < 2:
            yield
        room = window = int.from_bytes(self._buffer[:2], "little")
        self._buffer = self._buffer[2:]
        while script and _END not in self._buffer:  # The board ends it early at a syntax error.
            room += window * self._buffer.count(_MORE_ROOM)
            self._outgoing += script[:room]
            self._buffer, script, room = b"", script[room:], 0
            if script:
                yield
        self._outgoing += _END
        yield from self._await(_END)

    def _read_output(self) -> _Wait:
        while (rest := self._take_until(_END)) is None:
            whole, _, self._buffer = self._buffer.rpartition(b"\n")
            self._lines += _lines_of(whole)
            yield
        self._lines += _lines_of(rest)
        if traceback := _lines_of((yield from self._await(_END + b">"))):
            self.failure = traceback[-1]

    def _await(self, mark: bytes) -> Generator[None, None, bytes]:
        while (before := self._take_until(mark)) is None:
            yield
        return before

    def _take_until(self, mark: bytes) -> bytes | None:
        """Removes the bytes up to and including `mark`, and returns those before it. None if it is absent."""
        before, found, after = self._buffer.partition(mark)
        if not found:
            return None
        self._buffer = after
        return before


def has_restarted(received: bytes, await_firmware: bool) -> bool:
    """Whether REBOOT is done. `await_firmware` also requires a line from the firmware, or the prompt."""
    return bool(
        re.search(rb"soft reboot.*(EJD\d+<|>>> )" if await_firmware else rb"soft reboot", received, re.DOTALL)
    )


def _lines_of(data: bytes) -> list[str]:
    return [line.strip() for line in data.decode(errors="replace").split("\n") if line.strip()]
