"""What the companion's worker needs: Pyodide, its snapshot, ejd, the libraries, a font and the firmware."""

import io
import re
import tempfile
import zipfile
from collections.abc import Iterable
from importlib.metadata import Distribution
from pathlib import Path, PurePosixPath

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

from ejd.browser.deferred import FOLDERS
from ejd.flash.firmware import MAIN, firmware_files
from release.libraries import files_of
from release.node import ROOT, npm_package, run_step

__all__ = ["FONT", "companion_parts"]

FONT = "@fontsource/biz-udpgothic"
_NOT_FOR_A_BROWSER = (
    *(f"ejd/{part}/" for part in ("api", "browser/device", "cli", "link/sharing", "server", "static")),
    *(f"ejd/link/{module}.py" for module in ("pi", "pi_chip")),
    *(f"ejd/flash/{module}.py" for module in ("compiler", "filesystem", "image", "laptop_provider")),
)
# reportlab imports Pillow, which is compiled, but calls it only for pictures. A card has none.
_NO_PILLOW = {"PIL/__init__.py": b"", "PIL/Image.py": b""}


def companion_parts(
    libraries: Iterable[Distribution], images: dict[str, bytes]
) -> dict[str, dict[str, bytes]]:
    """The files of "core", which a start needs, and of each deferred part."""
    app = _own_files() | _NO_PILLOW | _firmware(images)
    for library in libraries:
        app |= files_of(library)
    parts: dict[str, dict[str, bytes]] = {}
    for part, folders in FOLDERS.items():
        names = [name for name in app if name.startswith(tuple(f"{folder}/" for folder in folders))]
        parts[part] = {f"/app/{name}": app.pop(name) for name in names}
    parts["pdf"]["/usr/share/fonts/biz-udpgothic.ttf"] = _font()
    # The Device screen asks which images there are before any is loaded.
    return parts | {"core": _core(app) | dict.fromkeys(parts["images"], b"")}


def _core(app: dict[str, bytes]) -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as folder:
        staged = Path(folder)
        for name, data in app.items():
            (staged / "app" / name).parent.mkdir(parents=True, exist_ok=True)
            (staged / "app" / name).write_bytes(data)
        run_step("precompile.js", {"folder": folder})
        imported = set(filter(None, run_step("snapshot.js", {"folder": folder})))
        files = {f"/app/{name}": data for name, data in _files_under(staged / "app").items()}
        return {
            "pyodide.asm.wasm": (npm_package("pyodide") / "pyodide.asm.wasm").read_bytes(),
            "snapshot": (staged / "snapshot").read_bytes(),
            "library.zip": _without_imported(staged / "library.zip", imported),
            **{path: _unless_imported(path, data, imported) for path, data in files.items()},
        }


def _unless_imported(path: str, data: bytes, imported: set[str]) -> bytes:
    """The snapshot holds an imported module. Its files stay, empty, for code that lists a package."""
    source = re.sub(r"__pycache__/(\w+)\.[\w-]+\.pyc$", r"\1.py", path)
    is_installed_on_a_pico = path.startswith("/app/ejd_device/") and path == source
    return b"" if source in imported and not is_installed_on_a_pico else data


def _without_imported(library: Path, imported: set[str]) -> bytes:
    names = {path.partition(".zip/")[2].removesuffix("c") for path in imported}
    file = io.BytesIO()
    with zipfile.ZipFile(library) as whole, zipfile.ZipFile(file, "w") as rest:
        for name in whole.namelist():
            if name.removesuffix("c") not in names:
                rest.writestr(zipfile.ZipInfo(name), whole.read(name))
    return file.getvalue()


def _own_files() -> dict[str, bytes]:
    files = _files_under(ROOT / "host") | _files_under(ROOT / "firmware")
    return {
        name: data
        for name, data in files.items()
        if name.startswith(("ejd/", "ejd_device/"))
        and not name.startswith(_NOT_FOR_A_BROWSER)
        and not name.endswith((".pyc", ".pyi", ".js", ".ts", ".css"))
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
    # A card takes only the outlines, and the hints are a fifth of the file.
    subsetter = Subsetter(Options(hinting=False, layout_features=[], name_IDs=["*"]))
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    font.recalcBBoxes = False
    font.flavor = None
    font.save(file)
    return file.getvalue()


def _files_under(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
