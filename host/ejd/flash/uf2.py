"""Reading and writing UF2, the format that a Pico's boot drive accepts (github.com/microsoft/uf2)."""

import struct
from collections.abc import Mapping
from dataclasses import dataclass

from ejd.flash.boards import SECTOR

BLOCK = 512
PAGE = 256
ERASED = b"\xff"

_LAYOUT = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_ABSOLUTE_FAMILY = 0xE48BFF57


class Uf2Error(ValueError):
    """The bytes are not one whole UF2 image. The message completes "The file ..."."""


@dataclass(frozen=True)
class Uf2:
    family: int
    pages: Mapping[int, bytes]  # by flash address
    # Pico 2 images open with a block that works round erratum RP2350-E10. It stays out of the numbering.
    preamble: bytes = b""

    @classmethod
    def parse(cls, data: bytes) -> "Uf2":
        if not data:
            raise Uf2Error("is empty")
        if not data.startswith(struct.pack("<2I", *_MAGIC[:2])):
            raise Uf2Error("is not a UF2 image")
        if len(data) % BLOCK:
            raise Uf2Error("is cut short: it ends in the middle of a block")
        preamble = data[:BLOCK] if _LAYOUT.unpack_from(data)[7] == _ABSOLUTE_FAMILY else b""
        blocks = list(_LAYOUT.iter_unpack(data[len(preamble) :]))
        if not blocks:
            raise Uf2Error("is cut short: it holds no program")
        total, family = blocks[0][6:8]
        pages: dict[int, bytes] = {}
        for index, (first, second, _, address, size, number, count, kind, payload, last) in enumerate(blocks):
            if (first, second, last) != _MAGIC or size != PAGE or address % PAGE or address in pages:
                raise Uf2Error(f"is damaged at block {index}")
            if (number, count, kind) != (index, total, family) or index >= total:
                raise Uf2Error(
                    f"is damaged, or several images joined together: block {index} is out of order"
                )
            pages[address] = payload[:PAGE]
        if len(pages) < total:
            raise Uf2Error(f"is cut short: it has {len(pages)} of its {total} blocks")
        return cls(family, pages, preamble)

    def read(self, address: int, size: int) -> bytes:
        """The flash as this image leaves it, if it was blank before."""
        first = address - address % PAGE
        span = b"".join(self.pages.get(page, ERASED * PAGE) for page in range(first, address + size, PAGE))
        return span[address - first :][:size]

    def overlaid(self, chunks: Mapping[int, bytes]) -> "Uf2":
        """This image with more data: whole pages, by flash address."""
        pages = dict(self.pages)
        for address, chunk in chunks.items():
            pages.update({address + at: chunk[at : at + PAGE] for at in range(0, len(chunk), PAGE)})
        return Uf2(self.family, pages, self.preamble)

    def with_preamble_at(self, address: int) -> "Uf2":
        """The boot ROM erases the sector that the preamble names, which is the last of the flash as built."""
        if not self.preamble:
            return self
        return Uf2(
            self.family, self.pages, self.preamble[:12] + struct.pack("<I", address) + self.preamble[16:]
        )

    def to_bytes(self) -> bytes:
        # The boot ROM finds a block's sector from its number, so sectors must be whole (RP2040-E14).
        sectors = sorted({address - address % SECTOR for address in self.pages})
        addresses = [sector + at for sector in sectors for at in range(0, SECTOR, PAGE)]
        return self.preamble + b"".join(
            _LAYOUT.pack(
                *_MAGIC[:2], _HAS_FAMILY, address, PAGE, number, len(addresses), self.family,
                self.read(address, PAGE), _MAGIC[2],
            )
            for number, address in enumerate(addresses)
        )  # fmt: skip
