import errno
import json
import os
import random
import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ejd.flash.boards import BOARDS, SECTOR
from ejd.flash.filesystem import build_filesystem
from ejd.flash.firmware import firmware_files, firmware_sources
from ejd.flash.uf2 import Uf2, Uf2Error
from tests.support.pico_files import read_filesystem
from tests.support.stand_ins import (
    boot_drive,
    ejd,
    files_in_image,
    micropython_file,
    micropython_uf2,
    uf2_block,
)
from tests.support.tools import ROOT

PICO = BOARDS["pico"]
GOOD = micropython_uf2()


def make_image(tmp_path, name="pico", *more):
    output = tmp_path / "out" / "ejd.uf2"
    result = ejd(
        "image", "--board", name, "--micropython", micropython_file(tmp_path, name), "-o", output, *more
    )
    assert result.exit_code == 0, result.stderr
    assert "replaces every file on the Pico, its journal and settings" in result.stderr
    return output.read_bytes()


@pytest.mark.parametrize(
    ("name", "family", "superblock"),
    [
        ("pico", 0xE48BFF56, (0x100A0000, 352)),
        ("pico-w", 0xE48BFF56, (0x1012C000, 212)),
        ("pico2", 0xE48BFF59, (0x10100000, 768)),
        ("pico2-w", 0xE48BFF59, (0x10180000, 640)),
    ],
)
def test_an_image_is_one_numbered_run_of_whole_sectors(tmp_path, name, family, superblock):
    image = make_image(tmp_path, name)
    assert image == make_image(tmp_path, name)
    assert files_in_image(image, name) == firmware_files()

    blocks = [image[at : at + 512] for at in range(0, len(image), 512)]
    if name.startswith("pico2"):
        assert blocks.pop(0) == micropython_uf2(name)[:512]
    addresses, _, numbers, totals, families = zip(
        *(struct.unpack_from("<5I", b, 12) for b in blocks), strict=True
    )
    assert list(numbers) == list(range(len(blocks)))
    assert (set(totals), set(families)) == ({len(blocks)}, {family})
    assert list(addresses) == sorted(set(addresses))
    assert [address % SECTOR for address in addresses] == list(range(0, SECTOR, 256)) * (len(blocks) // 16)

    start, block_count = superblock
    flash = Uf2.parse(image).read(start, 2 * SECTOR)
    assert struct.unpack_from("<3I", flash, flash.index(b"littlefs") + 12) == (0x20000, 4096, block_count)


def test_the_firmware_is_compiled_and_names_no_folder_of_this_computer():
    files = firmware_files()
    modules = {f"/ejd_device/{path.stem}.mpy" for path in (ROOT / "firmware" / "ejd_device").glob("*.py")}
    assert set(files) == modules | {"/main.py"}
    assert files["/main.py"] == firmware_sources()["/main.py"]
    assert {files[name][:2] for name in modules} == {b"M\x06"}
    assert not any(str(ROOT).encode() in content for content in files.values())


@pytest.mark.parametrize("seed", range(5))
def test_the_sectors_that_an_image_leaves_out_may_hold_an_older_filesystem(seed):
    chance = random.Random(seed)
    old = {f"/{n % 40}/{n}": chance.randbytes(chance.choice([20, 300, 5000])) for n in range(300)}
    new = {f"/{n % 3}/new{n}": chance.randbytes(chance.randrange(9000)) for n in range(25)}
    flash = Uf2(0, {}).overlaid(build_filesystem(PICO, old)).overlaid(build_filesystem(PICO, new))
    assert read_filesystem(PICO, flash.read(PICO.filesystem_start, PICO.filesystem_size)) == new


def test_settings_are_baked_in(tmp_path):
    image = make_image(tmp_path, "pico", "--set", "Sound = OFF", "--set", "lamp-pins=0, 1, 2, 3, 4, 9")
    saved = json.loads(files_in_image(image)["/ejd_data/settings.json"])
    assert saved == {"format": 1, "sound": "off", "lamp_pins": "0,1,2,3,4,9"}


@pytest.mark.parametrize(
    ("assignment", "cause"),
    [("sound", "such as sound=off"), ("colour=red", "The settings are"), ("button_pins=5,16", "GP16")],
)
def test_a_bad_setting_is_refused(tmp_path, assignment, cause):
    result = ejd("image", "--board", "pico", "-o", tmp_path / "ejd.uf2", "--set", assignment)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert not (tmp_path / "ejd.uf2").exists()


def with_filesystem():
    return Uf2.parse(GOOD).overlaid(build_filesystem(PICO, {})).to_bytes()


REFUSED = {
    "is empty": b"",
    "is over 10 MB": GOOD * 1000,
    "is not a UF2 image": b"<!doctype html><title>Sign in</title>",
    "ends in the middle of a block": GOOD[:-100],
    "it has 20 of its 21 blocks": GOOD[:-512],
    "it holds no program": micropython_uf2("pico2")[:512],
    "block 3 is out of order": GOOD[:1536] + GOOD[2048:],
    "damaged at block 21": GOOD + GOOD,
    "damaged at block 2": GOOD[:1024] + bytes(512) + GOOD[1536:],
    "for another chip": micropython_uf2(family=0x68ED2B88),
    "RISC-V": micropython_uf2("pico2", family=0xE48BFF5A),
    "for the Pico 2 (RP2350), not the Pico (RP2040)": micropython_uf2("pico2"),
    "for the Pico W (RP2040), not the Pico (RP2040)": micropython_uf2("pico-w"),
    "for another board": micropython_uf2(machine="Adafruit Feather RP2040 with RP2040"),
    "is not MicroPython": uf2_block(0x10000000, b"blink", 0, 1, PICO.family),
    "MicroPython 1.18, which cannot run": micropython_uf2(version="MicroPython v1.18 on 2022-01-17"),
    "filesystem in another place": micropython_uf2(filesystem=(0x100C0000, 0x140000)),
    "holds more than MicroPython": with_filesystem(),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_wrong_micropython_file_is_refused_and_the_output_is_kept(tmp_path, cause):
    source, output = tmp_path / "given.uf2", tmp_path / "ejd.uf2"
    source.write_bytes(REFUSED[cause])
    output.write_bytes(b"older image")
    result = ejd("image", "--board", "pico", "--micropython", source, "-o", output)
    assert result.exit_code == 1
    assert cause in result.stderr
    assert "RPI_PICO-20260406-v1.28.0.uf2" in result.stderr
    assert output.read_bytes() == b"older image"


@given(st.integers(0, len(GOOD) - 1), st.binary(max_size=40), st.integers(0, 600))
def test_any_damage_is_either_refused_or_survives_a_round_trip(at, inserted, removed):
    try:
        uf2 = Uf2.parse(GOOD[:at] + inserted + GOOD[at + removed :])
    except Uf2Error:
        return
    assert Uf2.parse(uf2.to_bytes()).pages.items() >= uf2.pages.items()


def test_a_file_that_is_not_the_official_one_is_used_with_a_warning(tmp_path):
    source = micropython_file(tmp_path, version="MicroPython-1.27.0")
    result = ejd("image", "--board", "pico", "--micropython", source, "-o", tmp_path / "ejd.uf2")
    assert result.exit_code == 0
    assert "is MicroPython 1.27.0, but its SHA-256 is not that of the official 1.28.0" in result.stderr


def test_wrong_places_are_refused(tmp_path):
    source = micropython_file(tmp_path)
    for micropython, output, cause in [
        (source, source, "is the file given with --micropython"),
        (source, tmp_path, "is not an ordinary file"),
        (source, source / "ejd.uf2", "cannot be written"),
        (source, boot_drive(tmp_path / "RPI-RP2") / "ejd.uf2", "Use `ejd flash`"),
        (tmp_path / "absent.uf2", tmp_path / "ejd.uf2", "cannot be read"),
    ]:
        result = ejd("image", "--board", "pico", "--micropython", micropython, "-o", output)
        assert (result.exit_code, cause in result.stderr) == (1, True), result.stderr
    assert source.read_bytes() == GOOD


def test_a_full_disk_leaves_the_older_image(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    older = make_image(tmp_path)
    monkeypatch.setattr(os, "fsync", full)
    output = tmp_path / "out" / "ejd.uf2"
    result = ejd(
        "image", "--board", "pico-w", "--micropython", micropython_file(tmp_path, "pico-w"), "-o", output
    )
    assert "No space left" in result.stderr
    assert [path.read_bytes() for path in output.parent.iterdir()] == [older]
