"""The walk through the parts, with a simulated builder who looks at a board that may be miswired."""

import threading

import click
import pytest

from ejd.cli.terminal import doctor_walk
from ejd.cli.terminal.doctor_report import PrintedReport
from ejd.doctor.report import pin_name
from ejd_device.buttons import BOTH, LEFT, RIGHT
from ejd_device.pins import STEADY
from tests.support.bench import Bench, Cable


class Builder:
    def __init__(self, monkeypatch, capsys):
        self.bench = Bench(oscillator="healthy")
        self.board = self.bench.board
        self.cable = Cable(self.bench)
        self.leds = lambda lamps: lamps  # which LEDs these pins light
        self.switches = {"left": LEFT, "right": RIGHT, "shared": RIGHT}  # which pins each button grounds
        self.piezo_wired = self.battery_fitted = self.battery_powers = self.usb_sensed = True
        self.buzzer = "passive"  # the kind that is fitted
        self._capsys = capsys
        self._let_go_at = None
        self.cable.to_host_filter = self._passing_time
        monkeypatch.setattr(click, "prompt", self._answer)
        echo = click.echo
        monkeypatch.setattr(click, "echo", lambda text="", err=False: self._obey(text) if err else echo(text))

    def walk(self, attended=True):
        self.findings = PrintedReport()
        with self.cable.session(None) as session:
            doctor_walk.PartsWalk(session, self.findings, attended, self.cable.clock).run()
        return self._capsys.readouterr().out

    def faults(self):
        return [line[7:] for line in self.walk().splitlines() if line.startswith("FAULT")]

    def _answer(self, question, value_proc, **_):
        if "should be lit" in question:
            lit = self.leds(self.board.lamps)
            return value_proc(" ".join(str(n + 1) for n in range(6) if lit >> n & 1) or "none")
        if "beep" in question:
            yes = self.piezo_wired and (
                self.board.hz == STEADY if self.buzzer == "active" else self.board.hz > 100
            )
        else:
            yes = self.battery_fitted if "fitted" in question else self.battery_powers and self.board.lamps
        return value_proc("Y" if yes else "no")

    def _obey(self, text):
        if text.startswith("Press the"):
            self._held = self.switches[text.split()[2]]
            self.board.contacts |= self._held
            self._let_go_at = self.board.ms + 200
        elif "Unplug USB" in text and self.battery_powers:
            self.board.usb = not self.usb_sensed
            self.bench.run(3000)
            self.board.usb = True
            self.bench.run(1000)

    def _passing_time(self, data):
        if self._let_go_at and self.board.ms > self._let_go_at:
            self.board.contacts &= ~self._held
            self._let_go_at = None
        return data


@pytest.fixture
def builder(monkeypatch, capsys):
    return Builder(monkeypatch, capsys)


def test_physical_pins_are_those_of_the_picos_datasheet():
    gpios = [*range(23), 26, 27, 28]
    edge = [1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 24, 25, 26, 27, 29, 31, 32, 34]
    assert [pin_name(gpio) for gpio in gpios] == [
        f"GP{g} (pin {p})" for g, p in zip(gpios, edge, strict=True)
    ]


def test_a_good_build_passes_every_part_and_is_left_ready_to_roll(builder):
    lines = builder.walk().splitlines()
    assert [line.split()[0] for line in lines] == ["ok"] * 11
    assert "Oscillator, GP7 (pin 10) and GP8 (pin 11): 69.0 kHz" in lines[-2]
    assert "9.0 V" in lines[-1]
    assert builder.bench.journal() == []
    assert builder.bench.roll() == builder.bench.journal()[0].face


def test_optional_parts_that_are_left_out_are_no_fault(builder):
    builder.board.oscillator, builder.battery_fitted = "absent", False
    assert builder.faults() == []
    builder.bench.command("set", piezo_pins="none", oscillator_pins="none", power_pins="none")
    assert builder.walk().count("because the setting") == 3


def test_a_device_that_may_hold_rolls_only_in_ram_is_not_unplugged(builder):
    builder.bench.device.rolls.flash_error = "OSError(28)"
    assert "unplugging could lose rolls" in builder.walk().splitlines()[-1]


def test_without_a_builder_only_what_needs_none_is_checked(builder):
    labels = [line.split()[0] for line in builder.walk(attended=False).splitlines()]
    assert labels == ["skip", "skip", "skip", "ok", "skip"]


def test_a_dead_lamp_is_named_by_the_pin_that_the_settings_give_it(builder):
    builder.leds = lambda lamps: lamps & ~0b100
    assert builder.faults() == ["Lamp 3, GP18 (pin 24), stays dark."]
    builder.bench.command("set", lamp_pins="16,17,2,19,20,21")
    assert builder.faults() == ["Lamp 3, GP2 (pin 4), stays dark."]


@pytest.mark.parametrize(
    ("leds", "faults", "words"),
    [
        (lambda lamps: {1: 2, 2: 1}.get(lamps, lamps), 2, "GP16 (pin 21): that pin lights lamp 2 instead"),
        (lambda lamps: 0b110000 if lamps & 0b110000 else lamps, 2, "joins GP21 (pin 27) to GP20 (pin 26)"),
        (lambda lamps: lamps ^ 0b111111, 6, "ejd config lamps_active_low on"),
    ],
    ids=["swapped", "bridged", "inverted"],
)
def test_miswired_lamps(builder, leds, faults, words):
    builder.leds = leds
    assert words in builder.walk()
    assert builder.findings.faults == faults


@pytest.mark.parametrize(
    ("switches", "first_fault", "faults"),
    [
        ({"right": 0}, "The right button, GP6 (pin 9): no press was seen.", 1),
        ({"left": RIGHT, "right": LEFT}, "The left button, GP5 (pin 7), is wired to GP6 (pin 9) instead.", 2),
        ({"left": BOTH, "right": BOTH}, "The left button, GP5 (pin 7), pulls GP6 (pin 9) down too.", 2),
    ],
)
def test_miswired_buttons(builder, switches, first_fault, faults):
    builder.switches |= switches
    found = builder.faults()
    assert (found[0], len(found)) == (first_fault, faults)


def test_a_stuck_button_does_not_hide_the_other(builder):
    builder.bench.switch_on(held=LEFT)
    report = builder.walk()
    assert "FAULT  The left button, GP5 (pin 7), stays down." in report
    assert "ok     The right button" in report


def test_a_shared_button_may_be_on_either_pin(builder):
    builder.bench.command("set", shared_button="on")
    assert "ok     The shared button" in builder.walk()
    assert builder.findings.faults == 0


@pytest.mark.parametrize(("fitted", "setting"), [("active", "passive"), ("passive", "active")])
def test_the_kind_of_buzzer_is_told_apart_and_its_setting_mends_it(builder, fitted, setting):
    builder.buzzer = fitted
    builder.bench.command("set", buzzer=setting)
    assert f"ejd config buzzer {fitted}" in builder.walk()
    assert builder.findings.faults == 1
    builder.bench.command("set", buzzer=fitted)
    assert builder.faults() == []


def test_a_firmware_without_the_buzzer_setting_is_not_asked_for_a_steady_level(builder):
    del builder.bench.device.settings.values["buzzer"]
    builder.buzzer = "active"
    assert builder.faults() == ["Piezo, GP12 (pin 16) and GP13 (pin 17), is silent."]


def test_a_pin_that_a_pico_lacks_has_no_pin_number(builder):
    builder.leds = lambda lamps: lamps & ~1
    builder.bench.command("set", lamp_pins="29,17,18,19,20,21")
    assert builder.faults() == ["Lamp 1, GP29, stays dark."]


def test_a_silent_piezo_and_a_muted_one(builder):
    builder.bench.command("set", sound="off")
    assert "works, but rolls are muted" in builder.walk()
    builder.piezo_wired = False
    assert builder.faults() == ["Piezo, GP12 (pin 16) and GP13 (pin 17), is silent."]


@pytest.mark.parametrize(
    ("mode", "hz", "words"),
    [
        ("stuck", 0, "does not run: GP7 (pin 10) stays low"),
        ("free", 69_000, "pin 4 must go to GP8 (pin 11)"),
        ("healthy", 7000, "runs at 7.0 kHz on GP7 (pin 10), outside"),
    ],
)
def test_a_faulty_oscillator(builder, mode, hz, words):
    builder.board.oscillator, builder.board.oscillator_hz = mode, hz
    assert words in builder.walk()
    assert builder.findings.faults == 1


@pytest.mark.parametrize(
    ("board", "wiring", "words"),
    [
        ({"volts": 6.2}, {}, "GP26 (pin 31), was low when last in use: 6.2 V"),
        ({"volts": 0.65}, {}, "GP26 (pin 31) needs 100 k"),
        ({"usb": False}, {}, "GP22 (pin 29) reads low"),
        ({}, {"usb_sensed": False}, "GP22 (pin 29) stayed high without USB"),
        ({}, {"battery_powers": False}, "VSYS (pin 39)"),
    ],
)
def test_battery_faults(builder, board, wiring, words):
    vars(builder.board).update(board)
    vars(builder).update(wiring)
    assert words in builder.walk()
    assert builder.findings.faults == 1


def test_a_lamp_is_kept_lit_while_the_builder_takes_their_time(builder, monkeypatch):
    monkeypatch.setattr(doctor_walk, "RENEW_EVERY_S", 0.001)
    renewed = threading.Event()
    with builder.cable.session(None) as session:
        walk = doctor_walk.PartsWalk(session, PrintedReport(), True)
        with walk._holding(0b100):
            builder.cable.to_device_filter = lambda data: (b"lamps=4" in data and renewed.set()) or data
            assert renewed.wait(120)


def test_presses_are_kept_from_rolling_while_the_builder_thinks_about_the_beep(builder, monkeypatch):
    renewed, answer = threading.Event(), builder._answer

    def think(question, **options):
        reply = answer(question, **options)
        if "beep" in question:
            builder.cable.to_device_filter = lambda data: (b"name=watch" in data and renewed.set()) or data
            assert renewed.wait(20)
        if "lamp 6" in question:
            monkeypatch.setattr(doctor_walk, "RENEW_EVERY_S", 0.05)
        return reply

    monkeypatch.setattr(click, "prompt", think)
    builder.battery_fitted = False
    builder.walk()
    assert renewed.is_set()


@pytest.mark.parametrize(("answer", "lit"), [("３", {3}), (" 1, 2", {1, 2}), ("NONE", set()), ("0", set())])
def test_answers_about_lamps(answer, lit):
    assert doctor_walk._lamps_in(answer) == lit


@pytest.mark.parametrize("answer", ["7", "yes please", "1-3"])
def test_an_unclear_answer_is_asked_again(answer):
    with pytest.raises(click.BadParameter):
        doctor_walk._lamps_in(answer)
