"""`ejd flash` on a board that runs MicroPython."""

import itertools
import struct
from importlib import resources

import pytest

from ejd import __version__
from ejd.cli.terminal.flash_frontend import TerminalFrontend
from ejd.core.errors import EjdError
from ejd.core.steps import run_to_end
from ejd.flash import remote, transfer
from ejd.flash.board_info import read_board_info
from ejd.flash.boards import BOARDS
from ejd.flash.transfer import save_program
from ejd.flash.update import update_firmware
from ejd.link.ports import Port
from tests.support.bench import journal_files
from tests.support.fake_micropython import FakePico, Interpreter, PowerCut
from tests.support.pico_files import firmware
from tests.support.stand_ins import MACHINES, ejd
from tests.support.tools import ROOT

DATA = {f"/ejd_data/{path}": content for path, content in journal_files(1200).items()} | {
    "/ejd_data/settings.json": b'{"format": 1, "sound": "off"}\n'
}
OLDER = {
    "/main.py": firmware()["/main.py"],
    "/ejd_device/pico.mpy": b"M\x06old",
    "/ejd_device/gone.mpy": b"M",
}
THEIRS = {
    "/main.py": b"import weather\n",
    "/boot.py": b"print(1)\n",
    "/lib/weather.py": bytes(range(256)) * 9,
}


class DirectBoard(Interpreter):
    """Stands in for RemoteBoard, with scripts run directly, which is far quicker than through a port."""

    helpers = resources.files("ejd.flash").joinpath("on_board.py").read_text()
    restarts = 0

    def run(self, scripts, on_answer):
        for script in [self.helpers, *scripts]:
            printed, error = super().run(script)
            for line in filter(None, printed.splitlines()):
                on_answer(*remote._decode(line))
            if error:
                raise remote._interrupted(error)
            yield

    def restart(self, await_firmware):
        self.restarts += 1
        yield


@pytest.fixture
def board_with(tmp_path):
    folders = (tmp_path / f"board{number}" for number in itertools.count())
    return lambda files, **options: DirectBoard(next(folders), files, **options)


def update(board, expected=None, yes=False):
    run_to_end(update_firmware(board, firmware(), expected, TerminalFrontend(yes), None))


def conflicting_files(board):
    return run_to_end(read_board_info(board)).conflicting_files()


def saved_programs(home):
    return [
        {f"/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in folder.rglob("*.*")}
        for folder in (home / "saved-programs").glob("*")
    ]


def test_bare_micropython_becomes_a_device_and_a_second_flash_copies_nothing(tmp_path):
    with FakePico(tmp_path / "pico", DATA) as pico:
        first = ejd("flash", "--port", pico.url)
        assert first.stdout == f"Device e6613852831a2b2c on {pico.url} runs firmware {__version__}.\n", (
            first.stderr
        )
        assert "each verified by SHA-256" in first.stderr
        written = {address: value for address, value in pico.interpreter.registers.items() if value}
        assert written == {0x4005B000: 1 << 30}  # the watchdog is stopped

        second = ejd("flash", "--port", pico.url)
        assert (second.exit_code, "up to date" in second.stderr) == (0, True)
        assert (pico.files(), pico.state) == (firmware() | DATA, "firmware")


def test_another_program_is_saved_and_replaced_only_after_a_yes(tmp_path, ejd_home):
    with FakePico(tmp_path / "pico", THEIRS) as pico:
        refused = ejd("flash", "--port", pico.url)
        assert refused.exit_code == 1
        assert "Replace boot.py, main.py with the ejd firmware?" in refused.stderr
        assert "give --yes" in refused.stderr
        assert (pico.files(), pico.state) == (THEIRS, "other")

        assert ejd("flash", "--port", pico.url, typed="y\n").exit_code == 0
        assert pico.files() == firmware() | {"/lib/weather.py": THEIRS["/lib/weather.py"]}
    assert saved_programs(ejd_home) == [THEIRS]


def test_a_pulled_cable_is_explained_and_running_again_repairs(tmp_path):
    with FakePico(tmp_path / "pico", OLDER | DATA) as pico:
        pico.interpreter.cut_power_in = 8
        cut = ejd("flash", "--port", pico.url)
        assert cut.exit_code == 1
        assert "journal and settings are untouched" in cut.stderr
        assert pico.files().items() >= (OLDER | DATA).items()

        assert ejd("flash", "--port", pico.url).exit_code == 0
        assert pico.files() == firmware() | DATA


def test_a_power_cut_at_any_change_loses_nothing_and_never_mixes_versions(board_with):
    def package(files):
        return {path: content for path, content in files.items() if path.startswith("/ejd_device/")}

    for changes in itertools.count():
        board = board_with(OLDER | DATA)
        board.cut_power_in = changes
        try:
            update(board)
            break
        except PowerCut:
            assert board.files().items() >= DATA.items()
            assert package(board.files()) in (package(OLDER), {}, package(firmware()))
        update(board)
        assert board.files() == firmware() | DATA
    assert changes > len(firmware())


def test_a_copy_of_the_sources_is_replaced_without_a_question_so_that_it_hides_no_mpy(board_with, ejd_home):
    copied = {path: content.replace(b"\n", b"\r\n") for path, content in firmware(compiled=False).items()}
    board = board_with(copied | {"/ejd_device/board.pyi": b"...", "/notes.txt": b"mine"})
    update(board)
    assert board.files() == firmware() | {"/notes.txt": b"mine"}
    assert saved_programs(ejd_home) == []


def test_the_first_releases_main_is_known_as_ours(board_with):
    board = board_with(firmware() | {"/main.py": (ROOT / "tests/fixtures/release-0.1/main.py").read_bytes()})
    assert conflicting_files(board) == []


@pytest.mark.parametrize(
    "theirs",
    [
        {"/main.py": firmware()["/main.py"] + b"blink()\n"},
        {"/main.py": b"\n" * 3000 + b"blink()\n"},
        {"/boot.py": b"import wifi\n"},
        {"/select.py": b"def choose(): pass\n"},
        {"/ejd_device/pins.py": b"LAMPS = (0, 1, 2, 3, 4, 9)\n"},
    ],
    ids=["main.py added to", "long main.py", "boot.py", "a module's name", "edited firmware"],
)
def test_whatever_the_owner_wrote_is_saved_before_it_is_replaced(board_with, ejd_home, theirs):
    board = board_with(firmware() | DATA | theirs)
    assert conflicting_files(board) == list(theirs)
    update(board, yes=True)
    assert board.files() == firmware() | DATA
    assert saved_programs(ejd_home) == [theirs]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"free_blocks": 20}, "storage is full"),
        ({"bytecode": 5, "version": "1.18"}, "1.18, cannot run the firmware"),
        ({"machine": "Generic ESP32 module with ESP32"}, "This board is a Generic ESP32"),
        ({"machine": MACHINES["pico2-w"]}, "for the Pico 2 W, not the Pico"),
    ],
)
def test_an_unfit_board_is_left_as_it_was_and_running(board_with, options, cause):
    board = board_with(OLDER | DATA, **options)
    with pytest.raises(EjdError, match=cause):
        update(board, BOARDS["pico"])
    assert (board.files(), board.restarts) == (OLDER | DATA, 1)


def test_files_that_the_wrong_boards_micropython_cannot_see_are_not_overwritten(board_with):
    def once_a_pico_w(files):
        board = board_with(files)
        magic_at = BOARDS["pico-w"].filesystem_start + 8
        board.registers[magic_at], board.registers[magic_at + 4] = struct.unpack("<2I", b"littlefs")
        return board

    just_formatted = once_a_pico_w({})
    with pytest.raises(EjdError, match="ejd flash --board pico-w"):
        update(just_formatted, yes=True)
    assert just_formatted.files() == {}

    in_use = once_a_pico_w(DATA)
    update(in_use)
    assert in_use.files() == firmware() | DATA


def test_a_file_that_arrives_damaged_replaces_nothing(board_with):
    board = board_with(OLDER | DATA)
    board.spoil = lambda data: data.replace(b"run", b"rum")
    with pytest.raises(EjdError, match="arrived damaged, so nothing was replaced"):
        update(board)
    assert board.files() == OLDER | DATA


def test_a_program_that_cannot_be_saved_is_not_replaced(board_with, ejd_home, monkeypatch):
    board = board_with(THEIRS)
    ejd_home.write_text("a file where the folder should be")
    with pytest.raises(EjdError, match="cannot be saved"):
        update(board, yes=True)

    monkeypatch.setattr(transfer, "sha256", lambda _: "damaged on the way")
    with pytest.raises(EjdError, match=r"boot\.py arrived damaged"):
        update(board, yes=True)
    assert board.files() == THEIRS


def test_saved_names_are_distinct_and_legal_on_every_system():
    names = ["/A.py", "/a.py", "/12:30.log", "/aux.py", "/..\\up.py", "/../up.py", "/día.txt"]
    folder = save_program({name: name.encode() for name in names})
    saved = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    assert saved == {"A.py", "a.py~", "12%3A30.log", "%61ux.py", "..%5Cup.py", ".%2E/up.py", "día.txt"}


def test_an_older_micropython_gets_a_warning(board_with, capsys):
    board = board_with({}, version="1.24.1")
    update(board)
    assert "made for MicroPython 1.28.0" in capsys.readouterr().err
    assert board.files() == firmware()


def test_a_board_that_falls_silent_does_not_hang_the_command(tmp_path, monkeypatch):
    monkeypatch.setattr(remote, "SILENCE_LIMIT_S", 0.3)
    with FakePico(tmp_path / "pico", THEIRS) as pico:
        pico.stoppable = False
        assert "it stopped answering" in ejd("flash", "--port", pico.url, "--yes").stderr


def test_a_program_that_will_not_stop_is_sent_to_bootsel():
    error = remote._failure("COM3", "mpremote.transport.TransportError: could not enter raw repl")
    assert isinstance(error, remote.NoPromptError)
    assert "BOOTSEL" in str(error)


def test_a_device_that_another_command_owns_is_not_touched(tmp_path):
    with FakePico(tmp_path / "pico", firmware()) as pico, Port(pico.url, None).lock():
        assert "is in use by `ejd" in ejd("flash", "--port", pico.url).stderr
        assert pico.state == "firmware"
