"""Keeps ja.po in step with the code: `make messages` updates it, and `--check` only reports."""

import argparse
import io
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

import polib
from babel.messages.extract import extract_javascript, extract_python

from ejd.core.messages import CATALOGUE

__all__ = ["CATALOGUE", "ROOT", "Message", "extract", "problems", "read", "sources", "updated"]

ROOT = Path(__file__).parents[1]

_FOLDERS = ("host", "release")
_EXTRACTORS = {".py": extract_python, ".js": extract_javascript}
_TEXTS_OF_CALL = {"msg": 1, "Plural": 2}  # the argument after the texts is the context
_OPTIONAL = {"cause"}  # a library's own reason is in English, so the Japanese may leave it out

_JAPANESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")
# Names, and words that are recognised in users' files, may stay in the code. These two are messages.
_SENTENCE = re.compile("[ァ-ー一-龥}][をがはにでと]|[ぁ-ー一-龥]。|です|ます|ません|ました|ください")
_PAIR = re.compile(r"""(?:Words\(|(?<![\w\])])\[)\s*f?"[^"\n]*",\s*f?"[^"\n]*[ぁ-龥][^"\n]*",?\s*[)\]]""")


class Message(NamedTuple):
    english: str
    context: str | None = None
    plural: str = ""

    def __str__(self) -> str:
        return repr(self.english) + (f" (context {self.context!r})" if self.context else "")


def sources(root: Path = ROOT) -> dict[str, str]:
    """The text of each file that may hold messages, by its path."""
    paths = (path for folder in _FOLDERS for path in (root / folder).rglob("*") if path.suffix in _EXTRACTORS)
    return {path.relative_to(root).as_posix(): path.read_text(encoding="utf-8") for path in sorted(paths)}


def extract(code: dict[str, str]) -> dict[Message, set[str]]:
    """Each message, with the files that use it."""
    found = defaultdict(set)
    for path, text in code.items():
        if not re.search(r"import .*\b(msg|Plural)\b|^ +(msg|Plural),$", text, re.MULTILINE):
            continue
        extractor = _EXTRACTORS[Path(path).suffix]
        calls = extractor(io.BytesIO(text.encode()), dict.fromkeys(_TEXTS_OF_CALL), [], {})  # type: ignore[operator]
        for line, function, given, _ in calls:
            arguments: list[Any] = [*(given if isinstance(given, tuple) else [given]), None, None]
            count = _TEXTS_OF_CALL[function]
            if not all(arguments[:count]):
                raise SystemExit(f"{path}:{line}: {function}() needs its English as a plain string.")
            plural = arguments[1] if count == 2 else ""
            found[Message(arguments[0], arguments[count], plural)].add(path)
    return found


def read(path: Path = CATALOGUE) -> polib.POFile:
    return polib.pofile(str(path), encoding="utf-8", wrapwidth=0)


def updated(catalogue: polib.POFile, found: dict[Message, set[str]]) -> polib.POFile:
    """With these messages and no others. The order and the references do not change when lines move."""
    known = {_message(entry): entry for entry in catalogue if not entry.obsolete}
    result = polib.POFile(encoding="utf-8", wrapwidth=0)
    result.header, result.metadata = catalogue.header, catalogue.metadata
    for message in sorted(found, key=lambda one: (one.english.casefold(), one.english, one.context or "")):
        entry = known.get(message) or polib.POEntry(
            msgid=message.english,
            msgctxt=message.context,
            msgid_plural=message.plural,
            msgstr_plural={0: ""} if message.plural else {},
        )
        entry.occurrences = [(path, "") for path in sorted(found[message])]
        result.append(entry)
    return result


def problems(catalogue: polib.POFile, code: dict[str, str]) -> Iterator[str]:
    """All that is wrong with the catalogue, and any Japanese message that is still in the code."""
    found = extract(code)
    entries = {_message(entry): entry for entry in catalogue}
    keys: set[tuple[str, str | None]] = set()
    for message, paths in found.items():
        if message[:2] in keys:
            yield f"{message} is used with different plurals. Give one use a context."
        keys.add(message[:2])
        if message not in entries:
            yield f"{message} is missing from ja.po. Run `make messages`, and translate it."
        elif _in_script(paths) != _in_script({path for path, _ in entries[message].occurrences}):
            # The page is sent the entries that refer to a script.
            yield f"{message} has stale references in ja.po. Run `make messages`."
    for message, entry in entries.items():
        if message not in found or entry.obsolete:
            yield f"{message} is stale: no code uses it. Run `make messages`."
        elif fault := _translation_fault(entry):
            yield f"{message} {fault}."
    for path, text in code.items():
        matches = (*_SENTENCE.finditer(text), *_PAIR.finditer(text))
        for line in sorted({text.count("\n", 0, match.end()) + 1 for match in matches}):
            yield f"{path}:{line} has a Japanese message. Write the English in msg(), and the rest in ja.po."


def _message(entry: polib.POEntry) -> Message:
    return Message(entry.msgid, entry.msgctxt, entry.msgid_plural)


def _in_script(paths: set[str]) -> bool:
    return any(path.endswith(".js") for path in paths)


def _translation_fault(entry: polib.POEntry) -> str | None:
    english = entry.msgid_plural or entry.msgid
    japanese = entry.msgstr or entry.msgstr_plural.get(0, "")
    if entry.fuzzy:
        return "has a translation that is marked fuzzy"
    is_sentence = len(re.findall("[a-z]{2,}", re.sub("{.*?}", "", english))) > 1
    if not japanese or (is_sentence and not _JAPANESE.search(japanese)):
        return "has no translation"
    try:
        wanted, given = _placeholders(english), _placeholders(japanese)
    except ValueError:
        return "has an unmatched brace"
    if differing := (given - wanted) | (wanted - given - _OPTIONAL):
        return f"and its translation differ in their placeholders: {', '.join(sorted(differing))}"
    return None


def _placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="leave ja.po as it is")
    only_check = parser.parse_args().check
    code, catalogue = sources(), read()
    if not only_check:
        catalogue = updated(catalogue, extract(code))
        catalogue.save(str(CATALOGUE), newline="\n")
    faults = list(problems(catalogue, code))
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
