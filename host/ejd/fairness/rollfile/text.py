"""A file's bytes as numbered rows of cells, whatever its encoding and separator. It never holds it whole."""

import codecs
import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import IO, Any, NamedTuple

from ejd.fairness.rollfile.cells import RollFileError, Row
from ejd.words import Words

MAX_BYTES = 500_000_000
MAX_LINE = 4_000_000  # characters: a million faces fit on one line
NOT_A_ROLL = 'this is not a roll. Write one JSON object a line, each with "face".'
BAD_JSON = Words(
    NOT_A_ROLL, '出目として読めません。"face" のある JSON オブジェクトを、1行に1つ書いてください。'
)
SAVE_AS_CSV = Words(
    "it is an archive, a damaged or locked workbook, or another spreadsheet's own format. "
    "Save the sheet as CSV, or as .xlsx.",
    "圧縮ファイル、壊れているか保護されたブック、または別の表計算の形式です。"
    "CSV か .xlsx で保存してください。",
)

_JSON_BATCH = 50  # lines
_CHUNK = 1 << 18
_NOT_TEXT = {
    b"PK\x03\x04": (SAVE_AS_CSV, ""),
    b"\xd0\xcf\x11\xe0": (SAVE_AS_CSV, ""),
    b"{\\rtf": (
        Words(
            "it is rich text. Save it as plain text.", "リッチテキストです。標準テキストで保存してください。"
        ),
        "",
    ),
    b"%PDF": (
        Words(
            "it is a PDF. Copy the rolls out as text.", "PDF です。出目をテキストとしてコピーしてください。"
        ),
        "",
    ),
    b"SQLite format 3": (
        Words("it is a database, not a file of rolls.", "データベースであり、出目のファイルではありません。"),
        "If it is a logbook, name it with --db.",
    ),
}
_BINARY = Words(
    "it is not a text file. Save the rolls as plain text, CSV or .xlsx.",
    "テキストファイルではありません。出目をテキスト、CSV、.xlsx のどれかで保存してください。",
)
_TOO_LARGE = Words(
    "it is over the limit of {megabytes} MB. Give six counts instead.",
    "上限の {megabytes} MB を超えています。代わりに6つの目の回数を渡してください。",
)
_TOO_LONG = Words(
    "a line or a JSON array is over the limit of {most:,} characters. Put one roll a line.",
    "1行（または JSON の配列）が上限の {most:,} 文字を超えています。1行に1つずつ書いてください。",
)
_OPEN_QUOTE = Words(
    "a cell is too long, or opens a quotation mark that is never closed. Mend that line.",
    "セルが長すぎるか、引用符が閉じていません。その行を直してください。",
)
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_ODD_SEPARATORS = {"，": ",", "、": ",", "；": ";", "　": " ", "\ufeff": "", "\x1a": ""}
# Not the # that heads a column of row numbers, nor #12, nor a spreadsheet's #N/A.
_COMMENT = re.compile(r"\s*(#(?![,;|\t\d]|N/A|[A-Z/0]+[!?])|//|```)")
_LOOSE = re.compile(r'(?:[\s,;|="]|:(?!\d\d\b))+')
_REMARK = re.compile(r" #(?![\d#])")
_THOUSANDS = re.compile(r"(?<![\d,])(\d{1,3})(?:,\d{3}){1,2}(?![\d,])")


class Sheet(NamedTuple):
    """Rows that can be read more than once."""

    rows: Callable[[], Iterator[Row]]
    name: str | None = None  # in a workbook
    comments: Callable[[], Iterable[str]] = tuple  # what `rows` leaves out, besides blank lines


def too_large() -> RollFileError:
    return RollFileError(_TOO_LARGE.fill(megabytes=MAX_BYTES // 1_000_000))


def lines(stream: IO[bytes]) -> Iterator[str]:
    """Each line, without its ending."""
    return chain.from_iterable(_batches(stream))


def comments(stream: IO[bytes]) -> Iterator[str]:
    for batch in _batches(stream):
        whole = "".join(batch)
        for line in batch if "#" in whole or "//" in whole else ():
            if _COMMENT.match(line):
                yield line
            elif remark := _REMARK.search(line):
                yield line[remark.start() :]


def _batches(stream: IO[bytes]) -> Iterator[list[str]]:
    chunk = stream.read(_CHUNK)
    decoder = codecs.getincrementaldecoder(_encoding(chunk))(errors="replace")
    size, rest = 0, ""
    while chunk:
        size += len(chunk)
        if size > MAX_BYTES:
            raise too_large()
        text = rest + decoder.decode(chunk)
        if "\0" in text:
            raise RollFileError(_BINARY)
        for odd, plain in _ODD_SEPARATORS.items():
            if odd in text:
                text = text.replace(odd, plain)
        held = "\r" if text.endswith("\r") else ""  # Its "\n" may open the next chunk.
        if "\r" in text:
            text = text.removesuffix(held).replace("\r\n", "\n").replace("\r", "\n")
        *whole, rest = text.split("\n")
        if len(rest) > MAX_LINE or (whole and len(whole[0]) > MAX_LINE):
            raise RollFileError(_TOO_LONG.fill(most=MAX_LINE))
        yield whole
        rest += held
        chunk = stream.read(_CHUNK)
    yield [(rest + decoder.decode(b"", final=True)).rstrip("\r")]


def is_content(line: str) -> bool:
    """Not blank and not a comment."""
    return bool(line.strip()) and not _COMMENT.match(line)


def separator(sample: list[str]) -> str:
    """The one that most lines have; empty if there is none, and spaces or stray marks part the cells."""
    # Titles have no say, and nor have tally marks, or commas that only mark thousands.
    numbered = [re.sub(r'"[^"]*"', "", line[:2000]) for line in sample if re.search(r"\d", line)] or sample
    heads = [head for line in numbered for head in _THOUSANDS.findall(line)]
    if len(sample) < 12 and (len(set(heads)) < len(heads) or any(len(head) > 1 for head in heads)):
        numbered = [_THOUSANDS.sub("0", line) for line in numbered]
    has_strokes = any("|||" in line and not line.startswith("|") for line in numbered)
    for mark in "\t;," if has_strokes else "\t;|,":
        marked = sum(mark in line for line in numbered)
        lone = sum(line.strip().isdecimal() for line in numbered) if marked > 2 else 0  # rows that end early
        if marked and 2 * (marked + lone) > len(numbered) - (mark in numbered[-1]):
            return mark
    return ""


def rows(source: Iterable[str], mark: str) -> Iterator[Row]:
    """The rows that hold anything, with their line numbers."""
    return _separated_rows(source, mark) if mark else _loose_rows(source)


def whole_lines(source: Iterable[str]) -> Iterator[Row]:
    """Each line as one cell: for lists and logs, which have no columns."""
    for line, content in enumerate(source, 1):
        if content.isalnum() or (content[:1].isalnum() and content[-1].isalnum() and "#" not in content):
            yield line, [content]
        elif is_content(content):
            yield line, [(_REMARK.split(content, 1)[0] if "#" in content else content).strip()]


def _loose_rows(source: Iterable[str]) -> Iterator[Row]:
    for line, content in enumerate(source, 1):
        if content.isalnum():
            yield line, [content]
        elif is_content(content) and (cells := [*filter(None, _LOOSE.split(_REMARK.split(content, 1)[0]))]):
            yield line, cells


def _separated_rows(source: Iterable[str], mark: str) -> Iterator[Row]:
    reader = csv.reader(source, delimiter=mark, skipinitialspace=True)
    ended = 0
    try:
        for cells in reader:
            line, ended = ended + 1, reader.line_num
            if cells and (
                cells[0].isalnum() or (any(map(str.strip, cells)) and is_content(mark.join(cells)))
            ):
                yield line, cells
    except csv.Error as error:
        raise RollFileError(_OPEN_QUOTE, ended + 1) from error


def json_lines(source: Iterable[str]) -> Iterator[tuple[int | None, Any]]:
    remaining, start = iter(source), 1
    while batch := list(islice(remaining, _JSON_BATCH)):
        yield from _all_at_once(batch, start) or _one_by_one(batch, start)
        start += len(batch)


def _all_at_once(batch: list[str], start: int) -> Iterator[tuple[int, Any]] | None:
    """Far quicker, as the keys are made once. None if any line is not just one value."""
    if sum(map(len, batch)) < MAX_LINE:
        with suppress(ValueError, RecursionError):
            if len(found := json.loads(f"[{','.join(batch)}]")) == len(batch):
                return enumerate(found, start)
    return None


def _one_by_one(batch: list[str], start: int) -> Iterator[tuple[int, Any]]:
    scan = json.JSONDecoder().raw_decode
    for line, content in enumerate(batch, start):
        if content.startswith("{") or is_content(content := content.strip()):
            try:
                roll, end = scan(content)
            except (ValueError, RecursionError) as error:
                raise RollFileError(BAD_JSON, line) from error
            if end < len(content) and content[end:].strip(", \t"):
                raise RollFileError(BAD_JSON, line)
            yield line, roll


def json_array(source: Iterable[str]) -> Iterator[tuple[int | None, Any]]:
    """An array has to be held whole, so it has the limit of one line."""
    whole = io.StringIO()
    for content in source:
        whole.write(content + "\n")
        if whole.tell() > MAX_LINE:
            raise RollFileError(_TOO_LONG.fill(most=MAX_LINE))
    try:
        found = json.loads(whole.getvalue())
        return ((None, roll) for roll in (found if isinstance(found, list) else [found]))
    except (ValueError, RecursionError) as error:
        raise RollFileError(BAD_JSON, getattr(error, "lineno", None)) from error


def _encoding(head: bytes) -> str:
    for start, (why, hint) in _NOT_TEXT.items():
        if head.startswith(start):
            raise RollFileError(why, hint=hint)
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    # UTF-16 without its mark has zeros in every other byte, at least in its digits and line ends.
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) * 5 > len(head) or (
        2 * abs(even - odd) > max(even + odd, head.count(b"\n")) and b"\0\0\0" not in head
    ):
        return "utf-16-be" if even > odd else "utf-16-le"
    # A spreadsheet on Windows saves in the local code page, which matters only for titles and column names.
    for encoding in ("utf-8-sig", "euc_jp", "cp932"):
        try:
            text = codecs.getincrementaldecoder(encoding)().decode(head)
        except UnicodeError:
            continue
        if encoding == "utf-8-sig" or re.search("[ぁ-ヿ０-９目回数正、，　]|[一-龥]{2}", text):
            return encoding
    return "cp1252"
