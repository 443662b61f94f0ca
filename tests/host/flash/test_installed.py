"""Installed outside the checkout, the package has all that it needs."""

import json
import os
import subprocess
import sys

import pytest

from tests.support.pico_files import firmware
from tests.support.stand_ins import files_in_image, micropython_file
from tests.support.tools import ROOT, need

OFFLINE = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, ROOT)
    return next(folder.glob("ejd-*.whl"))


def git_url(folder):
    """A repository of what git would take from the checkout now, committed or not."""
    git = [need("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run(*git, "init", "--quiet", folder)
    git += ["--git-dir", folder / ".git", "--work-tree", ROOT]
    run(*git, "add", "host", "firmware", "pyproject.toml", "README.md", "LICENSE", cwd=ROOT)
    run(*git, "commit", "--quiet", "--no-verify", "--no-gpg-sign", "--message", "Snapshot")
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_image_roll_the_udev_rule_and_japanese_work(tmp_path, source):
    site = tmp_path / "site"
    run(
        sys.executable,
        "-m",
        "pip",
        "install",
        *OFFLINE,
        "--no-compile",
        "--target",
        site,
        source(tmp_path / "from"),
    )

    def python(*arguments):
        return run(sys.executable, *arguments, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(site)})

    found = python("-c", "import ejd, ejd_device; print(ejd.__file__); print(ejd_device.__file__)")
    assert [line.startswith(str(site)) for line in found.splitlines()] == [True, True]

    python(
        "-m", "ejd", "image", "--board", "pico", "--micropython", micropython_file(tmp_path), "-o", "ejd.uf2"
    )
    assert files_in_image((tmp_path / "ejd.uf2").read_bytes()) == firmware()
    assert json.loads(python("-m", "ejd", "roll", "--virtual", "--json"))["face"] in range(1, 7)
    assert "2e8a" in python("-m", "ejd", "doctor", "--udev-rule")
    assert "引き分け" in python(
        "-m", "ejd", "judge", "heike", "yoshitsune", "--roll", "2", "--language", "ja"
    )
