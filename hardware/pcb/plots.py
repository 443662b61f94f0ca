"""What KiCad plots: the board house's files, the schematic PDF, the 3D model and the renders."""

import io
import os
import re
import shutil
import zipfile
from pathlib import Path

from PIL import Image

from ejd.core.errors import EjdError
from hardware.tools import run, scratch

LAYERS = "F.Cu,B.Cu,F.Mask,B.Mask,F.Silkscreen,B.Silkscreen,Edge.Cuts"

# The guide's soldering steps, lowest parts first: each adds the references that match.
STEPS = (r"R\d+|D[78]", r"[UQC]\d", r"SW\d|BZ1|J1", r"D[1-6]|A1|BT1")

# Gerber and drill lines that say only when, and by which KiCad, a file was made.
_STAMP = re.compile(rb"CreationDate|GenerationSoftware|^G04 Created by|^; DRILL file")


def gerbers(board: Path) -> bytes:
    """A zip of the Gerber and drill files."""
    archive = io.BytesIO()
    with scratch() as folder, zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        export = ("kicad-cli", "pcb", "export")
        into = ("-o", f"{folder}{os.sep}", board)
        run(*export, "gerbers", "-l", LAYERS, "--subtract-soldermask", "--use-drill-file-origin", *into)
        run(*export, "drill", "--drill-origin=plot", "--excellon-separate-th", *into)
        for path in sorted(folder.iterdir()):
            if path.suffix != ".gbrjob":
                zipped.write(path, path.name)
    return archive.getvalue()


def artwork(archive: bytes) -> dict[str, list[bytes]]:
    """The zip's files, less their date stamps."""
    with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
        return {
            name: [line for line in zipped.read(name).splitlines() if not _STAMP.search(line)]
            for name in zipped.namelist()
        }


def schematic_pdf(schematic: Path) -> bytes:
    with scratch() as folder:
        run("kicad-cli", "sch", "export", "pdf", "--no-background-color", "-o", folder / "s.pdf", schematic)
        return (folder / "s.pdf").read_bytes()


def _require_models() -> None:
    """Without its models KiCad renders a bare board, and says nothing."""
    folders = (
        os.environ.get("KICAD9_3DMODEL_DIR", "/usr/share/kicad/3dmodels"),
        "/Applications/KiCad/KiCad.app/Contents/SharedSupport/3dmodels",
        "C:/Program Files/KiCad/9.0/share/kicad/3dmodels",
    )
    if not any(Path(folder, "Module.3dshapes").is_dir() for folder in folders):
        raise EjdError(
            "The board has changed, and its renders and STEP file need KiCad's 3D models. "
            "Install them (Debian: kicad-packages3d, version 9), or point KICAD9_3DMODEL_DIR at them."
        )


def step_model(board: Path) -> bytes:
    """A zip of the assembled board as a STEP file, less the PUSH switches, whose model is only a mesh."""
    _require_models()
    archive = io.BytesIO()
    with scratch() as folder, zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as zipped:
        solid = folder / board.name
        solid.write_text(_fitted_only(board.read_text(encoding="utf-8"), r"(?!SW[12])\w+"), encoding="utf-8")
        run("kicad-cli", "pcb", "export", "step", "--drill-origin", "-o", folder / "ejd.step", solid)
        zipped.write(folder / "ejd.step", "ejd.step")
    return archive.getvalue()


def _fitted_only(board: str, fitted: str) -> str:
    """The board file, with the 3D models of all other parts made unfindable."""
    pieces = board.split("(footprint ")
    keep = re.compile(rf'"Reference" "({fitted})"')
    return "(footprint ".join(
        p if keep.search(p) else p.replace('(model "', '(model "absent/') for p in pieces
    )


def render(board: Path, *view: str, steps: int = len(STEPS)) -> bytes:
    """A JPEG of the board after so many soldering steps."""
    _require_models()
    with scratch() as folder:
        for model in board.parent.glob("*.wrl"):
            shutil.copy(model, folder)
        shutil.copy(board.with_suffix(".kicad_pro"), folder)
        partial = folder / board.name
        text = _fitted_only(board.read_text(encoding="utf-8"), "|".join(STEPS[:steps]))
        partial.write_text(text, encoding="utf-8")
        run("kicad-cli", "pcb", "render", "-w", "1400", "-h", "1200", *view, "-o", folder / "r.png", partial)
        with Image.open(folder / "r.png") as whole:
            cropped = whole.convert("RGBA").crop(whole.getbbox())
    page = Image.new("RGB", (cropped.width + 40, cropped.height + 40), "white")
    page.paste(cropped, (20, 20), cropped)
    jpeg = io.BytesIO()
    page.save(jpeg, "JPEG", quality=80, optimize=True)
    return jpeg.getvalue()
