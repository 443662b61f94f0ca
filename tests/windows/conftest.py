"""Windows' own CPython under Wine, with ejd installed as an owner does it: by starting play.cmd.

It is Python 3.11: later ones call CopyFile2 and WMI, which crash Wine 8.
"""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.tools import ROOT, missing, need
from tests.support.wine import windows_path

PYTHON = Path(os.environ.get("EJD_WINDOWS_PYTHON") or ROOT / ".tools" / "windows")
SOURCES = ("host", "firmware", "pyproject.toml", "README.md", "LICENSE", "play.cmd")


class Windows:
    def __init__(self, folder):
        self.wine = need("wine")
        self.folder = folder
        self.project = folder / "電子判定 (1)"
        # Only the Python that is on the PATH here: no launcher, and nothing of this computer's own.
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=",
            "WINEPATH": f"{windows_path(PYTHON)};{windows_path(PYTHON / 'Library' / 'bin')}",
            "PYTHONPATH": windows_path(folder / "stand-ins"),
            "PIP_NO_INDEX": "1",
            "PIP_NO_COMPILE": "0",  # pip reads this one the other way round
            "PIP_FIND_LINKS": windows_path(folder / "wheels"),
        }

    @contextmanager
    def running(self, *command, **environment):
        """Pipes, since Wine's Python cannot use a file as a standard stream."""
        with subprocess.Popen(
            [self.wine, *map(str, command)],
            cwd=self.folder,
            env=self.environment | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                yield process
            except BaseException:
                self.stop()
                raise
            if process.poll() is None:
                self.stop()

    def run(self, *command, **environment):
        with self.running(*command, **environment) as process:
            said, complaints = process.communicate("\n")
        return subprocess.CompletedProcess(command, process.returncode, said, complaints)

    @property
    def command(self):
        return self.project / ".venv" / "Scripts" / "ejd.exe"

    @property
    def double_click(self):
        return ("cmd", "/c", "call", windows_path(self.project / "play.cmd"))

    def ejd(self, *arguments, **environment):
        result = self.run(self.command, *arguments, **environment)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def stop(self):
        """Ends the programs of this Wine prefix, and no others."""
        subprocess.run([need("wineserver"), "--kill"], env=self.environment, capture_output=True)


def download_wheels(folder):
    # uv resolves for another system, markers included; pip would read them for this one.
    building = folder / "building.txt"
    building.write_text("hatchling\n")
    wanted, system = folder / "wanted.txt", ["--python-version", "3.11", "--only-binary", ":all:"]
    resolve = ["uv", "pip", "compile", "--python-platform", "windows", ROOT / "pyproject.toml", building]
    subprocess.run(
        [sys.executable, "-m", *resolve, "--no-python-downloads", *system, "--quiet", "-o", wanted],
        check=True,
    )
    fetch = ["pip", "download", "--platform", "win_amd64", "--no-deps", "--no-cache-dir", "-r", wanted]
    subprocess.run(
        [sys.executable, "-m", *fetch, *system, "--quiet", "--quiet", "-d", folder / "wheels"], check=True
    )


@pytest.fixture(scope="session")
def windows(tmp_path_factory):
    if not (PYTHON / "python.exe").exists():
        missing(f"there is no Python for Windows in {PYTHON}: see docs/releasing.md")
    system = Windows(tmp_path_factory.mktemp("windows"))
    system.project.mkdir()
    for source in (ROOT / name for name in SOURCES):
        if source.is_dir():
            shutil.copytree(
                source, system.project / source.name, ignore=shutil.ignore_patterns("__pycache__")
            )
        elif source.exists():
            shutil.copy(source, system.project)
    (system.folder / "stand-ins").mkdir()
    shutil.copy(Path(__file__).with_name("sitecustomize.py"), system.folder / "stand-ins")
    download_wheels(system.folder)
    first = system.run(*system.double_click, "--help")
    assert first.returncode == 0, first.stdout + first.stderr
    assert "Setting up" in first.stdout
    yield system
    system.stop()
