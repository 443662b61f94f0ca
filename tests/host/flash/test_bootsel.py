"""`ejd flash` on a board in BOOTSEL mode. The drive is a folder, and each system's mounts are mocked."""

import errno
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from ejd.cli.terminal import flash_frontend
from ejd.cli.terminal.console import Console
from ejd.core.errors import EjdError
from ejd.flash import drive, laptop_provider
from ejd.flash.boards import BOARDS
from ejd.flash.micropython import local_micropython
from ejd.flash.uf2 import Uf2
from ejd.link.ports import Port
from tests.support.fake_micropython import FakePico
from tests.support.pico_files import firmware
from tests.support.stand_ins import (
    MACHINES,
    boot_drive,
    ejd,
    files_in_image,
    macos_mount,
    micropython_file,
    micropython_uf2,
)


@pytest.fixture(autouse=True)
def computer(tmp_path, monkeypatch):
    computer = SimpleNamespace(mounts=[], picos=list)
    monkeypatch.setattr(drive, "find_drives", lambda: [drive.drive_at(path) for path in computer.mounts])
    monkeypatch.setattr(drive, "DISK_LABELS", tmp_path / "by-label")
    monkeypatch.setattr(flash_frontend, "attached_picos", lambda: computer.picos())
    monkeypatch.setattr(flash_frontend, "PORT_TIMEOUT_S", 0)

    def official(board, _):
        return local_micropython(micropython_file(tmp_path, board.name), board, Console())

    monkeypatch.setattr(laptop_provider, "official_micropython", official)
    return computer


def test_one_command_asks_only_what_the_drive_cannot_tell_and_finds_the_new_port(tmp_path, computer):
    path = boot_drive(tmp_path / "RP2350", "RP2350")
    computer.mounts = [path]
    with FakePico(tmp_path / "pico", firmware()) as pico:
        bystander = Port(str(tmp_path / "another-pico"), "aa")
        computer.picos = lambda: [bystander] + [Port(pico.url, None)] * (path / "ejd.uf2").exists()
        result = ejd("flash", "--erase", typed="pico2-w\ny\n")
    assert "(pico2, pico2-w)" in result.stderr
    assert "replaces every file on the Pico, its journal and settings too" in result.stderr
    assert f"on {pico.url} runs firmware" in result.stdout
    assert files_in_image((path / "ejd.uf2").read_bytes(), "pico2-w") == firmware()


@pytest.mark.parametrize("flags", [[], ["--keep-files"]], ids=["by default", "--keep-files"])
def test_files_are_kept_by_writing_only_micropython_and_then_installing_through_the_port(tmp_path, flags):
    path = boot_drive(tmp_path / "RPI-RP2")
    with FakePico(tmp_path / "pico", {"/ejd_data/settings.json": b'{"format": 1}'}) as pico:
        result = ejd("flash", "--drive", path, "--port", pico.url, "--board", "pico", *flags, "--yes")
        assert result.exit_code == 0, result.stderr
        assert pico.files() == firmware() | {"/ejd_data/settings.json": b'{"format": 1}'}
    assert max(Uf2.parse((path / "ejd.uf2").read_bytes()).pages) < BOARDS["pico"].filesystem_start


@pytest.mark.parametrize("flags", [[], ["--erase"]], ids=["keeping files", "erasing"])
def test_source_replaces_the_compiled_firmware(tmp_path, flags):
    path = boot_drive(tmp_path / "RPI-RP2")
    with FakePico(tmp_path / "pico", firmware()) as pico:
        result = ejd(
            "flash", "--source", "--drive", path, "--port", pico.url, "--board", "pico", *flags, "-y"
        )
        assert result.exit_code == 0, result.stderr
        assert pico.files() == firmware(compiled=False)


def flash_as_a_w(tmp_path, name, files, has_w_filesystem):
    """Returns the boards whose MicroPython was written, in order, and the files that the Pico ends with."""
    path, written = boot_drive(tmp_path / "drive", BOARDS[name].chip), []

    def take_image():
        written.append(local_micropython(path / "ejd.uf2", None, Console()).board.name)
        (path / "ejd.uf2").unlink()
        pico.interpreter.machine = MACHINES[name]

    with FakePico(tmp_path / "pico", files, machine=MACHINES[name.removesuffix("-w")]) as pico:
        pico.on_bootloader = take_image
        if has_w_filesystem:
            magic_at = BOARDS[name].filesystem_start + 8
            pico.interpreter.registers |= {magic_at: 0x7474696C, magic_at + 4: 0x7366656C}
        result = ejd("flash", "--drive", path, "--port", pico.url, "--board", name, "--yes")
        assert result.exit_code == 0, result.stderr
        take_image()
        return written, pico.files()


@pytest.mark.parametrize(
    ("name", "files", "has_w_filesystem", "expected"),
    [
        ("pico-w", {"/notes.txt": b"mine"}, False, ["pico"]),
        ("pico-w", {"/notes.txt": b"mine"}, True, ["pico"]),
        ("pico2-w", {"/notes.txt": b"mine"}, False, ["pico2"]),
        ("pico-w", {}, False, ["pico", "pico-w"]),
        ("pico-w", {}, True, ["pico", "pico-w"]),
        ("pico2-w", {"/notes.txt": b"from before"}, True, ["pico2", "pico2-w"]),
    ],
)
def test_a_w_image_is_written_only_if_no_plain_boards_files_are_there(
    tmp_path, name, files, has_w_filesystem, expected
):
    assert flash_as_a_w(tmp_path, name, files, has_w_filesystem) == (expected, firmware() | files)


def test_a_micropython_file_tells_the_board_and_a_missing_port_is_an_error(tmp_path):
    path = boot_drive(tmp_path / "RPI-RP2")
    result = ejd(
        "flash", "--drive", path, "--micropython", micropython_file(tmp_path, "pico-w"), "--yes", "--erase"
    )
    assert result.exit_code == 1
    assert "The image was written, but no serial port appeared" in result.stderr
    assert files_in_image((path / "ejd.uf2").read_bytes(), "pico-w") == firmware()


@pytest.mark.parametrize(
    ("arguments", "typed", "cause"),
    [
        (["--yes"], None, "Give --board pico or --board pico-w"),
        ([], None, "Give --board pico or --board pico-w"),
        (["--board", "pico"], None, "give --yes"),
        (["--board", "pico"], "n\n", "Nothing was written"),
        (["--board", "pico2", "--yes"], None, "The Pico 2 has an RP2350, and this board has an RP2040"),
        (["--micropython", "pico2.uf2", "--yes"], None, "this board has an RP2040"),
        (["--micropython", "short.uf2", "--yes"], None, "is cut short"),
    ],
)
def test_nothing_is_written_in_doubt(tmp_path, monkeypatch, arguments, typed, cause):
    monkeypatch.chdir(tmp_path)
    Path("pico2.uf2").write_bytes(micropython_uf2("pico2"))
    Path("short.uf2").write_bytes(micropython_uf2()[:-512])
    path = boot_drive(tmp_path / "RPI-RP2")
    result = ejd("flash", "--drive", path, *arguments, typed=typed)
    assert (result.exit_code, cause in result.stderr) == (1, True), result.stderr
    assert os.listdir(path) == ["INFO_UF2.TXT"]


def test_erase_is_refused_with_keep_files_and_outside_bootsel_mode(tmp_path):
    path = boot_drive(tmp_path / "RPI-RP2")
    both = ejd("flash", "--drive", path, "--board", "pico", "--yes", "--erase", "--keep-files")
    assert (both.exit_code, "not both" in both.stderr, os.listdir(path)) == (2, True, ["INFO_UF2.TXT"])
    with FakePico(tmp_path / "pico", {"/notes.txt": b"mine"}) as pico:
        running = ejd("flash", "--port", pico.url, "--erase", "--yes")
        assert (running.exit_code, "only in BOOTSEL mode" in running.stderr) == (1, True)
        assert pico.files() == {"/notes.txt": b"mine"}


def test_a_full_drive_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5_000))
    path = boot_drive(tmp_path / "RPI-RP2")
    assert "is full" in ejd("flash", "--drive", path, "--board", "pico", "--yes").stderr
    assert os.listdir(path) == ["INFO_UF2.TXT"]


def test_no_drive_or_the_wrong_one_is_explained(tmp_path, computer):
    assert "many carry only power" in ejd("flash").stderr
    assert "not a Pico's boot drive" in ejd("flash", "--drive", tmp_path).stderr
    assert "not a Pico's boot drive" in ejd("flash", "--drive", boot_drive(tmp_path / "m0", "SAMD21")).stderr
    (tmp_path / "by-label" / "RP2350").mkdir(parents=True)
    assert "udisksctl mount -b" in ejd("flash").stderr
    computer.mounts = [boot_drive(tmp_path / "one"), boot_drive(tmp_path / "two")]
    assert "Choose one with --drive" in ejd("flash").stderr


def test_where_each_system_mounts_drives(tmp_path, monkeypatch):
    table = tmp_path / "mounts"
    table.write_text(
        "/dev/sda2 / ext4 rw 0 0\nnas:/share /mnt/nas nfs rw 0 0\n/dev/sdb1 /mnt/first vfat rw 0 0\n"
        "/dev/sdb1 /media/two\\040words/RPI-RP2 vfat rw 0 0\n"
    )
    monkeypatch.setattr(drive, "MOUNT_TABLE", table)
    assert drive.mount_points("linux") == [Path("/media/two words/RPI-RP2")]


def test_macos_volumes_leave_out_network_shares(tmp_path, monkeypatch):
    mounts = [
        ("//me@nas._smb._tcp.local/home", "/Volumes/home (local)", "smbfs, nodev, nosuid, mounted by me"),
        ("nas:/share", "/Volumes/share", "nfs"),
        ("/dev/disk4s1", "/Volumes/NO NAME", "msdos, local, nodev, nosuid, noowners"),
    ]
    monkeypatch.setattr(drive, "MACOS_MOUNT", macos_mount(tmp_path, mounts))
    assert drive.mount_points("darwin") == [Path("/Volumes/NO NAME")]


def test_windows_drives_leave_out_network_shares(monkeypatch):
    # As GetDriveTypeW is documented: a root needs its backslash, and one with no volume gives 1.
    types = {"C:\\": 3, "D:\\": 5, "E:\\": 2, "Z:\\": 4}  # fixed, CD-ROM, removable, remote
    kernel32 = SimpleNamespace(GetDriveTypeW=lambda root: types.get(root, 1))
    monkeypatch.setattr("ctypes.windll", SimpleNamespace(kernel32=kernel32), raising=False)
    assert drive.mount_points("win32") == [Path("C:\\"), Path("E:\\")]


@pytest.mark.parametrize(
    ("failing_chunk", "code", "complaint"),
    [
        (3, errno.EIO, None),
        (3, errno.ENOSPC, "No space"),
        (2, errno.EIO, "again"),
        (1, errno.EROFS, "Mount it"),
    ],
)
def test_the_drive_may_vanish_with_the_last_block_and_no_sooner(
    tmp_path, monkeypatch, failing_chunk, code, complaint
):
    target = drive.require_drive(boot_drive(tmp_path / "RPI-RP2"))
    done = []

    def fsync(_):
        if len(done) + 1 == failing_chunk:
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", fsync)
    if complaint:
        with pytest.raises(EjdError, match=complaint):
            drive.write_to_drive(target, bytes(150_000), done.append)
    else:
        drive.write_to_drive(target, bytes(150_000), done.append)
    assert (target.path / "ejd.uf2").exists() == (complaint is None)
