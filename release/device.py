"""What the device's worker needs: MicroPython, the firmware and the browser's board."""

from ejd.flash.compiler import compile_module
from ejd.flash.firmware import PACKAGE, firmware_files
from release.node import BROWSER, npm_package

__all__ = ["device_files"]

_MICROPYTHON = "@micropython/micropython-webassembly-pyscript"
_ONLY_FOR_A_PICO = tuple(f"{PACKAGE}/{name}" for name in ("pico", "usb", "watchdog"))


def device_files() -> dict[str, bytes]:
    """The same bytecode as a Pico gets, so that PUSH does not wait for a compiler."""
    files = {
        f"/lib{path}": compiled
        for path, compiled in firmware_files().items()
        if path.startswith(PACKAGE) and not path.startswith(_ONLY_FOR_A_PICO)
    }
    files["/lib/board.mpy"] = compile_module("board.py", (BROWSER / "device" / "board.py").read_bytes())
    return files | {"micropython.wasm": (npm_package(_MICROPYTHON) / "micropython.wasm").read_bytes()}
