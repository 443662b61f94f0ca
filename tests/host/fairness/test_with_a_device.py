import signal

import pytest
from click.testing import CliRunner

from ejd.cli import cli
from ejd.cli.terminal.trial import guide
from ejd.fairness import attached
from ejd.fairness.trial import Trial
from ejd.link.ports import Port
from ejd.logbook import Logbook
from ejd_device.buttons import LEFT, RIGHT
from tests.support.bench import Bench, Cable
from tests.support.command import ejd, exported, json_lines, running, until_it_says
from tests.support.tools import wait_until
from tests.support.unix_pico import UnixPico


@pytest.fixture
def bench(monkeypatch):
    """A Pico, attached by USB, that has made three rolls on its own."""
    bench = Bench()
    bench.faces = [bench.roll() for _ in range(3)]
    monkeypatch.setattr("ejd.link.ports.attached_picos", lambda: [Port("bench", None)])
    bench.cable = Cable(bench)
    monkeypatch.setattr(attached, "SerialConnector", lambda port: bench.cable)
    return bench


def test_an_attached_device_is_fetched_from_first(bench):
    assert json_lines(CliRunner().invoke(cli, ["fairness", "--json", "--no-fetch"]).stdout)[0]["rolls"] == 0
    result = CliRunner().invoke(cli, ["fairness", "--json"])
    assert json_lines(result.stdout)[0]["counts"] == [bench.faces.count(face) for face in range(1, 7)]
    assert "Fetched 3 earlier rolls" in result.stderr


def test_a_device_that_cannot_be_reached_only_earns_a_note(bench):
    bench.cable.plugged = False
    result = CliRunner().invoke(cli, ["fairness"])
    assert result.exit_code == 0
    assert "the logbook alone: unplugged" in result.stderr


@pytest.mark.parametrize("shared", [False, True])
def test_the_trial_asks_for_each_button_and_puts_the_animation_back(bench, capsys, shared):
    trial, faces = Trial(4), []
    bench.command("set", shared_button="on" if shared else "off")

    def player(data):
        if bench.device.modes.name == "quick" and trial.next_side and len(faces) == sum(trial.done.values()):
            began = bench.board.ms
            faces.append(bench.roll(LEFT if trial.next_side == "left" else RIGHT))
            assert bench.board.ms - began < 150
        return data

    bench.cable.to_host_filter = player
    with Logbook() as logbook, bench.cable.session(logbook) as session:
        guide(trial, session, None)
        assert [roll.face for roll in logbook.rolls()] == bench.faces + faces
    [rolled] = trial.rolled()
    assert list(rolled.faces) == faces
    assert [sum(counts) for counts in rolled.by_side.values()] == ([0, 0] if shared else [4, 4])
    assert ("Press the shared button" if shared else "Press the RIGHT button") in capsys.readouterr().err
    assert bench.device.modes.name == "normal"


def test_a_virtual_trial_stopped_early_reports_what_it_has():
    result = ejd("fairness", "--trial", "--virtual", "--presses", 3, "--json", keys="aaalq")
    [report] = json_lines(result.stdout)
    assert (report["source"], sum(report["buttons"]["left"]), sum(report["buttons"]["right"])) == (
        "virtual",
        3,
        1,
    )
    assert len(exported()) == 4


@pytest.mark.micropython
def test_ctrl_c_ends_a_trial_on_a_pico_with_its_result(tmp_path):
    with UnixPico(tmp_path) as pico, running("fairness", "--trial", "--port", pico.switch_on().port) as trial:
        until_it_says(trial, "Press the LEFT button")
        pico.roll(5)
        pico.roll(6)
        wait_until(lambda: len(exported()) == 2)
        trial.send_signal(signal.SIGINT)
        assert trial.stdout.readline() == "Button presses on device e6613852831a2b2c: 2 rolls\n"
        assert trial.wait() == 0
