"""The whole device. It is given a board and the time, and advances by `step`."""

from ejd_device import signals, spin
from ejd_device.buttons import BOTH, LEFT, RIGHT
from ejd_device.console import Console
from ejd_device.gestures import Gestures
from ejd_device.panel import lamp_of
from ejd_device.parts import Parts
from ejd_device.startup import Startup
from ejd_device.ticks import TICKS_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.board import Board

# The longest waits on a board that cannot wake the device, and so must be polled.
POLL_MS = 4
NAP_MS = 12  # short enough that a 20 ms tap always spans a sample

_LONGEST_WAIT_MS = 1000  # the battery is read, and idle time counted, this often


class Device(Parts):
    def __init__(self, board: "Board", now: int, startup: "Startup | None" = None, crash: str = "") -> None:
        startup = startup or Startup(board)
        resumed = startup.resumed_face >= 0
        super().__init__(board, startup, crash)
        self.console = Console(self)
        self.gestures = Gestures(self, 0 if resumed else startup.held)

        self._now = now
        self._polled = not getattr(board, "wakes", False)

        if resumed:
            self.face = startup.resumed_face
        if self.rolls.flash_error:
            self.warnings.flash_failed()
        self.panel.resting = lamp_of(self.face)
        if resumed:
            self.panel.hold(self.panel.resting)
        else:
            self.panel.play(signals.sweep())
        self.power.measure()
        self.console.report_status(0)

    def step(self, now: int) -> int:
        """Advance to `now`, in milliseconds; return how many the caller may wait before the next step.

        While idle this allocates nothing.
        """
        elapsed = (now - self._now) & TICKS_MASK
        self._now = now
        self.modes.step(elapsed)

        # The lamps come first, since a delay there can be seen.
        pressed = self.buttons.step(self.board.buttons(), elapsed)
        side = ""
        if pressed and self._presses_roll():
            side = self._begin_pressed_roll(pressed)
        else:
            if pressed:
                self.panel.repeat()  # Undo the board's response, in case it was still armed.
            self.panel.step(elapsed)
            if self.roller.phase:
                self.roller.step(self.buttons.down, elapsed)
            else:
                self._step_between_rolls(elapsed)

        # Tell the board which lamp and pitch its interrupt should give at the next press.
        self.board.arm(
            BOTH & ~self.buttons.down if self._presses_roll() else 0,
            spin.next_lamp(self.roller.landing or self.panel.lit),
            self.settings.press_hz,
        )
        if self.roller.landing:
            self.roller.step(0, 0)  # Land only now that the board is armed for the next press.

        # The host comes last, since its commands may be slow.
        self._report(side)
        # After a press, step again at once: a short tap may have ended, and no edge will wake us.
        return 0 if self.console.step() or pressed else self._wait_ms()

    def may_nap(self) -> bool:
        """Whether the board may stop its clocks for the wait. A hung nap would lose rolls held in RAM."""
        return (
            self.sleep.may_nap() and self.settings.naps and not (self.roller.phase or self.rolls.spare.last)
        )

    def _presses_roll(self) -> bool:
        rolling = self.roller.phase and not self.roller.landing
        return not (rolling or self.modes.name == "watch" or self.gestures.testing())

    def _begin_pressed_roll(self, pressed: int) -> str:
        button = LEFT if pressed & LEFT else RIGHT
        side = "either" if self.settings.shared_button else "left" if button == LEFT else "right"
        self.roller.begin(side, button, 0 if self.modes.name == "quick" else self.settings.spin_ms)
        self.gestures.cancel()
        self.sleep.wake()
        return side

    def _step_between_rolls(self, elapsed: int) -> None:
        self.power.step(elapsed)
        self.gestures.step(elapsed)
        self.sleep.step(elapsed, self.settings.sleep_minutes)
        if not self.sleep.asleep:
            self.warnings.step(elapsed)
        self.host_rolls.step(self.settings.spin_ms)

    def _report(self, pressed_side: str) -> None:
        if pressed_side:
            self.console.report_press(pressed_side)
        if self.modes.buttons_changed(self.buttons.down):
            self.console.report("buttons", [("down", self.buttons.down)])
        if self.roller.unreported:
            journal, record = self.roller.unreported
            self.roller.unreported = None
            self.face = record.face
            if record.side == "host":
                self.host_rolls.landed()
            if journal is self.rolls.spare:
                self.warnings.flash_failed()
            self.warnings.postpone()
            self.sleep.wake()
            self.console.report_roll(journal, record)

    def _wait_ms(self) -> int:
        """The time until any part next needs a step."""
        asleep = self.sleep.asleep
        wait = (NAP_MS if asleep else POLL_MS) if self._polled else _LONGEST_WAIT_MS
        wait = min(self.buttons.wait_ms(wait), self.panel.wait_ms(), self.modes.wait_ms())
        if self.roller.phase:
            return min(wait, self.roller.wait_ms())
        wait = min(wait, self.gestures.wait_ms(), self.sleep.wait_ms(), self.host_rolls.wait_ms())
        return wait if asleep else min(wait, self.warnings.wait_ms())
