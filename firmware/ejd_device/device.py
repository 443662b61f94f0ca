"""The whole device. It is given a board and the time, and advances by `step`."""

from ejd_device import pins, settings, signals, spin
from ejd_device.buttons import BOTH, LEFT, RIGHT, Buttons
from ejd_device.console import Console
from ejd_device.oscillator import Oscillator
from ejd_device.panel import Panel, lamp_of
from ejd_device.power import Power
from ejd_device.roller import Roller
from ejd_device.rolls import Rolls
from ejd_device.selftest import self_test
from ejd_device.startup import Startup
from ejd_device.ticks import TICKS_MASK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ejd_device.board import Board
    from ejd_device.journal import Journal
    from ejd_device.panel import Frames
    from ejd_device.record import Record
    from ejd_device.settings import Settings

POLL_MS = 4
NAP_MS = 12  # short enough that a 20 ms tap always spans a sample

_BUSY_POLL_MS = 3  # after a step that itself took a while, so that a press still waits under 5 ms
_CHORE_MS = 500
_GESTURE_MS = 10_000
_BLINK_EVERY_MS = 3000
_BLINK_MS = 40
_WARN_EVERY_MS = 60_000
_READING_TIME_MS = 4000  # a fresh result is left alone this long before any warning


class Device:
    def __init__(self, board: "Board", now: int, startup: "Startup | None" = None, crash: str = "") -> None:
        startup = startup or Startup(board)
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
        self.rolls_owed = 0
        self.animate_owed = False
        self.asleep = False

        self._now = now
        self._mode = "normal"
        self._mode_ms = 0
        self._idle_ms = 0
        self._chore_ms = 0
        self._blink_ms = 0
        self._warn_ms = 0
        self._flash_warning_due = bool(self.rolls.flash_error)
        self._gesture = self.buttons.down
        self._gesture_ms = _GESTURE_MS
        self._self_test: "Frames | None" = None
        self._reported_down = self.buttons.down

        # Moved pins may both read low through bad wiring, so with those safe mode waits for a release.
        if self._gesture == BOTH and self.settings.button_pins == pins.BUTTONS:
            board.stop_at_repl()
        self.panel.sound = self.settings.sound
        self.panel.resting = lamp_of(self.face)
        self.panel.play(signals.sweep())
        self.power.measure()
        self.console.report_status(0)
        board.arm(0, 0, 0)

    def step(self, now: int) -> int:
        """Advance to `now`, in milliseconds; return how many the caller may wait before the next step.

        While idle this allocates nothing, and makes few calls: it is what the battery pays for.
        """
        elapsed = (now - self._now) & TICKS_MASK
        self._now = now
        board = self.board
        roller = self.roller
        pressed = self.buttons.step(board.buttons(), elapsed)
        if pressed and not roller.phase and self._presses_roll():
            self._begin_pressed_roll(pressed)
        else:
            if self.panel.frames:
                self.panel.step(elapsed)
            elif pressed:
                self.panel.hold(self.panel.lit)  # The board may have answered a press that is not to roll.
            if roller.phase:
                roller.step(self.buttons.down, elapsed)
            elif self._gesture:
                self._follow_gesture(elapsed)

        self._chore_ms += elapsed
        console = self.console
        if (
            board.readable()
            or (board.writable() if console.port.queued else console.replay or self.rolls_owed)
            or self._mode_ms
            or self._chore_ms >= _CHORE_MS
        ):
            if self._slow_work():
                return 0
        elif not (self.panel.frames or self.asleep):
            return POLL_MS
        return self._doze(elapsed) if self.asleep else _BUSY_POLL_MS

    def stay_awake(self) -> None:
        self._idle_ms = 0
        if self.asleep:
            self.asleep = False
            self.board.arm(0, 0, 0)
            if not self.roller.phase:
                self.panel.hold(self.panel.resting)

    def set_mode(self, mode: str, ms: int) -> None:
        """Change what presses do, for a time, so a host that vanishes cannot leave the device changed."""
        self._mode = mode if ms else "normal"
        self._mode_ms = ms + self._chore_ms if ms else 0
        self._reported_down = self.buttons.down

    def change_settings(self, new: "Settings") -> None:
        """Save and apply. If the board or the flash refuses them, the old ones stay."""
        self.panel.hold(0)
        try:
            self.board.wire(new)
            settings.save(self.board.storage, new)
            self.settings = new
            self.settings_error = ""
        finally:
            if self.settings is not new:
                self.board.wire(self.settings)
            self.panel.sound = self.settings.sound
            self.panel.hold(self.panel.resting)
            self.buttons.down |= self.board.buttons()
            self.oscillator.forget()

    def _presses_roll(self) -> bool:
        testing = self._self_test is not None and self.panel.frames is self._self_test
        return self._mode != "watch" and not testing

    def _begin_pressed_roll(self, pressed: int) -> None:
        button = LEFT if pressed & LEFT else RIGHT
        side = "either" if self.settings.shared_button else "left" if button == LEFT else "right"
        self.roller.begin(side, button, 0 if self._mode == "quick" else self.settings.spin_ms)
        self.board.arm(0, 0, 0)
        self._gesture = 0
        self.stay_awake()
        self.console.report_press(side)

    def _landed(self, journal: "Journal", record: "Record") -> None:
        self.face = record.face
        if record.side == "host":
            self.rolls_owed = max(0, self.rolls_owed - 1)
        if journal is self.rolls.spare:
            self._flash_warning_due = True
        self._warn_ms = max(self._warn_ms, _READING_TIME_MS)
        self.stay_awake()
        self._arm()  # The next press may come while the report is being put together.
        self.console.report_roll(journal, record)

    def _follow_gesture(self, elapsed: int) -> None:
        """Act on a button held at switch-on, once it is let go. A stuck one never is."""
        gesture = self._gesture
        self._gesture_ms -= elapsed
        if self._gesture_ms < 0:
            self._gesture = 0
        elif not self.buttons.down & gesture:
            self._gesture = 0
            if gesture == BOTH:
                self.board.stop_at_repl()
            elif gesture == LEFT:
                shared = self.settings.shared_button
                self._self_test = self_test(self.buttons, shared, self.oscillator, self.power)
                self.panel.play(self._self_test, True)
            else:
                self._toggle_sound()

    def _toggle_sound(self) -> None:
        sound = not self.settings.sound
        self.settings = self.settings.changed({"sound": "on" if sound else "off"})
        self.panel.sound = sound
        self.panel.hold(0)
        # Saving over a file that could not be read would throw away the owner's wiring.
        if not self.settings_error:
            try:
                settings.save(self.board.storage, self.settings)
            except OSError as error:
                self.rolls.flash_error = repr(error)
                self._flash_warning_due = True
        self.panel.play(signals.blink(signals.ALL, spin.CHIRP_HZ, 2 if sound else 1))

    def _slow_work(self) -> bool:
        """Work that a file read or a garbage collection may drag past a poll. True if there was any."""
        self._arm()
        worked = self._next_job()
        self.board.arm(0, 0, 0)
        return worked

    def _arm(self) -> None:
        """Have the board answer a press by itself until the next poll."""
        if not self.roller.phase and self._presses_roll():
            hz = spin.CHIRP_HZ if self.panel.sound else 0
            self.board.arm(BOTH & ~self.buttons.down, spin.next_lamp(self.panel.lit), hz)

    def _next_job(self) -> bool:
        console = self.console
        if self._chore_ms >= _CHORE_MS:
            self._do_chores(self._chore_ms)
            self._chore_ms = 0
        elif self._mode == "watch" and self.buttons.down != self._reported_down:
            self._reported_down = self.buttons.down
            console.report("buttons", [("down", self._reported_down)])
        elif self.rolls_owed and not self.roller.phase and not console.port.queued:
            if self.animate_owed:
                self.roller.begin("host", 0, self.settings.spin_ms)
            else:
                self.roller.roll_for_host_at_once()
        else:
            return console.step()
        return True

    def _do_chores(self, elapsed: int) -> None:
        power = self.power
        power.measure()
        if self._mode_ms:
            self._mode_ms = max(0, self._mode_ms - elapsed)
            if not self._mode_ms:
                self._mode = "normal"
        self._warn_ms = max(0, self._warn_ms - elapsed)
        if self.roller.phase or self.panel.frames:
            return

        sleep_after_ms = self.settings.sleep_minutes * 60_000
        if power.on_usb or not sleep_after_ms:
            self.stay_awake()
        elif not self.asleep:
            self._idle_ms += elapsed
            self.asleep = self._idle_ms >= sleep_after_ms
        if not self.asleep and not self._warn_ms:
            self._warn()

    def _warn(self) -> None:
        if self._flash_warning_due:
            self._flash_warning_due = False
            self.panel.play(signals.blink(signals.FLASH_FAILED, signals.WARNING_HZ, 3))
        elif self.power.low and not self.power.on_usb:
            self.panel.play(signals.blink(signals.LOW_BATTERY, signals.WARNING_HZ, 3))
            self._warn_ms = _WARN_EVERY_MS

    def _doze(self, elapsed: int) -> int:
        if self.board.on_usb():
            self.stay_awake()
            return 0
        self._blink_ms = (self._blink_ms + elapsed) % _BLINK_EVERY_MS
        lamps = self.panel.resting if self._blink_ms < _BLINK_MS else 0
        if lamps != self.panel.lit:
            self.panel.hold(lamps)
        self._arm()
        return NAP_MS
