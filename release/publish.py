"""Everything that a release publishes, in one folder, with checksums."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from ejd_device import __version__
from release.licences import of_the_images
from release.node import ROOT

__all__ = ["gather_release"]

# What to send to a board maker and to a printer, each with its guide and pictures.
_HARDWARE = {
    "board": (
        "pcb",
        ("*.md", "schematic.pdf", "*.kicad_[ps]??", "*-lib-table", "*.wrl", "order/*", "pictures/*"),
    ),
    "case": ("case", ("README.md", "print/*", "pictures/*")),
}


def gather_release(folder: Path, images: dict[str, bytes]) -> Path:
    """`folder` holds the browser edition. Returns the folder of files to publish."""
    release = folder / "release"
    shutil.rmtree(release, ignore_errors=True)
    release.mkdir()
    shutil.copy(folder / "ejd.html", release)
    _pack(release / f"ejd-site-{__version__}.zip", folder / "site", ("*",))
    for name, image in images.items():
        (release / name).write_bytes(image)
    (release / "UF2-LICENCES.txt").write_bytes(of_the_images().encode())
    for name, (source, patterns) in _HARDWARE.items():
        _pack(release / f"ejd-{name}-{__version__}.zip", ROOT / "hardware" / source, patterns)
    with tempfile.TemporaryDirectory() as built:
        command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", built]
        subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        shutil.copy(next(Path(built).glob("*.whl")), release)
    sums = [
        f"{hashlib.sha256(path.read_bytes()).hexdigest()}  {path.name}\n"
        for path in sorted(release.iterdir())
    ]
    (release / "SHA256SUMS").write_bytes("".join(sums).encode())
    return release


def _pack(target: Path, folder: Path, patterns: tuple[str, ...]) -> None:
    paths = {path for pattern in patterns for path in folder.glob(pattern) if path.is_file()}
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(paths):
            archive.write(path, path.relative_to(folder))
