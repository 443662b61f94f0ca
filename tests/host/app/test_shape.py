"""The layers keep to their places, and whatever the page can show is in both languages."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ejd
from tools import messages

PACKAGE = Path(ejd.__file__).parent
SOURCES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in sorted(PACKAGE.rglob("*.py"))}

ONE_THREAD = """
import _thread, json, sys, threading, time

def forbidden(*_, **__):
    raise SystemExit("the application started a thread, or slept")

_thread.start_new_thread = threading.Thread.start = time.sleep = forbidden
from tests.support.stepped import Stepped

app = Stepped()
app.press()
assert app.land()["verdict"]
app.ask("/api/games")
app.ask("/api/fairness")
print(json.dumps({name: getattr(module, "__file__", None) for name, module in sys.modules.items()}))
"""


@pytest.fixture
def imported():
    """Each module that the application has loaded after a roll, with its file."""
    done = subprocess.run(
        [sys.executable, "-c", ONE_THREAD],
        capture_output=True,
        text=True,
        cwd=Path(__file__).parents[3],
        check=False,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def calls(tree, pattern):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and re.fullmatch(pattern, getattr(node.func, "id", "")):
            yield node


def test_the_application_rolls_with_no_thread_server_or_terminal_and_errs_in_both_languages(imported):
    # import-linter checks the other libraries. These two may be imported late, but not by a roll.
    assert [name for name in imported if name.startswith(("filelock", "littlefs"))] == []
    files = {Path(file) for file in imported.values() if file} & SOURCES.keys()
    assert len(files) > 50
    files |= {
        path
        for path in SOURCES
        if path.relative_to(PACKAGE).parts[0] in ("app", "games", "logbook", "charts", "backup")
    }
    english_only = [
        f"{path.relative_to(PACKAGE)}:{call.lineno}"
        for path in files
        for call in calls(SOURCES[path], r"\w+Error")
        if call.args and isinstance(call.args[0], ast.Constant | ast.JoinedStr)
        if call.func.id not in __builtins__
    ]
    assert english_only == []
    assert [path for path in files if list(calls(SOURCES[path], "print"))] == []


def test_no_sentence_stands_in_both_python_and_a_script():
    def long_ones(suffix):
        used = (
            entry for entry in messages.read() if any(path.endswith(suffix) for path, _ in entry.occurrences)
        )
        return {entry.msgid.lower().rstrip(".") for entry in used if len(entry.msgid.split()) > 3}

    assert long_ones(".py") & long_ones(".js") == set()


def test_no_script_of_the_page_but_the_transport_uses_the_network():
    reaching = re.compile(r"\bfetch\(|EventSource|XMLHttpRequest|href: [`\"]/(api|static)/")
    # The overlay is a page of its own, which only `ejd play` serves.
    scripts = (path for path in (PACKAGE / "static").rglob("*.js") if path.parent.name != "overlay")
    assert [path.name for path in scripts if reaching.search(path.read_text(encoding="utf-8"))] == [
        "transport.js"
    ]


def test_sql_stays_in_the_logbook_and_commands_out_of_the_rules():
    def holding(pattern, *, inside):
        return {
            path.relative_to(PACKAGE).as_posix()
            for path, tree in SOURCES.items()
            if inside(path.relative_to(PACKAGE).parts[0])
            for node in ast.walk(tree)
            if isinstance(node, ast.Constant)
            and isinstance(node.value, str)
            and re.search(pattern, node.value)
        }

    sql = r"\b(SELECT|INSERT INTO|SAVEPOINT|PRAGMA|ORDER BY|JOIN) "
    assert holding(sql, inside=lambda package: package == "logbook")
    assert holding(sql, inside=lambda package: package != "logbook") == set()
    naming_a_command = holding(r"`ejd |\s--[a-z]", inside=lambda package: package == "games")
    assert naming_a_command - {"games/engine/storage.py"} == set()  # storage holds no rule
