"""Turns the bytes of a user's file into text."""

import io
from typing import IO

from ejd.core.errors import EjdError
from ejd.core.messages import msg

__all__ = ["decode_text", "open_text"]

# Without this list, short Shift JIS files are taken for Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp932", "euc_jp", "cp1252"]
_SAMPLE = 1 << 16  # bytes

_NOT_TEXT = msg("This is not text in a known encoding. Save the file again with the encoding UTF-8.")


class _BorrowedText(io.TextIOWrapper):
    def close(self) -> None:
        """The stream belongs to the caller."""


def decode_text(data: bytes) -> str:
    """The text in these bytes, without a byte order mark. Line endings stay as they are."""
    return data.decode(_encoding(data)).removeprefix("\ufeff")


def open_text(stream: IO[bytes]) -> IO[str]:
    """For a file too large to hold. Its start gives the encoding; later bad bytes become U+FFFD."""
    sample = stream.read(_SAMPLE)
    if b"\0" not in sample:  # Do not cut a character in two. UTF-16 and UTF-32 are cut between units already.
        sample += stream.readline(_SAMPLE * 256)
    stream.seek(0)
    return _BorrowedText(stream, _encoding(sample), errors="replace")


def _encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes  # slow to import, and most commands read no user's file

    # The library scores samples as prose, which a chart or a drawn board is not: by those scores, even UTF-8
    # can lose to Windows-1252. With empty samples it takes UTF-8 if that is valid, and otherwise the valid
    # encoding that gives the fewest characters.
    best = from_bytes(data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False).best()
    if best is None:
        raise EjdError(_NOT_TEXT)
    return best.encoding
