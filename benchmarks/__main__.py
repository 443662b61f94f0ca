"""`python -m benchmarks [NAME...]`, from the repository's root."""

import argparse
import importlib
import pkgutil
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from benchmarks.figure import Figure


def offered(group: str) -> dict[str, Callable[[], Iterator[Figure]]]:
    """A module of this package offers its benchmarks, by name, in a dictionary called SPEED or EVIDENCE."""
    names = (found.name for found in pkgutil.iter_modules([str(Path(__file__).parent)]))
    modules = (importlib.import_module(f"benchmarks.{name}") for name in names if name != "__main__")
    return {name: run for module in modules for name, run in getattr(module, group, {}).items()}


SPEED, EVIDENCE = offered("SPEED"), offered("EVIDENCE")
GROUPS = {"speed": list(SPEED), "evidence": list(EVIDENCE), "all": [*SPEED, *EVIDENCE]}


def main() -> int:
    benchmarks = SPEED | EVIDENCE
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks", description="Exits 1 if a target is missed."
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join([*GROUPS, *benchmarks]))
    names = [name for asked in parser.parse_args().names or ["speed"] for name in GROUPS.get(asked, [asked])]
    if unknown := [name for name in names if name not in benchmarks]:
        parser.error(f"there is no benchmark called {unknown[0]}; --help lists them")
    missed = False
    for name in names:
        print(f"# {name}", flush=True)
        try:
            for figure in benchmarks[name]():
                print(figure, flush=True)
                missed |= figure.missed
        except pytest.skip.Exception as lack:
            print(f"Not measured: {lack}", flush=True)
    return int(missed)


sys.exit(main())
