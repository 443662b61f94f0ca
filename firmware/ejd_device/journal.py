"""Numbered rolls: the pressed ones in flash, the others in RAM.

In flash a journal is a run of segments, `journal/<id>-<first number>.v1`, each a row of records.
Numbers come from the names, because a power cut can leave the newest segment empty.
"""

from ejd_device.record import RECORD_SIZE, UNREADABLE, unpack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.board import Storage
    from ejd_device.record import Record

FOLDER = "journal"
SUFFIX = ".v1"
SEGMENT_ROLLS = 1000
KEPT_ROLLS = 10_000
RAM_ROLLS = 512

_LOOK_BACK = 16


class Journal:
    """Holds the rolls numbered `first` to `last`. It has no id until its first roll."""

    def __init__(self) -> None:
        self.id = ""
        self.first = 1
        self.last = 0
        self.shown = 0  # the last roll whose lamp has landed; later ones are not reported yet

    def append(self, record: bytes) -> None:
        raise NotImplementedError

    def read(self, first: int, count: int) -> bytes:
        """Exactly `count` records, with UNREADABLE for each that it cannot give."""
        raise NotImplementedError


class RamJournal(Journal):
    def __init__(self) -> None:
        super().__init__()
        self._ring = bytearray(RAM_ROLLS * RECORD_SIZE)

    def append(self, record: bytes) -> None:
        self.last += 1
        self.first = max(1, self.last - RAM_ROLLS + 1)
        offset = self.last % RAM_ROLLS * RECORD_SIZE
        self._ring[offset : offset + RECORD_SIZE] = record

    def read(self, first: int, count: int) -> bytes:
        data = bytearray()
        for number in range(first, first + count):
            offset = number % RAM_ROLLS * RECORD_SIZE
            held = self.first <= number <= self.last
            data.extend(self._ring[offset : offset + RECORD_SIZE] if held else UNREADABLE)
        return bytes(data)


class FlashJournal(Journal):
    def __init__(self, storage: "Storage") -> None:
        super().__init__()
        self._storage = storage
        self._starts: list[int] = []
        self._opened = False

    def open(self) -> None:
        """Find the segments. Until this succeeds nothing is written, so no number is used twice."""
        found: dict[str, list[int]] = {}
        for name in self._storage.names(FOLDER):
            if len(name) > 16 and name[12] == "-" and name.endswith(SUFFIX):
                digits = name[13:-3]
                if len(digits) < 10 and digits.isdigit() and digits[0] != "0":
                    found.setdefault(name[:12], []).append(int(digits))
        if found:
            # Only copying files in by hand leaves two journals. Carry on with the longer one.
            newest, journal_id = max([(max(starts), name) for name, starts in found.items()])
            size = self._storage.size(_segment_path(journal_id, newest))
            self.id = journal_id
            self._starts = sorted(found[journal_id])
            self.first = self._starts[0]
            self.last = self.shown = newest + size // RECORD_SIZE - 1
        self._opened = True

    def newest(self) -> "tuple[Record | None, bool]":
        """The newest record that can be read, and whether it is the last roll."""
        for number in range(self.last, max(0, self.last - _LOOK_BACK), -1):
            record = unpack(self.read(number, 1))
            if record:
                return record, number == self.last
        return None, False

    def append(self, record: bytes) -> None:
        if not self._opened:
            raise OSError("the journal could not be opened")
        number = self.last + 1
        starts = self._starts
        start = starts[-1] if starts and number - starts[-1] < SEGMENT_ROLLS else number
        offset = (number - start) * RECORD_SIZE
        try:
            self._storage.write(_segment_path(self.id, start), offset, record)
        except OSError:
            # If the record got there all the same, putting it in RAM too would count the roll twice.
            if self._read_segment(start, offset, RECORD_SIZE) != record:
                raise
        if not starts or starts[-1] != start:
            starts.append(start)
        self.last = number
        self._drop_oldest()

    def read(self, first: int, count: int) -> bytes:
        data = b""
        end = first + count
        while first < end:
            start = 0
            stop = end
            for candidate in self._starts:
                if candidate > first:
                    stop = min(end, candidate)
                    break
                start = candidate
            wanted = stop - first
            found = self._read_segment(start, (first - start) * RECORD_SIZE, wanted * RECORD_SIZE)
            whole = len(found) // RECORD_SIZE
            data += found[: whole * RECORD_SIZE] + UNREADABLE * (wanted - whole)
            first = stop
        return data

    def _read_segment(self, start: int, offset: int, length: int) -> bytes:
        try:
            return self._storage.read(_segment_path(self.id, start), offset, length)
        except OSError:
            return b""

    def _drop_oldest(self) -> None:
        starts = self._starts
        if len(starts) > 1 and self.last - starts[1] + 1 >= KEPT_ROLLS:
            try:
                self._storage.remove(_segment_path(self.id, starts[0]))
            except OSError:
                return  # The roll itself is safe, and the next one tries again.
            starts.pop(0)
            self.first = starts[0]


def _segment_path(journal_id: str, start: int) -> str:
    return "%s/%s-%d%s" % (FOLDER, journal_id, start, SUFFIX)
