"""The firmware's files, as they are laid out on a Pico."""

from pathlib import Path

import ejd_device

MAIN = "/main.py"
PACKAGE = "/ejd_device"
DATA = "/ejd_data"  # the journal and the settings
# A wheel has main.py here. The browser edition cannot compile or download, so it adds compiled/ and images/.
PACKAGED = Path(__file__).parents[1] / "firmware"


def firmware_sources() -> dict[str, bytes]:
    package = Path(ejd_device.__file__).parent
    packaged_main = PACKAGED / "main.py"
    paths = {f"{PACKAGE}/{path.name}": path for path in sorted(package.glob("*.py"))}
    paths[MAIN] = packaged_main if packaged_main.is_file() else package.parent / "main.py"
    # A Windows checkout may have changed the line endings, and an image must be the same everywhere.
    return {name: path.read_bytes().replace(b"\r\n", b"\n") for name, path in paths.items()}


def firmware_files() -> dict[str, bytes]:
    """What the tools install: main.py as it is, since MicroPython runs no main.mpy, and the rest compiled."""
    sources = firmware_sources()
    main = sources.pop(MAIN)
    if compiled := sorted(PACKAGED.glob("compiled/*.mpy")):
        return {f"{PACKAGE}/{path.name}": path.read_bytes() for path in compiled} | {MAIN: main}
    from ejd.flash.compiler import compile_module

    files = {name.removesuffix(".py") + ".mpy": compile_module(name, text) for name, text in sources.items()}
    return files | {MAIN: main}
