"""One roll from press to lamp: run, fall silent, write, slow down, land."""

from ejd_device import spin
from ejd_device.oscillator import STILL_MS, UNTESTED
from ejd_device.panel import lamp_of
from ejd_device.ticks import NEVER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.board import Board
    from ejd_device.journal import Journal
    from ejd_device.oscillator import Oscillator
    from ejd_device.panel import Panel
    from ejd_device.record import Record
    from ejd_device.rolls import Rolls

LONGEST_HOLD_MS = 5000
_HOST_HOLD_MS = 80

_IDLE = 0
_RUNNING = 1
_SILENT = 2
_WRITTEN = 3
_SLOWING = 4
_LANDING = 5


class Roller:
    def __init__(self, board: "Board", panel: "Panel", oscillator: "Oscillator", rolls: "Rolls") -> None:
        self._board = board
        self._panel = panel
        self._oscillator = oscillator
        self._rolls = rolls
        self.unreported: "tuple[Journal, Record] | None" = None  # the roll that has just landed
        self.phase = _IDLE  # false while no roll is under way
        self.landing = 0  # the lamp that the next step will land on
        self._phase_ms = 0
        self._side = ""
        self._button = 0
        self._hold_ms = 0
        self._spin_ms = 0
        self.chirp_hz = 0  # set from the settings

    def begin(self, side: str, button: int, spin_ms: int) -> None:
        """Start a roll. With no button, as for the host, it is held for a moment like a tap."""
        self._panel.play(spin.run(self._panel.lit, self.chirp_hz))
        self._oscillator.start()
        self._rolls.note_edge()
        self._side = side
        self._button = button
        self._hold_ms = LONGEST_HOLD_MS if button else _HOST_HOLD_MS
        self._spin_ms = spin_ms
        self._enter(_RUNNING)

    def roll_for_host_at_once(self) -> None:
        self._made = self._rolls.make("host", 0, UNTESTED)
        self._panel.resting = lamp_of(self._made[1].face)
        self._panel.hold(self._panel.resting)
        self._publish()

    def step(self, down: int, elapsed: int) -> None:
        panel = self._panel
        self._phase_ms += elapsed
        if self.phase == _RUNNING:
            self._oscillator.step()
            if self._phase_ms >= self._hold_ms or self._button & ~down:
                self._oscillator.stop()
                self._rolls.note_edge()
                panel.hold(panel.lit)
                self._enter(_SILENT)
        elif self.phase == _SILENT:
            if self._phase_ms >= STILL_MS:
                self._write()
        elif self.phase == _WRITTEN:
            # A step of its own, so that the time the write took is not charged to the slow-down.
            if self._spin_ms:
                panel.play(spin.slow(panel.lit, lamp_of(self._made[1].face), self._spin_ms, self.chirp_hz))
            self._enter(_SLOWING)
        elif self.phase == _SLOWING:
            panel.resting = panel.lit  # The slow-down is to stop one short of the face.
            if panel.frames is None:
                self.landing = lamp_of(self._made[1].face)
                self._enter(_LANDING)
        else:
            panel.resting, self.landing = self.landing, 0
            panel.play(spin.land(panel.resting, self.chirp_hz))
            self._enter(_IDLE)
            self._publish()

    def wait_ms(self) -> int:
        """The running light's frames come often enough to keep up with the oscillator's counter."""
        if self.phase == _RUNNING:
            return self._hold_ms - self._phase_ms
        if self.phase == _SILENT:
            return STILL_MS - self._phase_ms
        return NEVER if self.phase == _IDLE or self._panel.frames else 0

    def _write(self) -> None:
        """The one slow step. It comes before the slow-down, whose pace would give the face away."""
        self._oscillator.judge()
        self._made = self._rolls.make(self._side, self._oscillator.count, self._oscillator.health)
        self._board.collect()
        self._enter(_WRITTEN)

    def _publish(self) -> None:
        journal = self._made[0]
        journal.shown = journal.last
        self.unreported = self._made

    def _enter(self, phase: int) -> None:
        self.phase = phase
        self._phase_ms = 0
