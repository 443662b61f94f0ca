"""What Python finds in the browser: its standard library, ejd, the libraries, a font and the firmware."""

import io
import json
import tempfile
from collections.abc import Iterable
from importlib.metadata import Distribution
from pathlib import Path, PurePosixPath

from fontTools.ttLib import TTFont

from ejd.flash.firmware import MAIN, firmware_files
from release.libraries import files_of
from release.node import ROOT, npm_package, run_step

__all__ = ["FONT", "file_system"]

FONT = "@fontsource/biz-udpgothic"
_NOT_FOR_A_BROWSER = ("ejd/browser/page/", "ejd/browser/worker/", "ejd/cli/", "ejd/server/", "ejd/static/")
# reportlab imports Pillow, which is compiled, but calls it only for pictures. A card has none.
_NO_PILLOW = {"PIL/__init__.py": b"", "PIL/Image.py": b""}


def file_system(libraries: Iterable[Distribution], images: dict[str, bytes]) -> tuple[bytes, bytes]:
    """The standard library's zip, and an archive of all else, as worker/python.js reads it."""
    app = _own_files() | _NO_PILLOW | _firmware(images)
    for library in libraries:
        app |= files_of(library)
    with tempfile.TemporaryDirectory() as folder:
        staged = Path(folder)
        for name, data in app.items():
            (staged / "app" / name).parent.mkdir(parents=True, exist_ok=True)
            (staged / "app" / name).write_bytes(data)
        run_step("precompile.js", {"folder": folder})
        files = {f"/app/{name}": data for name, data in _files_under(staged / "app").items()}
        library_zip = (staged / "library.zip").read_bytes()
    files["/usr/share/fonts/biz-udpgothic.ttf"] = _font()
    index = json.dumps({path: len(data) for path, data in files.items()}).encode()
    return library_zip, b"".join([index, b"\n", *files.values()])


def _own_files() -> dict[str, bytes]:
    files = _files_under(ROOT / "host") | _files_under(ROOT / "firmware")
    return {
        name: data
        for name, data in files.items()
        if name.startswith(("ejd/", "ejd_device/"))
        and not name.startswith(_NOT_FOR_A_BROWSER)
        and not name.endswith((".pyc", ".pyi", ".js", ".ts"))
    }


def _firmware(images: dict[str, bytes]) -> dict[str, bytes]:
    """Where ejd.flash.firmware looks for what a browser cannot compile or download."""
    compiled = firmware_files()
    return {
        "ejd/firmware/main.py": compiled.pop(MAIN),
        **{f"ejd/firmware/compiled/{PurePosixPath(name).name}": data for name, data in compiled.items()},
        **{f"ejd/firmware/images/{name}": data for name, data in images.items()},
    }


def _font() -> bytes:
    """For the Japanese on a printed card. As TrueType it packs smaller than as the WOFF that it comes in."""
    source = npm_package(FONT) / "files" / "biz-udpgothic-japanese-400-normal.woff"
    font, file = TTFont(source, recalcTimestamp=False), io.BytesIO()
    font.flavor = None
    font.save(file)
    return file.getvalue()


def _files_under(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
