"""Turns a chart file as a person typed it into strict TOML, line for line."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ejd.charts import errors
from ejd.charts.line_numbers import STRING_OR_COMMENT, line_of
from ejd.core.decoding import decode_text
from ejd.core.errors import EjdError
from ejd.core.fields import FieldError
from ejd.core.messages import Words

MAX_BYTES = 1_000_000

_TOKEN = re.compile(
    rf"(?P<keep>{STRING_OR_COMMENT})"
    r"""|[“”＂„](?P<curly>[^“”＂"\n]*+)[“”＂"]|[‘’](?P<single>[^‘’\n]*+)[‘’]|＃(?P<comment>[^\n]*+)"""
    r"""|(?P<bare>[^"'\#“”＂„‘’＃]++)"""
    r"|(?P<unclosed>.+)",  # TOML's own parser says what is wrong with the rest
    re.DOTALL,
)
_WORD = re.compile(r"[^\s=.,\[\]{}]+")
_PUNCTUATION = {ord("、"): ",", ord("−"): "-", 0xFEFF: None, 0x200B: None}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
# Parsing a dotted key, and normalising a run of accents, take time that grows with the square of its length.
_MAX_DOTS, _MAX_RUN = 8, 2000
_KEY_DOT = re.compile(r"\.(?!\d+\s*[,}])")  # the point of a ratio in a list is not one


class ChartError(FieldError):
    """A mistake in a chart's or a map's file. `why` is its message without the file and line."""

    def __init__(self, file: str, line: int | None, problem: Words | FieldError) -> None:
        error = problem if isinstance(problem, FieldError) else FieldError(problem)
        self.why = error.words
        words = (errors.AT_LINE if line else errors.IN_FILE).fill(file=file, line=line, cause=self.why)
        super().__init__(words, *error.where, cause=error.cause, hint=error.hint)


def strict_toml(data: bytes | str, file: str) -> str:
    """Outside strings and comments: full-width characters, curly quotes and Japanese keys become legal."""
    if len(data) > MAX_BYTES:
        raise ChartError(file, None, errors.OVERSIZED)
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
            raise ChartError(file, text.count("\n", 0, token.start()) + 1, errors.LONG_TEXT)
        if kind == "bare":
            piece = _WORD.sub(_legal_word, unicodedata.normalize("NFKC", piece).translate(_PUNCTUATION))
            for offset, line in enumerate(piece.split("\n")):
                dots = len(_KEY_DOT.findall(line)) + (0 if offset else dots)
                if dots > _MAX_DOTS:
                    number = text.count("\n", 0, token.start()) + offset + 1
                    raise ChartError(file, number, errors.NOT_TOML)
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
        problem = errors.GIVEN_TWICE if twice else errors.UNREADABLE
        raise ChartError(file, line, problem.fill(shown=shown, cause=cause)) from None
    except (RecursionError, ValueError):
        raise ChartError(file, None, errors.TOO_DEEP) from None


@contextmanager
def located(text: str, file: str) -> Iterator[None]:
    """Give a field's error its file and line. `text` is the file's strict TOML."""
    try:
        yield
    except FieldError as error:
        raise ChartError(file, line_of(text, error.where), error) from None


def _legal_word(match: re.Match[str]) -> str:
    word = match[0]
    if word.lower() in ("true", "false"):
        return word.lower()
    return word if word.isascii() else _quoted(word)


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'
