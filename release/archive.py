"""The archives that host/ejd/browser/archive.js reads: a line of JSON, {path: size}, and then the files."""

import gzip
import json
import lzma

__all__ = ["archive", "gzipped", "xz"]

# Large enough that the snapshot can refer to the runtime's data, which it repeats.
_DICTIONARY_BYTES = 32 << 20
_ALIGNMENT = 8  # Pyodide reads its snapshot as words


def archive(files: dict[str, bytes]) -> bytes:
    index = json.dumps({path: len(data) for path, data in files.items()}).encode()
    parts = [index + b"\n", *files.values()]
    return b"".join(part + bytes(-len(part) % _ALIGNMENT) for part in parts)


def gzipped(data: bytes) -> bytes:
    """Browsers unpack this by themselves."""
    return gzip.compress(data, mtime=0)


def xz(data: bytes) -> bytes:
    """A third smaller than gzip. The companion's worker carries the decoder."""
    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": _DICTIONARY_BYTES}]
    return lzma.compress(data, check=lzma.CHECK_CRC32, filters=filters)
