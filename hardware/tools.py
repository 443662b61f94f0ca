"""Runs KiCad and ngspice."""

import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ejd.core.errors import EjdError

PACKAGES = {"kicad-cli": "KiCad 9", "ngspice": "ngspice"}


def run(program: str, *arguments: str | Path, folder: Path | None = None) -> str:
    """The program's output."""
    found = shutil.which(program)
    if not found:
        raise EjdError(
            f"{program} is not on the PATH. "
            f"Install {PACKAGES[program]}. On Debian: sudo .ci/install-hardware-tools"
        )
    done = subprocess.run(
        [found, *arguments], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        raise EjdError(
            f"{program} failed: {(done.stderr.strip() or done.stdout.strip())[-600:]}\n"
            f"Check that it is {PACKAGES[program]}, and that the design opens in KiCad."
        )
    return done.stdout


@contextmanager
def scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="ejd-hardware-") as folder:
        yield Path(folder)
