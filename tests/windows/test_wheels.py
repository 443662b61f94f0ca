import subprocess
import sys

import pytest

from tests.support.tools import ROOT

SYSTEMS = ("pc-windows-msvc", "apple-darwin", "manylinux_2_28")


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
@pytest.mark.parametrize(
    "system", [f"{chip}-{system}" for system in SYSTEMS for chip in ("x86_64", "aarch64")]
)
def test_it_installs_from_wheels_alone(system, python):
    target = ["--python-platform", system, "--python-version", python, "--only-binary", ":all:"]
    resolve = [
        sys.executable,
        "-m",
        "uv",
        "pip",
        "compile",
        "--no-python-downloads",
        *target,
        ROOT / "pyproject.toml",
    ]
    result = subprocess.run(resolve, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "pyserial==" in result.stdout
