"""The Device tab installs through a pipe, as the browser edition does: with no thread and no waiting."""

import io
import zipfile

import pytest

from ejd.cli.terminal.console import Console
from ejd.flash import drive, laptop_provider
from ejd.flash.boards import BOARDS
from ejd.flash.micropython import MicroPython, local_micropython
from ejd.flash.uf2 import Uf2
from ejd.link.pipe import PipeConnector
from tests.support.bench import journal_files
from tests.support.device_screen import SteppedDeviceScreen
from tests.support.fake_micropython import FakePico, PowerCut
from tests.support.pico_files import firmware
from tests.support.stand_ins import MACHINES, boot_drive, files_in_image, micropython_uf2
from tests.support.tools import wait_until

DATA = {f"/ejd_data/{path}": content for path, content in journal_files(40).items()} | {
    "/ejd_data/settings.json": b'{"format": 1, "sound": "off"}\n'
}
OLDER = {"/main.py": firmware()["/main.py"], "/ejd_device/pico.mpy": b"M\x06old"}
THEIRS = {"/main.py": b"import weather\n", "/lib/weather.py": bytes(range(256)) * 9}


class Plugged(SteppedDeviceScreen):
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
    for screen in desks:
        screen.close()
        screen.pico.__exit__()


def test_bare_micropython_becomes_a_device_whose_rolls_and_settings_are_kept(plug, monkeypatch):
    screen = plug(DATA)
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("slept"))
    monkeypatch.setattr("threading.Thread.start", lambda _: pytest.fail("started a thread"))
    screen.begin()
    screen.until(lambda: (screen.state["install"]["percent"] or 0) > 30)
    assert "being installed" in screen.api("install/close", {}, 400)["error"]
    assert "busy" in screen.api("install", {}, 400)["error"]
    assert screen.ended("install")["error"] is None
    assert screen.pico.files() == firmware() | DATA
    screen.until(lambda: screen.state["settings"] and len(list(screen.logbook.rolls())) == 40)
    assert (screen.state["settings"]["sound"], screen.state["outdated"]) == ("off", None)

    screen.begin()
    assert "up to date" in screen.ended("install")["said"][-1][0]
    screen.pipe.closed()
    screen.until(lambda: "install" not in screen.state, most_steps=3)


def test_a_pulled_cable_loses_nothing_and_a_second_try_repairs(plug):
    screen = plug(OLDER | DATA)
    screen.pico.interpreter.cut_power_in = 8
    screen.begin()
    english, japanese = screen.ended("install")["error"]
    assert ("settings are untouched" in english, "中断" in japanese) == (True, True)
    assert screen.pico.files().items() >= (OLDER | DATA).items()
    screen.pipe.opened()
    screen.begin()
    assert screen.ended("install")["error"] is None
    assert screen.pico.files() == firmware() | DATA


def test_another_program_is_saved_before_the_question_and_left_running_on_a_no(plug):
    screen = plug(THEIRS)
    screen.begin()
    question = screen.question("install")
    assert question["words"][0] == "Replace main.py with the ejd firmware?"
    (program,) = screen.api("programs")
    with zipfile.ZipFile(io.BytesIO(screen.api(f"programs/{program['name']}").content)) as archive:
        assert {f"/{name}": archive.read(name) for name in archive.namelist()} == THEIRS
    screen.api("programs/..", status=400)
    screen.answer("install", "leave")
    screen.api("install/answer", {"id": question["id"], "answer": "replace"}, 400)
    assert "left as it is" in screen.ended("install")["error"][0]
    assert (screen.pico.files(), screen.pico.state) == (THEIRS, "other")

    screen.begin()
    screen.answer("install", "replace")
    assert screen.ended("install")["error"] is None
    assert screen.pico.files() == firmware() | {"/lib/weather.py": THEIRS["/lib/weather.py"]}


def test_a_board_that_is_slow_to_answer_after_its_restart_is_waited_for(plug):
    screen = plug({})
    screen.begin()
    screen.until(lambda: screen.state["install"]["said"][1:] and not screen.app.devices.is_lent)
    exchange, screen.pico.exchange = screen.pico.exchange, lambda _: b""
    screen.run(60)
    screen.pico.exchange = exchange
    assert screen.ended("install")["error"] is None


def test_an_old_micropython_is_left_alone_and_the_way_forward_is_offered(plug):
    screen = plug(THEIRS, version="1.20.0")
    screen.begin()
    assert screen.ended("install")["needs_micropython"] == "pico"
    assert (screen.pico.files(), screen.pico.state) == (THEIRS, "other")


def test_a_program_that_will_not_stop_is_sent_to_bootsel(plug):
    screen = plug(THEIRS)
    screen.pico.stoppable = False
    screen.begin()
    assert all("BOOTSEL" in half for half in screen.ended("install")["error"])


def test_only_the_images_that_were_packaged_are_offered(plug, tmp_path):
    screen = plug({})
    (tmp_path / "home/images").mkdir()
    (tmp_path / "home/images/ejd-pico2.uf2").write_bytes(b"image")
    assert [board["name"] for board in screen.api("catalogue")["boards"] if board["has_image"]] == ["pico2"]
    assert screen.api("images/pico2").content == b"image"
    screen.api("images/pico", status=400)
    screen.api("install", {"board": "pico"})
    assert "Drag the file" in screen.ended("install")["error"][0]


@pytest.mark.parametrize(("chip", "keep"), [("RP2040", False), ("RP2040", True), ("RP2350", False)])
def test_the_laptop_writes_to_the_drive_once_it_appears(plug, tmp_path, monkeypatch, chip, keep):
    mounts = []
    base = MicroPython(BOARDS["pico"], "1.28.0", Uf2.parse(micropython_uf2()))
    monkeypatch.setattr(drive, "mount_points", lambda _: mounts)
    monkeypatch.setattr(laptop_provider, "official_micropython", lambda *_: base)
    monkeypatch.setattr("ejd.flash.provider.firmware_files", firmware)
    monkeypatch.setattr("ejd.flash.image.firmware_files", firmware)
    screen = plug(DATA if keep else firmware())
    screen.pipe.closed()
    screen.tick_s = 0
    screen.app.device_screen.provider = laptop_provider.ThreadedProvider()
    screen.api("install", {"board": "pico"} | ({} if keep else {"erase": True}))

    def reaches(*tasks):
        wait_until(lambda: screen.until(lambda: screen.state["install"])["task"][0] in tasks or not running())

    def running():
        return screen.state["install"]["running"]

    reaches("Waiting for the Pico's drive to appear")
    mounts.append(boot_drive(tmp_path / "drive", chip))
    image = mounts[0] / "ejd.uf2"
    wait_until(lambda: screen.until(lambda: screen.state["install"])["error"] or image.exists())
    reaches("Waiting for the device to answer", "Preparing the firmware")
    if chip == "RP2350":
        assert ("this board has an RP2350" in screen.state["install"]["error"][0], image.exists()) == (
            True,
            False,
        )
        return
    screen.pipe.opened()
    wait_until(lambda: not running() or screen.until(lambda: screen.state["install"])["said"])
    assert screen.ended("install")["error"] is None
    if keep:
        assert (image.read_bytes(), screen.pico.files()) == (base.uf2.to_bytes(), firmware() | DATA)
    else:
        assert files_in_image(image.read_bytes()) == firmware()


def test_a_blank_pico_w_gets_the_plain_micropython_and_then_its_own(plug, tmp_path, monkeypatch):
    path, written = boot_drive(tmp_path / "drive"), []
    monkeypatch.setattr(drive, "mount_points", lambda _: [path])
    monkeypatch.setattr(
        laptop_provider,
        "official_micropython",
        lambda board, _: MicroPython(board, "1.28.0", Uf2.parse(micropython_uf2(board.name))),
    )
    monkeypatch.setattr("ejd.flash.provider.firmware_files", firmware)
    screen = plug({})
    screen.pipe.closed()
    screen.app.device_screen.provider = laptop_provider.LaptopProvider()
    screen.api("install", {"board": "pico-w"})
    for _ in range(2):
        screen.until((path / "ejd.uf2").exists)
        written.append(local_micropython(path / "ejd.uf2", None, Console()).board.name)
        (path / "ejd.uf2").unlink()
        screen.pico.interpreter.machine = MACHINES[written[-1]]
        screen.pipe.opened()
    assert screen.ended("install")["error"] is None
    assert (written, screen.pico.files()) == (["pico", "pico-w"], firmware())
