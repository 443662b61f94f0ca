"""Finds the line of a field in a TOML file. TOML's parser keeps no positions."""

import re
import tomllib
from collections.abc import Iterator

__all__ = ["STRING_OR_COMMENT", "line_of"]

STRING_OR_COMMENT = r'''"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|\#[^\n]*+'''
_TOKEN = re.compile(STRING_OR_COMMENT + r"|[\w-]+|\S|\n", re.DOTALL)

FieldPath = tuple[str | int, ...]
Token = re.Match[str]
Places = Iterator[tuple[FieldPath, int]]  # each field, and its offset in the text


def line_of(text: str, where: FieldPath) -> int | None:
    """The first line that gives this field; for a missing one, the table that lacks it. `text` is valid."""
    deepest, offset = 0, 0
    for path, start in _document(token for token in _TOKEN.finditer(text) if token[0][0] != "#"):
        while deepest < min(len(path), len(where)) and path[: deepest + 1] == where[: deepest + 1]:
            deepest, offset = deepest + 1, start
        if deepest == len(where):
            break
    return text.count("\n", 0, offset) + 1 if deepest else None


def _document(tokens: Iterator[Token]) -> Places:
    table: FieldPath = ()
    last_index: dict[FieldPath, int] = {}  # of each [[list]]
    for token in tokens:
        if token[0] == "\n":
            continue
        if token[0] == "[":
            first = next(tokens)
            keys = _keys(first, tokens, "]")
            table = ()
            for key in keys[:-1]:
                table += (key,)
                table += (last_index[table],) if table in last_index else ()
            table += keys[-1:]
            if first[0] == "[":
                last_index[table] = last_index.get(table, -1) + 1
                table += (last_index[table],)
            yield table, token.start()
        else:
            yield from _value(table + _keys(token, tokens, "="), next(tokens), tokens)
        _skip_to(tokens, "\n")


def _value(path: FieldPath, first: Token, tokens: Iterator[Token]) -> Places:
    yield path, first.start()
    closer = {"[": "]", "{": "}"}.get(first[0])
    if closer is None:
        return
    index = 0
    while (token := next(tokens))[0] != closer:
        if token[0] == "\n":
            continue
        if closer == "]":
            yield from _value((*path, index), token, tokens)
        else:
            yield from _value(path + _keys(token, tokens, "="), next(tokens), tokens)
        if _skip_to(tokens, ",", closer) == closer:
            return
        index += 1


def _keys(token: Token, tokens: Iterator[Token], end: str) -> tuple[str, ...]:
    keys = []
    while token[0] != end:
        if token[0][0] in "\"'":
            keys.append(tomllib.loads(f"key = {token[0]}")["key"])
        elif token[0] not in (".", "["):
            keys.append(token[0])
        token = next(tokens)
    return tuple(keys)


def _skip_to(tokens: Iterator[Token], *ends: str) -> str | None:
    return next((token[0] for token in tokens if token[0] in ends), None)
