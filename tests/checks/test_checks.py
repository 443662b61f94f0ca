import pytest

from checks.api import breakages
from checks.scripts import type_errors_in

RELEASED = {"table.py": "LIMIT = 20\ndef roll(face, side=None): ...\n"}


def tree(root, modules):
    for package in ("host/ejd", "firmware/ejd_device"):
        (root / package).mkdir(parents=True)
        (root / package / "__init__.py").touch()
    for name, source in modules.items():
        (root / "host/ejd" / name).write_text(source)
    return root


@pytest.mark.parametrize(
    ("modules", "complaint"),
    [
        ({}, "removed"),
        ({"table.py": "LIMIT = 20\n"}, "removed"),
        ({"table.py": "LIMIT = 20\ndef roll(face, side): ...\n"}, "required"),
        ({"table.py": "from ejd.app import LIMIT, roll\n", "app.py": "LIMIT = 1\n"}, "removed"),
        (
            {"table.py": "from ejd.app import LIMIT, roll\n", "app.py": "LIMIT = 1\ndef roll(): ..."},
            "removed",
        ),
    ],
)
def test_the_api_check_fails_on_what_breaks_a_caller(tmp_path, modules, complaint):
    found = breakages(tree(tmp_path / "old", RELEASED), tree(tmp_path / "new", modules))
    assert found
    assert all(complaint in line for line in found)


def test_the_api_check_accepts_code_that_moved_behind_its_old_name(tmp_path):
    moved = {"table.py": "from ejd.app import LIMIT, roll\n", "app.py": RELEASED["table.py"]}
    assert breakages(tree(tmp_path / "old", RELEASED), tree(tmp_path / "new", moved)) == []


@pytest.mark.parametrize(("parent", "breaks"), [("ValueError", False), ("KeyError", True)])
def test_the_api_check_lets_a_base_become_a_grandparent_but_not_go(tmp_path, parent, breaks):
    old = {"errors.py": "class BadFace(ValueError): ...\n"}
    new = {"errors.py": f"class BadRoll({parent}): ...\nclass BadFace(BadRoll): ...\n"}
    assert bool(breakages(tree(tmp_path / "old", old), tree(tmp_path / "new", new))) is breaks


def test_only_an_exempt_scripts_type_errors_are_dropped():
    exempt = "old.js(1,5): error TS7006: Parameter 'a' implicitly has an 'any' type.\n  Its detail."
    new = "new.js(2,1): error TS2322: Type 'string' is not assignable.\n  Its detail."
    general = "error TS18003: No inputs were found in config file."
    assert type_errors_in(["new.js"], f"{exempt}\n{new}\n{general}\n") == [new, general]
