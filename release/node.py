"""The npm packages of package.json, and the build's steps that run in Node."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from ejd.core.errors import EjdError

__all__ = ["ROOT", "npm_package", "run_step"]

ROOT = Path(__file__).resolve().parent.parent
_ADVICE = "The browser edition is built with Node 18 or later, and npm's packages. Run: make site"


def npm_package(name: str) -> Path:
    """Found as Node finds it: here, or in a folder above."""
    for folder in (ROOT, *ROOT.parents):
        if (package := folder / "node_modules" / name).is_dir():
            return package
    raise EjdError(f"{name} is not installed. {_ADVICE}")


def run_step(script: str, order: object) -> Any:
    """The script reads its order, and prints its result, as JSON."""
    if not (node := shutil.which("node")):
        raise EjdError(f"Node is not installed. {_ADVICE}")
    command = [node, str(Path(__file__).with_name(script))]
    result = subprocess.run(command, input=json.dumps(order), capture_output=True, encoding="utf-8", cwd=ROOT)
    if result.returncode:
        raise EjdError(f"{script} failed:\n{result.stderr[-4000:]}")
    return json.loads(result.stdout)
