"""Several programs on one device."""

import json
import signal
import stat
import sys
import time
from contextlib import contextmanager, nullcontext
from types import SimpleNamespace

import pytest

import ejd
from ejd.link.sharing.channel import dial
from ejd.link.sharing.listings import all_listings
from tests.support import command
from tests.support.bench import journal_files
from tests.support.browser import Client, connected
from tests.support.tools import PATIENCE_S, wait_until
from tests.support.unix_pico import UnixPico


@pytest.fixture
def pico(tmp_path):
    files = {f"/ejd_data/{path}": data for path, data in journal_files(3).items()}
    with UnixPico(tmp_path, files) as pico:
        yield pico.switch_on()


@contextmanager
def page_on(pico):
    with command.running("play", "--port", pico.port, "--no-browser", "--listen", "127.0.0.1:0") as play:
        yield play, connected(Client(play.stdout.readline().strip()))


def identity(roll):
    return roll["journal"], roll["number"], roll["face"]


@pytest.mark.micropython
def test_the_page_a_logger_and_a_script_see_the_same_rolls_through_an_unplugging_and_restarts(pico):
    faces, logged, scripted = [], [], []

    def press():
        faces.append(pico.roll())
        logged.append(json.loads(log.stdout.readline()))
        scripted.append(next(device.rolls(timeout=PATIENCE_S)).as_dict())

    with page_on(pico) as (play, page):
        wait_until(lambda: len(page.state("table")["rolls"]) == 3)
        with command.running("log", "--json") as log, ejd.connect() as device:
            command.until_it_says(log, "through `ejd play`")
            press()
            pico.switch_off()
            wait_until(lambda: not device.connected)
            pico.switch_on()
            press()
            play.send_signal(signal.SIGINT)
            play.wait()
            press()
            with page_on(pico):
                press()
            press()  # That page was killed.
            with page_on(pico) as (_, page):
                press()
                shown = page.state("table")["rolls"][::-1]
            assert list(device.rolls(timeout=0)) == []
    assert [roll["face"] for roll in logged] == faces
    assert len(shown) == 3 + len(faces)
    assert list(map(identity, shown)) == list(map(identity, command.exported()))
    assert list(map(identity, shown[3:])) == list(map(identity, logged)) == list(map(identity, scripted))


@pytest.mark.micropython
def test_commands_work_through_the_page_and_leave_its_fight_to_the_players(pico, tmp_path):
    with page_on(pico) as (_, page), page.events("screen") as events:
        page.api("/api/presence?screen=screen", {"shows": ["combat"]})
        assert command.ejd("config", "spin_ms", 0).returncode == 0
        assert command.ejd("config", "spin_ms", "--port", pico.port).stdout == "0\n"
        assert "refused" in command.ejd("config", "lamp_pins", "1,2").stderr
        asked = command.json_lines(command.ejd("roll", "--count", 300, "--json").stdout)
        assert asked == command.exported()[3:]
        assert len(asked) == 300

        with (
            command.running("log", "heike", "yoshitsune", "--arrows", "left", "--json") as log,
            ejd.connect(db=tmp_path / "other.sqlite") as device,
        ):
            command.until_it_says(log, "Connected")
            assert [roll.fetched for roll in device.rolls(timeout=0)] == [True] * 303
            own = device.roll()
            face = pico.roll()
            assert next(device.rolls(timeout=PATIENCE_S)).face == face
            assert identity(json.loads(log.stdout.readline())) == identity(own.as_dict())
            assert json.loads(log.stdout.readline())["arrows"] == "left"
        judged = next(roll for topic, roll in events if topic == "roll" and roll["verdict"])
    assert (judged["side"], judged["face"]) == ("left", face)
    assert (command.exported()[-1]["arrows"], command.exported()[-1]["corrected"]) == (None, False)


@pytest.mark.micropython
@pytest.mark.parametrize("through_page", [False, True])
def test_a_roll_fails_while_the_device_is_away_and_the_next_waits_afresh(pico, monkeypatch, through_page):
    with page_on(pico) if through_page else nullcontext(), ejd.connect(pico.port) as device:
        pico.switch_off()
        wait_until(lambda: not device.connected)
        with monkeypatch.context() as impatient:
            for module in ("ejd.link.session", "ejd.link.sharing.session"):
                impatient.setattr(f"{module}.NO_DEVICE_GRACE_S", 0.1)
            with pytest.raises(ejd.EjdError, match="Plug it in"):
                device.roll()
        an_hour_on = SimpleNamespace(monotonic=lambda: time.monotonic() + 3600)
        monkeypatch.setattr("ejd.link.sharing.session.time", an_hour_on)
        pico.switch_on()
        assert device.roll(animate=False).side == "host"


def test_a_script_gets_the_pages_virtual_device_and_not_another_programs(serve):
    page = connected(serve())
    with ejd.connect() as device:
        command.ejd("roll", "--virtual")
        assert device.roll(animate=False).kind == "virtual"
        for down in (True, False):
            page.api("/api/push", {"side": "right", "down": down})
        assert next(device.rolls(timeout=PATIENCE_S)).side == "right"


def test_only_a_program_that_can_read_the_users_files_may_attach(serve):
    connected(serve())
    [(path, listing)] = wait_until(all_listings).items()
    if sys.platform != "win32":
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert dial(listing.address, "not the secret", print) is None
    channel = dial(listing.address, listing.secret, lambda *_: None)
    assert channel is not None
    channel.close()
