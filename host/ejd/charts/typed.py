"""Turns a chart file as a person typed it into strict TOML, line for line."""

import re
import tomllib
import unicodedata
from typing import Any

from ejd.charts import mistakes
from ejd.decoding import decode_text
from ejd.errors import EjdError
from ejd.rules.chart import fold
from ejd.words import Words, as_typed

MAX_BYTES = 1_000_000

_TOKEN = re.compile(
    r'''(?P<keep>"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|\#[^\n]*+)'''
    r"""|[“”＂„](?P<curly>[^“”＂"\n]*+)[“”＂"]|[‘’](?P<single>[^‘’\n]*+)[‘’]|＃(?P<comment>[^\n]*+)"""
    r"""|(?P<bare>[^"'\#“”＂„‘’＃]++)"""
    r"|(?P<unclosed>.+)",  # TOML's own parser says what is wrong with the rest
    re.DOTALL,
)
_WORD = re.compile(r"[^\s=.,\[\]{}]+")
_KEY = r"""(?:"[^"\n]*"|'[^'\n]*'|[\w-]+)"""
_PATH = rf"{_KEY}(?:[ \t]*\.[ \t]*{_KEY})*+"
_LINE_START = re.compile(rf"[ \t]*(?:\[+[ \t]*(?P<header>{_PATH})|(?P<key>{_PATH})[ \t]*=)")
_PUNCTUATION = {ord("、"): ",", ord("−"): "-", 0xFEFF: None, 0x200B: None}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
# Parsing a dotted key, and normalising a run of accents, take time that grows with the square of its length.
_MAX_DOTS, _MAX_RUN = 8, 2000
_KEY_DOT = re.compile(r"\.(?!\d+\s*[,}])")  # the point of a ratio in a list is not one


class ChartError(EjdError):
    """A mistake in a chart file."""

    def __init__(self, file: str, line: int | None, cause: Words | str, hint: str = "") -> None:
        self.why = cause if isinstance(cause, Words) else as_typed(cause)
        self.cause = self.why.en
        where = mistakes.AT_LINE if line else mistakes.IN_FILE
        super().__init__(where.fill(file=file, line=line, cause=self.why), hint=hint)


def strict_toml(data: bytes | str, file: str) -> str:
    """Outside strings and comments: full-width characters, curly quotes and Japanese keys become legal."""
    if len(data) > MAX_BYTES:
        raise ChartError(file, None, mistakes.OVERSIZED)
    try:
        text = data if isinstance(data, str) else decode_text(data)
    except EjdError as error:
        raise ChartError(file, None, error.words) from None
    text = re.sub(r"\r?\r\n|\r", "\n", text).rstrip("\x1a")
    pieces = []
    dots = 0
    for token in _TOKEN.finditer(text):
        kind = str(token.lastgroup)
        piece = token[kind]
        if not token[0].startswith(("#", "＃")) and any(
            len(run) > _MAX_RUN for run in _NOT_ASCII.findall(piece)
        ):
            raise ChartError(file, text.count("\n", 0, token.start()) + 1, mistakes.LONG_TEXT)
        if kind == "bare":
            piece = _WORD.sub(_legal_word, unicodedata.normalize("NFKC", piece).translate(_PUNCTUATION))
            for offset, line in enumerate(piece.split("\n")):
                dots = len(_KEY_DOT.findall(line)) + (0 if offset else dots)
                if dots > _MAX_DOTS:
                    number = text.count("\n", 0, token.start()) + offset + 1
                    raise ChartError(file, number, mistakes.NOT_TOML)
        elif kind in ("curly", "single"):
            piece = _quoted(piece)
        elif kind == "comment":
            piece = "#" + piece
        pieces.append(piece)
    return "".join(pieces)


def parse_toml(text: str, file: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)", str(error))
        line = int(place[1]) if place and place[1] else text.rstrip().count("\n") + 1
        cause = str(error)[: place.start() if place else None][:200]
        twice = cause.startswith(("Cannot overwrite", "Cannot declare", "Duplicate"))
        shown = repr(text.split("\n")[line - 1].strip()[:60])
        mistake = mistakes.GIVEN_TWICE if twice else mistakes.UNREADABLE
        raise ChartError(file, line, mistake.fill(shown=shown, cause=cause)) from None
    except (RecursionError, ValueError):
        raise ChartError(file, None, mistakes.TOO_DEEP) from None


def key_lines(text: str) -> list[tuple[list[str], int]]:
    """The path and line of each header and key. TOML's parser keeps no positions."""
    found = []
    header: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        if match := _LINE_START.match(line):
            parts = [part.strip("\"'") for part in re.findall(_KEY, match["header"] or match["key"])]
            if match["header"]:
                header = parts
            found.append((header if match["header"] else header + parts, number))
    return found


def item_line(text: str, starts: list[int], item: int, key: str | None) -> int | None:
    """The line of one table in a list, or of its `key`. `starts` are the lines that name the list."""
    if not starts:
        return None
    lines = text.split("\n")
    if lines[starts[0] - 1].lstrip().startswith("[[") and item < len(starts):
        wanted = fold(key or "")
        for path, line in key_lines(text):
            if line > starts[item] and lines[line - 1].lstrip().startswith("["):
                break
            if line > starts[item] and fold(path[-1]) == wanted:
                return line
        return starts[item]
    rest = "\n".join(lines[starts[0] - 1 :])
    bare = _TOKEN.sub(lambda token: token["bare"] or "\n" * token[0].count("\n"), rest)
    braces = [found.start() for found in re.finditer(r"\{", bare)]
    return starts[0] + (bare.count("\n", 0, braces[item]) if item < len(braces) else 0)


def _legal_word(match: re.Match[str]) -> str:
    word = match[0]
    if word.lower() in ("true", "false"):
        return word.lower()
    return word if word.isascii() else _quoted(word)


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
