"""Fails if a program written against release 0.1 would find a Python name gone or changed.

python -m checks.api
"""

import io
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import griffe

__all__ = ["breakages", "main"]

ROOT = Path(__file__).resolve().parent.parent
RELEASE = "601f660"
PACKAGES = {"ejd": "host", "ejd_device": "firmware"}


def load(root: Path) -> griffe.ModulesCollection:
    """Both packages together, so that a name that moved from one to the other is still followed."""
    loader = griffe.GriffeLoader(search_paths=[root / folder for folder in PACKAGES.values()])
    for package in PACKAGES:
        loader.load(package, try_relative_path=False)
    loader.resolve_aliases(implicit=True, external=False)
    return loader.modules_collection


def follow_moves(old: griffe.Object, new: griffe.Object) -> None:
    """Puts what was moved in place of its re-export: griffe takes any import of the old name on trust."""
    for name, was in old.members.items():
        now = new.members.get(name)
        if now is None or isinstance(was, griffe.Alias):
            continue
        if isinstance(now, griffe.Alias):
            ours = now.target_path.split(".")[0] in PACKAGES
            try:
                now = new.members[name] = now.final_target
            except (griffe.AliasResolutionError, griffe.CyclicAliasError):
                if ours:
                    del new.members[name]
                continue
        follow_moves(was, now)


def ancestry(of: griffe.Class) -> set[str]:
    return {
        base if isinstance(base, str) else base.canonical_path
        for link in (of, *of.mro())
        for base in link.bases
    }


def breaks_a_caller(found: griffe.Breakage) -> bool:
    if found.kind is griffe.BreakageKind.CLASS_REMOVED_BASE and isinstance(found.obj, griffe.Class):
        # griffe compares only the direct bases, but a grandparent serves `except` and `isinstance` as well.
        return not {base.canonical_path for base in found.old_value} <= ancestry(found.obj)
    # griffe compares the text of an assignment, which changes with the version or any rewording.
    return found.kind is not griffe.BreakageKind.ATTRIBUTE_CHANGED_VALUE


def breakages(old_root: Path, new_root: Path) -> list[str]:
    old, new = load(old_root), load(new_root)
    for package in PACKAGES:
        follow_moves(old[package], new[package])
    return [
        f"{found.obj.path}: {found.explain(griffe.ExplanationStyle.ONE_LINE)}"
        for package in PACKAGES
        for found in griffe.find_breaking_changes(old[package], new[package])
        if breaks_a_caller(found)
    ]


def main() -> int:
    command = ["git", "archive", "--format=zip", RELEASE, *PACKAGES.values()]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        print(f"This clone lacks commit {RELEASE}. Fetch it: git fetch --unshallow", file=sys.stderr)
        return 1
    with tempfile.TemporaryDirectory() as released:
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(released)
        found = breakages(Path(released), ROOT)
    print(*found, f"griffe: {len(found)} breaking changes since {RELEASE}.", sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
