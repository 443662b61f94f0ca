"""Turns the bytes of a user's file into text."""

from ejd.errors import EjdError
from ejd.words import Words

__all__ = ["decode_text"]

# Without this list, short Shift JIS files are taken for Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp932", "euc_jp", "cp1252"]

_NOT_TEXT = Words(
    "This is not text in a known encoding. Save the file again with the encoding UTF-8.",
    "文字コードが分からないため、テキストとして読めません。UTF-8 で保存し直してください。",
)


def decode_text(data: bytes) -> str:
    """The text in these bytes, without a byte order mark. Line endings stay as they are."""
    from charset_normalizer import from_bytes  # slow to import, and most commands read no user's file

    best = from_bytes(data, cp_isolation=_ENCODINGS).best()
    if best is None:
        raise EjdError(_NOT_TEXT)
    return str(best)
