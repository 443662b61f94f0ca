"""The npm packages of package.json, and the build's steps that run in Node."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from ejd.core.errors import EjdError

__all__ = ["BROWSER", "ROOT", "npm_package", "run_step"]

ROOT = Path(__file__).resolve().parent.parent
BROWSER = ROOT / "host" / "ejd" / "browser"
_ADVICE = "The browser edition is built with Node 18 or later, and npm's packages. Run: make site"


def npm_package(name: str) -> Path:
    """Found as Node finds it: here, or in a folder above."""
    for folder in (ROOT, *ROOT.parents):
        if (package := folder / "node_modules" / name).is_dir():
            return package
    raise EjdError(f"{name} is not installed. {_ADVICE}")


def run_step(script: str, arguments: object) -> Any:
    """The script reads its arguments, and prints its result, as JSON."""
    if not (node := shutil.which("node")):
        raise EjdError(f"Node is not installed. {_ADVICE}")
    command = [node, str(Path(__file__).with_name(script))]
    result = subprocess.run(
        command, input=json.dumps(arguments), capture_output=True, encoding="utf-8", cwd=ROOT
    )
    if result.returncode:
        # Node quotes the line that threw, which in Pyodide is a megabyte long.
        lines = [line[:300] for line in result.stderr.splitlines()]
        raise EjdError("\n".join([f"{script} failed:", *lines[-60:]]))
    return json.loads(result.stdout)
