"""The Device tab installs through a pipe, as the browser edition does: with no thread and no waiting."""

import io
import zipfile

import pytest

from ejd.flash import drive, laptop_provider
from ejd.flash.boards import BOARDS
from ejd.flash.micropython import MicroPython
from ejd.flash.uf2 import Uf2
from ejd.link.pipe import PipeConnector
from tests.support.bench import journal_files
from tests.support.fake_micropython import FakePico, PowerCut
from tests.support.pico_files import firmware
from tests.support.stand_ins import boot_drive, files_in_image, micropython_uf2
from tests.support.tools import wait_until
from tests.support.workbench import Desk

DATA = {f"/ejd_data/{path}": content for path, content in journal_files(40).items()} | {
    "/ejd_data/settings.json": b'{"format": 1, "sound": "off"}\n'
}
OLDER = {"/main.py": firmware()["/main.py"], "/ejd_device/pico.mpy": b"M\x06old"}
THEIRS = {"/main.py": b"import weather\n", "/lib/weather.py": bytes(range(256)) * 9}


class Plugged(Desk):
    def __init__(self, tmp_path, files, **options):
        self.pico = FakePico(tmp_path / "pico", files, **options)
        self.pipe = PipeConnector()
        self.now, self.tick_s = 0.0, 0.02
        super().__init__(tmp_path / "home", self.pipe, lambda: self.now, self._carry)
        self.pipe.opened()

    def _carry(self):
        self.now += self.tick_s
        try:
            self.pipe.received(self.pico.exchange(self.pipe.take()))
        except PowerCut:
            self.pipe.closed()
            self.pico.power_cycle()

    def begin(self):
        self.until(lambda: self.state["installable"])
        self.api("install", {})


@pytest.fixture
def plug(tmp_path):
    desks = []

    def plug_in(files, **options):
        desks.append(Plugged(tmp_path, files, **options))
        return desks[-1]

    yield plug_in
    for desk in desks:
        desk.close()
        desk.pico.__exit__()


def test_bare_micropython_becomes_a_device_whose_rolls_and_settings_are_kept(plug, monkeypatch):
    desk = plug(DATA)
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("slept"))
    monkeypatch.setattr("threading.Thread.start", lambda _: pytest.fail("started a thread"))
    desk.begin()
    desk.until(lambda: (desk.state["install"]["percent"] or 0) > 30)
    assert "being written" in desk.api("install/close", {}, 400)["error"]
    assert "busy" in desk.api("install", {}, 400)["error"]
    assert desk.ended("install")["error"] is None
    assert desk.pico.files() == firmware() | DATA
    desk.until(lambda: desk.state["settings"] and len(list(desk.logbook.rolls())) == 40)
    assert (desk.state["settings"]["sound"], desk.state["outdated"]) == ("off", None)

    desk.begin()
    assert "up to date" in desk.ended("install")["said"][-1][0]
    desk.pipe.closed()
    desk.until(lambda: "install" not in desk.state, most_steps=3)


def test_a_pulled_cable_loses_nothing_and_a_second_try_repairs(plug):
    desk = plug(OLDER | DATA)
    desk.pico.interpreter.cut_power_in = 8
    desk.begin()
    english, japanese = desk.ended("install")["error"]
    assert ("settings are untouched" in english, "中断" in japanese) == (True, True)
    assert desk.pico.files().items() >= (OLDER | DATA).items()
    desk.pipe.opened()
    desk.begin()
    assert desk.ended("install")["error"] is None
    assert desk.pico.files() == firmware() | DATA


def test_another_program_is_saved_before_the_question_and_left_running_on_a_no(plug):
    desk = plug(THEIRS)
    desk.begin()
    question = desk.question("install")
    assert question["words"][0] == "Replace main.py with the ejd firmware?"
    (program,) = desk.api("programs")
    with zipfile.ZipFile(io.BytesIO(desk.api(f"programs/{program['name']}").content)) as archive:
        assert {f"/{name}": archive.read(name) for name in archive.namelist()} == THEIRS
    desk.api("programs/..", status=400)
    desk.answer("install", "leave")
    desk.api("install/answer", {"id": question["id"], "answer": "replace"}, 400)
    assert "left as it is" in desk.ended("install")["error"][0]
    assert (desk.pico.files(), desk.pico.state) == (THEIRS, "other")

    desk.begin()
    desk.answer("install", "replace")
    assert desk.ended("install")["error"] is None
    assert desk.pico.files() == firmware() | {"/lib/weather.py": THEIRS["/lib/weather.py"]}


def test_a_board_that_is_slow_to_answer_after_its_restart_is_waited_for(plug):
    desk = plug({})
    desk.begin()
    desk.until(lambda: desk.state["install"]["said"][1:] and not desk.app.devices.is_lent)
    exchange, desk.pico.exchange = desk.pico.exchange, lambda _: b""
    desk.run(60)
    desk.pico.exchange = exchange
    assert desk.ended("install")["error"] is None


def test_an_old_micropython_is_left_alone_and_the_way_forward_is_offered(plug):
    desk = plug(THEIRS, version="1.20.0")
    desk.begin()
    assert desk.ended("install")["needs_micropython"] == "pico"
    assert (desk.pico.files(), desk.pico.state) == (THEIRS, "other")


def test_a_program_that_will_not_stop_is_sent_to_bootsel(plug):
    desk = plug(THEIRS)
    desk.pico.stoppable = False
    desk.begin()
    assert all("BOOTSEL" in half for half in desk.ended("install")["error"])


def test_only_the_images_that_were_packaged_are_offered(plug, tmp_path):
    desk = plug({})
    (tmp_path / "home/images").mkdir()
    (tmp_path / "home/images/ejd-pico2.uf2").write_bytes(b"image")
    assert [board["name"] for board in desk.api("catalogue")["boards"] if board["has_image"]] == ["pico2"]
    assert desk.api("images/pico2").content == b"image"
    desk.api("images/pico", status=400)
    desk.api("install", {"board": "pico"})
    assert "Drag the file" in desk.ended("install")["error"][0]


@pytest.mark.parametrize(("chip", "keep"), [("RP2040", False), ("RP2040", True), ("RP2350", False)])
def test_the_laptop_writes_to_the_drive_once_it_appears(plug, tmp_path, monkeypatch, chip, keep):
    mounts = []
    base = MicroPython(BOARDS["pico"], "1.28.0", Uf2.parse(micropython_uf2()))
    monkeypatch.setattr(drive, "mount_points", lambda _: mounts)
    monkeypatch.setattr(laptop_provider, "official_micropython", lambda *_: base)
    monkeypatch.setattr("ejd.flash.provider.firmware_files", firmware)
    monkeypatch.setattr("ejd.flash.image.firmware_files", firmware)
    desk = plug(DATA if keep else firmware())
    desk.pipe.closed()
    desk.tick_s = 0
    desk.app.device_screen.provider = laptop_provider.ThreadedProvider()
    desk.api("install", {"board": "pico"} | ({} if keep else {"erase": True}))

    def reaches(*tasks):
        wait_until(lambda: desk.until(lambda: desk.state["install"])["task"][0] in tasks or not running())

    def running():
        return desk.state["install"]["running"]

    reaches("Waiting for the Pico's drive")
    mounts.append(boot_drive(tmp_path / "drive", chip))
    image = mounts[0] / "ejd.uf2"
    wait_until(lambda: desk.until(lambda: desk.state["install"])["error"] or image.exists())
    reaches("Waiting for the device to answer", "Preparing the firmware")
    if chip == "RP2350":
        assert ("this board has an RP2350" in desk.state["install"]["error"][0], image.exists()) == (
            True,
            False,
        )
        return
    desk.pipe.opened()
    wait_until(lambda: not running() or desk.until(lambda: desk.state["install"])["said"])
    assert desk.ended("install")["error"] is None
    if keep:
        assert (image.read_bytes(), desk.pico.files()) == (base.uf2.to_bytes(), firmware() | DATA)
    else:
        assert files_in_image(image.read_bytes()) == firmware()
