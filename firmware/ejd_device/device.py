"""The whole device. It is given a board and the time, and advances by `step`."""

from ejd_device import settings, signals, spin
from ejd_device.buttons import BOTH, LEFT, RIGHT, Buttons
from ejd_device.console import Console
from ejd_device.gestures import Gestures
from ejd_device.host_rolls import HostRolls
from ejd_device.modes import Modes
from ejd_device.oscillator import Oscillator
from ejd_device.panel import Panel, lamp_of
from ejd_device.power import Power
from ejd_device.roller import Roller
from ejd_device.rolls import Rolls
from ejd_device.sleep import Sleep
from ejd_device.startup import Startup
from ejd_device.ticks import TICKS_MASK
from ejd_device.warnings import Warnings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.board import Board
    from ejd_device.journal import Journal
    from ejd_device.record import Record
    from ejd_device.settings import Settings

# The longest waits on a board that cannot wake the device, and so must be polled.
POLL_MS = 4
NAP_MS = 12  # short enough that a 20 ms tap always spans a sample

_LONGEST_WAIT_MS = 1000  # the battery is read, and idle time counted, this often


class Device:
    def __init__(self, board: "Board", now: int, startup: "Startup | None" = None, crash: str = "") -> None:
        startup = startup or Startup(board)
        resumed = startup.resumed_face >= 0
        self.board = board
        self.crash = crash
        self.settings = startup.settings
        self.settings_error = startup.settings_error
        self.rolls = Rolls(board)
        self.face = self.rolls.face_at_start
        self.buttons = Buttons(startup.held)
        self.oscillator = Oscillator(board)
        self.power = Power(board)
        self.panel = Panel(board)
        self.roller = Roller(board, self.panel, self.oscillator, self.rolls, self._landed)
        self.console = Console(self)
        self.host_rolls = HostRolls(self.roller, self.console.port)
        self.modes = Modes()
        self.sleep = Sleep(self.panel, self.power)
        self.warnings = Warnings(self.panel, self.power)
        self.gestures = Gestures(self, 0 if resumed else startup.held)

        self._now = now
        self._polled = not getattr(board, "wakes", False)
        self._unreported: "tuple[Journal, Record] | None" = None

        if resumed:
            self.face = startup.resumed_face
        if self.rolls.flash_error:
            self.warnings.flash_failed()
        self.panel.resting = lamp_of(self.face)
        self._apply_settings()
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

        # First whatever moves the lamps,
        pressed = self.buttons.step(self.board.buttons(), elapsed)
        side = ""
        if pressed and self._presses_roll():
            side = self._begin_pressed_roll(pressed)
        else:
            if pressed:
                self.panel.repeat()  # The board may have answered it, if presses have only just stopped.
            self.panel.step(elapsed)
            if self.roller.phase:
                self.roller.step(self.buttons.down, elapsed)
            else:
                self._step_between_rolls(elapsed)

        # then the answer to the next press, which the board gives by itself,
        self.board.arm(
            BOTH & ~self.buttons.down if self._presses_roll() else 0,
            spin.next_lamp(self.roller.landing or self.panel.lit),
            spin.CHIRP_HZ if self.panel.sound else 0,
        )
        if self.roller.landing:
            self.roller.step(0, 0)  # A lamp lands only once the next press has its answer.

        # and only then the host, whose work may be slow.
        self._report(side)
        # A tap that the board has latched may be over already, with no edge left to tell of it.
        return 0 if self.console.step() or pressed else self._wait_ms()

    def may_nap(self) -> bool:
        """Whether the board may stop its clocks for the wait. A hung nap would lose rolls held in RAM."""
        return (
            self.sleep.may_nap() and self.settings.naps and not (self.roller.phase or self.rolls.spare.last)
        )

    def stay_awake(self) -> None:
        self.sleep.wake()

    def set_mode(self, mode: str, ms: int) -> None:
        self.modes.set(mode, ms, self.buttons.down)

    def change_settings(self, new: "Settings") -> None:
        """Save and apply. If the board or the flash refuses them, the old ones stay."""
        rewired = new.wiring != self.settings.wiring
        self.panel.hold(0)
        try:
            self.board.wire(new)
            settings.save(self.board.storage, new)
            self.settings = new
            self.settings_error = ""
        finally:
            if self.settings is not new:
                self.board.wire(self.settings)
            self._apply_settings()
            self.panel.hold(self.panel.resting)
            if rewired:
                self.buttons.down |= self.board.buttons()
            self.oscillator.forget()

    def toggle_sound(self) -> None:
        sound = not self.settings.sound
        self.settings = self.settings.changed({"sound": "on" if sound else "off"})
        self._apply_settings()
        self.panel.hold(0)
        # Saving over a file that could not be read would throw away the owner's wiring.
        if not self.settings_error:
            try:
                settings.save(self.board.storage, self.settings)
            except OSError as error:
                self.rolls.flash_error = repr(error)
                self.warnings.flash_failed()
        self.panel.play(signals.blink(signals.ALL, spin.CHIRP_HZ, 2 if sound else 1))

    def _apply_settings(self) -> None:
        self.panel.sound = self.settings.sound
        self.power.fit(self.settings.battery)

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

    def _landed(self, journal: "Journal", record: "Record") -> None:
        self._unreported = journal, record  # The rest is done with the reports.

    def _report(self, pressed_side: str) -> None:
        if pressed_side:
            self.console.report_press(pressed_side)
        if self.modes.is_news(self.buttons.down):
            self.console.report("buttons", [("down", self.buttons.down)])
        if self._unreported:
            journal, record = self._unreported
            self._unreported = None
            self.face = record.face
            if record.side == "host":
                self.host_rolls.landed()
            if journal is self.rolls.spare:
                self.warnings.flash_failed()
            self.warnings.let_result_be_read()
            self.sleep.wake()
            self.console.report_roll(journal, record)

    def _wait_ms(self) -> int:
        """Until the first part that needs a step."""
        asleep = self.sleep.asleep
        wait = (NAP_MS if asleep else POLL_MS) if self._polled else _LONGEST_WAIT_MS
        wait = min(self.buttons.wait_ms(wait), self.panel.wait_ms(), self.modes.wait_ms())
        if self.roller.phase:
            return min(wait, self.roller.wait_ms())
        wait = min(wait, self.gestures.wait_ms(), self.sleep.wait_ms(), self.host_rolls.wait_ms())
        return wait if asleep else min(wait, self.warnings.wait_ms())

    # These belong to the parts. Programs still find them here.

    @property
    def asleep(self) -> bool:
        return self.sleep.asleep

    @asleep.setter
    def asleep(self, asleep: bool) -> None:
        self.sleep.asleep = asleep

    @property
    def rolls_owed(self) -> int:
        return self.host_rolls.owed

    @rolls_owed.setter
    def rolls_owed(self, count: int) -> None:
        self.host_rolls.owed = count

    @property
    def animate_owed(self) -> bool:
        return self.host_rolls.animate

    @animate_owed.setter
    def animate_owed(self, animate: bool) -> None:
        self.host_rolls.animate = animate
