"""The line codec, shared by the device and the host. docs/protocol.md describes the messages.

    EJD1< roll face=4 side=left ... *1c291ca3

The arrow is `>` on a command and `<` on a report. The checksum covers it, so an echo is never obeyed.
"""

import binascii

VERSION = 1
COMMAND = ">"
REPORT = "<"

LONGEST_COMMAND = 256
LONGEST_REPORT = 768
MOST_ROLLS_ASKED = 256

# The REPL's prompt once the firmware has stopped. It tells a host whose board this is, and why it stopped.
STOPPED_PROMPT = "ejd stopped >>> "
SAFE_PROMPT = "ejd safe mode >>> "

_LONGEST_TEXT = 100


class OtherVersionError(ValueError):
    """A valid line in a version of the protocol that this code does not speak."""


def encode(arrow: str, name: str, fields: "list[tuple[str, object]]") -> bytes:
    words = ["%s=%s" % field for field in fields]
    body = ("EJD%d%s %s " % (VERSION, arrow, " ".join([name] + words))).encode()
    return body + _checksum(body) + b"\r\n"


def decode(arrow: str, line: bytes) -> "tuple[str, dict[str, str]] | None":
    """The name and fields of a line without its ending; None for junk. Junk before a message is skipped."""
    start = line.rfind((arrow + " ").encode()) - 4
    if start < 0 or line[start : start + 3] != b"EJD":
        return None
    body = line[start:-9]
    if line[-9:] != _checksum(body):
        return None
    try:
        words = body.decode().split()
    except UnicodeError:
        return None
    if words[0][3:-1] != str(VERSION):
        raise OtherVersionError(words[0][3:-1])
    fields = {}
    for word in words[2:]:
        key, _, value = word.partition("=")
        fields[key] = value
    return (words[1], fields) if len(words) > 1 else None


def pack_text(text: str) -> str:
    """Make free text fit a field: cut short, with + for a space and ? for anything unsafe."""
    safe = [c if " " <= c <= "~" and c not in "+*<>" else "?" for c in text[:_LONGEST_TEXT]]
    return "".join(safe).replace(" ", "+")


def unpack_text(field: str) -> str:
    return field.replace("+", " ")


def _checksum(body: bytes) -> bytes:
    return ("*%08x" % binascii.crc32(body)).encode()
