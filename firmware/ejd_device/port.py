"""Lines in and out, a few bytes a step. It never waits for the host and never grows."""

from ejd_device.protocol import LONGEST_COMMAND

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.board import Board

MOST_QUEUED = 1536
_READ_PER_STEP = 48
_SENT_PER_STEP = 60  # one USB packet


class Port:
    def __init__(self, board: "Board") -> None:
        self._board = board
        self._line = bytearray(LONGEST_COMMAND)
        self._length = 0
        self._queue: list[bytes] = []
        self._sent = 0
        self.queued = 0
        self.line_count = 0  # of lines ever queued, wrapping at 16 bits

    def receive(self) -> bytes:
        """The line that the newest bytes complete; empty if they complete none."""
        read_byte = self._board.read_byte
        for _ in range(_READ_PER_STEP):
            byte = read_byte()
            if byte < 0:
                break
            if byte in (10, 13):
                length, self._length = self._length, 0
                if length:
                    return bytes(self._line[:length])
            else:
                if self._length == LONGEST_COMMAND:
                    self._length = 0
                self._line[self._length] = byte
                self._length += 1
        return b""

    def send(self, line: bytes) -> None:
        """Queue a line. If the queue is full, drop the oldest: the host can replay lost rolls."""
        queue = self._queue
        queue.append(line)
        self.queued += len(line)
        self.line_count = self.line_count + 1 & 0xFFFF
        while self.queued > MOST_QUEUED:
            self.queued -= len(queue.pop(1 if self._sent else 0))

    def flush(self) -> bool:
        """Send a little; return whether the host took any."""
        if not self.queued:
            return False
        line = self._queue[0]
        before = self._sent
        after = self._sent = self._board.write(line, before, min(len(line), before + _SENT_PER_STEP))
        if after == len(line):
            self._queue.pop(0)
            self.queued -= after
            self._sent = 0
        return after > before
