"""What tests and benchmarks share is in tests/support/, so that a test file can be changed on its own."""

import ast

from tests.support.tools import ROOT


def imported_names(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            yield from (f"{module}.{alias.name}" for alias in node.names)


def test_nothing_is_imported_from_a_test_or_a_conftest():
    found = [
        f"{file.relative_to(ROOT)} imports {name}"
        for folder in ("tests", "benchmarks")
        for file in (ROOT / folder).rglob("*.py")
        for name in imported_names(file)
        if name.startswith(("tests.", "conftest", ".")) and not name.startswith("tests.support.")
    ]
    assert found == []
