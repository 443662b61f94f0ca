"""Runs Biome on every script that is not exempt, and tsc on those of them that are not tests.

python -m checks.scripts [--write] [PATH...]
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

__all__ = ["main", "type_errors_in"]

ROOT = Path(__file__).resolve().parent.parent
EXEMPT = ROOT / "checks" / "exempt-scripts.txt"
LOCATED = re.compile(r"(.+?)\(\d+,\d+\): ")


def tool(name: str) -> Path:
    """An npm package's program, found as Node finds packages: here, or in a folder above."""
    places = (folder / "node_modules" / ".bin" / name for folder in (ROOT, *ROOT.parents))
    return next(filter(Path.exists, places), None) or sys.exit(f"{name} is not installed. Run: make lint")


def new_scripts(under: list[str]) -> list[str]:
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *under]
    names = subprocess.run(listing, cwd=ROOT, check=True, capture_output=True, text=True).stdout.split("\0")
    scripts = {name for name in names if name.endswith((".js", ".mjs", ".ts")) and (ROOT / name).exists()}
    return sorted(scripts - set(EXEMPT.read_text(encoding="utf-8").splitlines()))


def type_errors_in(scripts: Iterable[str], output: str) -> list[str]:
    """tsc's errors in these scripts, and those that name no script. It also reports on all they import."""
    wanted = set(scripts)
    errors = [error for error in re.split(r"\n(?=\S)", output.strip()) if error]
    places = [LOCATED.match(error) for error in errors]
    return [
        error
        for error, place in zip(errors, places, strict=True)
        if not place or place[1] in wanted or place[1].endswith(".json")
    ]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m checks.scripts", description=__doc__)
    parser.add_argument("--write", action="store_true", help="let Biome format and mend what it safely can")
    parser.add_argument("paths", nargs="*", help="check only the scripts under these")
    options = parser.parse_args()
    scripts = new_scripts(options.paths)
    if not scripts:
        print("No script to check.")
        return 0

    mend = ["--write"] if options.write else []
    biome = subprocess.run([tool("biome"), "check", "--error-on-warnings", *mend, *scripts], cwd=ROOT)
    tsc = subprocess.run([tool("tsc"), "--pretty", "false"], cwd=ROOT, stdout=subprocess.PIPE, text=True)
    errors = type_errors_in(scripts, tsc.stdout)
    if tsc.returncode and not tsc.stdout:
        errors.append("tsc did not run.")
    print(*errors, f"tsc: {len(errors)} errors in {len(scripts)} scripts.", sep="\n")
    return 1 if biome.returncode or errors else 0


if __name__ == "__main__":
    sys.exit(main())
