"""What the device's worker needs: MicroPython, the firmware and the browser's board."""

from ejd.flash.firmware import PACKAGE, firmware_sources
from release.node import BROWSER, npm_package

__all__ = ["device_files"]

_MICROPYTHON = "@micropython/micropython-webassembly-pyscript"
_ONLY_FOR_A_PICO = tuple(f"{PACKAGE}/{name}" for name in ("pico", "usb", "watchdog"))


def device_files() -> dict[str, bytes]:
    sources = {
        f"/lib{path}": source
        for path, source in firmware_sources().items()
        if path.startswith(PACKAGE) and not path.startswith(_ONLY_FOR_A_PICO)
    }
    sources["/lib/board.py"] = (BROWSER / "device" / "board.py").read_bytes()
    return sources | {"micropython.wasm": (npm_package(_MICROPYTHON) / "micropython.wasm").read_bytes()}
