"""Runs inside Pyodide, whose bytecode no other Python writes.

Compiling during the warm-up would leave the snapshot full of the compiler's garbage.
"""

import json
import marshal
import runpy
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

__all__ = ["precompile"]

STAGED = Path("/staged")
PACKAGES = STAGED / "app"
# Of the standard library, what is for a programmer at a prompt, or cannot work in a browser.
LEFT_OUT = (
    "_pyrepl/", "unittest/", "xmlrpc/", "wsgiref/", "dbm/", "multiprocessing/", "http/server.py",
    "pdb.py", "bdb.py", "doctest.py", "pydoc.py", "pickletools.py", "mailbox.py", "smtplib.py", "poplib.py",
    "socketserver.py", "pstats.py", "profile.py", "trace.py", "modulefinder.py", "_pyio.py", "_pydatetime.py",
    "imaplib.py",
)  # fmt: skip
_UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # PEP 552: never compared with the source


def precompile() -> str:
    """Compiles the project's own modules, and all others that a start imports. Writes library.zip."""
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(PACKAGES))
    imported = set(json.loads(runpy.run_path("/release/warm_up.py")["warm_up"]()))

    for source in PACKAGES.rglob("*.py"):
        if str(source) in imported or source.relative_to(PACKAGES).parts[0].startswith("ejd"):
            cached = Path(cache_from_source(source))
            cached.parent.mkdir(exist_ok=True)
            cached.write_bytes(_compiled(source.read_bytes(), f"/{source.relative_to(STAGED)}"))

    library = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(library) as whole, zipfile.ZipFile(STAGED / "library.zip", "w") as ours:
        for name in sorted(name for name in whole.namelist() if not name.startswith(LEFT_OUT)):
            if f"{library}/{name}" in imported:
                ours.writestr(zipfile.ZipInfo(f"{name}c"), _compiled(whole.read(name), f"{library}/{name}"))
            else:
                ours.writestr(zipfile.ZipInfo(name), whole.read(name))
    return json.dumps({"python": sys.version.split()[0]})


def _compiled(source: bytes, name: str) -> bytes:
    # Level 2 drops docstrings and assertions. The project keeps its own, and Pyodide reads its docstrings.
    level = 0 if name.startswith("/app/ejd") or "pyodide" in name else 2
    return _UNCHECKED + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=level))
