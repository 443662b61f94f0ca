"""Runs Python in the browser edition's own interpreter, under Node, with the project at /host."""

import shutil
import subprocess

from release.node import ROOT, npm_package

__all__ = ["run"]

_SCRIPT = """
const [module, root, code] = process.argv.slice(1);
const python = await (await import(module)).loadPyodide();
for (const folder of ["host", "firmware"]) python.mountNodeFS(`/${folder}`, `${root}/${folder}`);
python.runPython("import sys; sys.dont_write_bytecode = True; sys.path[:0] = ['/host', '/firmware']");
console.log(python.runPython(code));
"""


def run(code: str) -> str:
    """The value of the code's last line, as text."""
    module = (npm_package("pyodide") / "pyodide.mjs").as_uri()
    command = [shutil.which("node") or "node", "--input-type=module", "-e", _SCRIPT, module, str(ROOT), code]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
