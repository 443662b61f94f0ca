"""A stand-in for a Pico with MicroPython, behind a loopback URL, for when the emulator's image is absent.

Its REPL speaks as MicroPython's does, and runs what it is sent in CPython, on files in a folder. When those
files are the firmware, it runs the real device code.
"""

import builtins
import collections
import os
import select
import socket
import threading
import time
import traceback
from types import SimpleNamespace

from ejd.link.local import DiskStorage, LocalBoard
from ejd_device import protocol
from ejd_device.device import Device
from ejd_device.ticks import TICKS_MASK
from tests.support.pico_files import firmware
from tests.support.stand_ins import MACHINES

_RAW_BANNER = b"raw REPL; CTRL-B to exit\r\n>"
_REBOOT = b"MPY: soft reboot\r\n"
_WINDOW = 128  # half of the rp2 port's MICROPY_REPL_STDIN_BUFFER_MAX


class PowerCut(BaseException):
    pass


class Interpreter:
    """Runs scripts against the files under `root`. `cut_power_in` counts down the changes to them."""

    def __init__(self, root, files, machine=MACHINES["pico"], version="1.28.0", bytecode=6, free_blocks=300):
        self.root, self.machine = root, machine
        self.cut_power_in = None
        self.spoil = lambda data: data  # what becomes of bytes on their way to flash
        self.registers = collections.defaultdict(int)
        root.mkdir(exist_ok=True)
        for name, content in files.items():
            self._path(name).parent.mkdir(parents=True, exist_ok=True)
            self._path(name).write_bytes(content)
        fake_os = SimpleNamespace(
            uname=lambda: SimpleNamespace(machine=self.machine, release=version),
            statvfs=lambda _: (4096, 4096, 352, free_blocks),
            stat=lambda name: os.stat(self._path(name)),
            ilistdir=lambda name: (
                [
                    (path.name, 0x4000 if path.is_dir() else 0x8000, 0, path.stat().st_size)
                    for path in sorted(self._path(name).iterdir())
                ]
                + [("sd", 0x4000, 0)] * (name == "/")
            ),  # how a mounted card is listed
            mkdir=self._changing(os.mkdir),
            rmdir=self._changing(os.rmdir),
            remove=self._changing(os.remove),
            rename=self._changing(os.replace),
        )
        self._modules = {
            "os": fake_os,
            "sys": SimpleNamespace(implementation=SimpleNamespace(_mpy=0x1300 | bytecode)),
            "machine": SimpleNamespace(mem32=self.registers),
        }
        self._printed = []
        self.forget()

    def forget(self):
        own = {
            "__import__": lambda name, *rest: self._modules.get(name) or __import__(name, *rest),
            "open": self._open,
            "print": lambda *words: self._printed.append(" ".join(map(str, words)) + "\r\n"),
        }
        self._globals = {"__builtins__": vars(builtins) | own}

    def run(self, script):
        """What it printed, and its traceback if any."""
        self._printed.clear()
        error = ""
        try:
            exec(script, self._globals)
        except Exception:
            error = traceback.format_exc()
        return "".join(self._printed), error

    def files(self):
        paths = (path for path in self.root.rglob("*") if path.is_file())
        return {"/" + path.relative_to(self.root).as_posix(): path.read_bytes() for path in paths}

    def _path(self, name):
        return self.root / name.lstrip("/")

    def _changing(self, change):
        def counted(*names):
            if self.cut_power_in is not None:
                self.cut_power_in -= 1
                if self.cut_power_in < 0:
                    self.cut_power_in = None
                    raise PowerCut
            return change(*map(self._path, names))

        return counted

    def _open(self, name, mode):
        if mode == "rb":
            return self._path(name).open(mode)
        file = self._changing(lambda path: path.open(mode))(name)
        write = file.write
        file.write = lambda data: write(self.spoil(data))
        return file


class FakePico:
    """A context manager. `state` is firmware, other (another program), repl or raw."""

    def __init__(self, root, files, **options):
        self.interpreter = Interpreter(root, files, **options)
        self.files = self.interpreter.files
        self.on_bootloader = lambda: None  # machine.bootloader() calls it, and then the port goes
        self._typed = bytearray()
        self.stoppable = True  # whether another program yields to Ctrl-C
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._output = bytearray()
        self._boot()

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()
        self._listener.close()

    def stop(self, prompt):
        self.state, self._prompt = "repl", prompt.encode()

    def _boot(self):
        self.interpreter.forget()
        self._script, self._pasting = bytearray(), False
        self._room = self._granted = 0
        self.stop(">>> ")
        files = self.files()
        if any(files.items() >= firmware(compiled).items() for compiled in (True, False)):
            self._board = LocalBoard(
                "pico", "e6613852831a2b2c", DiskStorage(self.interpreter.root / "ejd_data")
            )
            self._board.to_host = self._output
            self._device = Device(self._board, _ticks())
            self.state, self._prompt = "firmware", protocol.STOPPED_PROMPT.encode()
        elif b"ejd_device" not in files.get("/main.py", b"ejd_device"):
            self.state = "other"
        else:
            self._output += self._prompt

    def _serve(self):
        while not self._stopping.is_set():
            if select.select([self._listener], [], [], 0.01)[0]:
                with self._listener.accept()[0] as client:
                    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    try:
                        self._talk(client)
                    except PowerCut:
                        self._boot()
                    except ConnectionError:
                        pass

    def exchange(self, data):
        """Its answer to these bytes, for a test that needs no thread or socket. May raise PowerCut."""
        for byte in data:
            self._hear(byte)
        while self.state == "firmware" and not self._device.step(_ticks()):
            pass
        self._room, self._granted = self._room + self._granted, 0
        output = bytes(self._output)
        self._output.clear()
        return output

    def roll(self):
        """Taps the left button, unheard by any host, and returns the face. Call it before serving."""
        now = _ticks() - 30_000
        self._device = Device(self._board, now & TICKS_MASK)
        for elapsed in range(0, 20_000, 4):
            self._board.buttons = lambda down=5000 <= elapsed < 5100: int(down)
            self._device.step(now + elapsed & TICKS_MASK)
        self._output.clear()
        return self._device.face

    def power_cycle(self):
        self._output.clear()
        self._boot()

    def _talk(self, client):
        while not self._stopping.is_set():
            data = b""
            if select.select([client], [], [], 0.002)[0] and not (data := client.recv(65536)):
                return
            client.sendall(self.exchange(data))

    def _hear(self, byte):
        if self.state == "raw":
            self._hear_raw(byte)
        elif self.state != "repl":
            if byte == 3 and self.stoppable:
                self.state = "repl"
                self._output += b"KeyboardInterrupt:\r\n" + self._prompt
            elif self.state == "firmware":
                self._board.to_device.append(byte)
        elif byte == 1:
            self.state = "raw"
            self._output += _RAW_BANNER
        elif byte == 4:
            self._output += b"\r\n" + _REBOOT
            self._boot()
        elif byte in b"\x02\x03\r":
            line, self._typed = self._typed, bytearray()
            if line == b"import machine; machine.bootloader()":
                self.on_bootloader()
                raise PowerCut
            self._output += b"\r\n" + self._prompt
        else:
            self._typed.append(byte)

    def _hear_raw(self, byte):
        if byte == 1 and self._script == b"\x05A":
            self._output += b"R\x01" + _WINDOW.to_bytes(2, "little") + b"\x01"  # raw paste, and two windows
            self._pasting, self._room = True, 2 * _WINDOW
        elif byte == 1:
            self._output += _RAW_BANNER
        elif byte == 2:
            self.state = "repl"
            self._output += b"\r\n" + self._prompt
        elif byte == 3:
            pass
        elif byte == 4 and self._pasting:
            printed, error = self.interpreter.run(bytes(self._script))
            self._output += f"\x04{printed}\x04{error}\x04>".encode()
            self._pasting = False
        elif byte == 4:
            self.interpreter.forget()
            self._prompt = b">>> "
            self._output += b"OK\r\n" + _REBOOT + _RAW_BANNER
        else:
            self._script.append(byte)
            if self._pasting and not len(self._script) % _WINDOW:
                self._output += b"\x01"
                self._granted += _WINDOW
            if self._pasting and len(self._script) > self._room:
                self._script.pop()  # It was sent without leave, and the input ring is full.
            return
        self._script.clear()


def _ticks():
    return time.monotonic_ns() // 1_000_000 & TICKS_MASK
