"""The files for an assembly house, and the parts map."""

import csv
import re
import zipfile

import pytest

from hardware.tools import run

pytestmark = pytest.mark.hardware


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def test_the_house_is_told_what_and_where_every_part_is(design):
    order = design.root / "pcb/order"
    listed = [name for row in rows(order / "assembly-bom.csv") for name in row["Designator"].split(",")]
    placed = [row["Designator"] for row in rows(order / "placement.csv")]
    bought = {name for row in rows(order / "bom.csv") for name in row["References"].split()}
    assert sorted(listed) == sorted(placed) == sorted(bought - {"A1", "J1"} | {"XA1", "XA2", "XU1"})


def test_the_placement_agrees_with_kicads_own(kicad, design, tmp_path):
    """KiCad gives pin 1 where a house wants the middle."""
    options = ("--format=csv", "--units=mm", "--use-drill-file-origin")
    run("kicad-cli", "pcb", "export", "pos", *options, "-o", tmp_path / "pos.csv", design.board_file)
    kicads = {row["Ref"]: row for row in rows(tmp_path / "pos.csv")}
    ours = {row["Designator"]: row for row in rows(design.root / "pcb/order/placement.csv")}
    for name, part, right, up in (
        ("Q1", "Q1", 2.54, 0),
        ("R1", "R1", 0, -5.08),
        ("D8", "D8", -5.08, 0),
        ("XU1", "U1", 3.81, 3.81),
        ("XA1", "A1", -24.13, 0),
        ("XA2", "A1", -24.13, -17.78),
    ):
        theirs = [float(kicads[part][column]) for column in ("PosX", "PosY", "Rot")]
        found = [float(ours[name][column].removesuffix("mm")) for column in ("Mid X", "Mid Y", "Rotation")]
        assert found == pytest.approx([theirs[0] + right, theirs[1] + up, theirs[2] % 360], abs=0.002)


def test_each_line_of_the_parts_map_has_its_parts_on_the_board(design):
    page = (design.root / "pcb/order/parts-map.html").read_text(encoding="utf-8")
    drawn = dict(re.findall(r'<a href="#(\w+)"><title>(.*?)</a>', page))
    lines = [row["References"].split() for row in rows(design.bom_file) if row["References"]]
    assert re.findall(r'<li id="(\w+)"', page) == [names[0] for names in lines]
    for names in lines:
        assert re.findall(r">(\w+)</text>", drawn[names[0]]) == names


def test_the_step_file_holds_the_board_and_its_parts(design):
    with zipfile.ZipFile(design.root / "pcb/order/step.zip") as zipped:
        model = zipped.read("ejd.step").decode()
    assert model.startswith("ISO-10303-21;")
    assert all(part in model for part in ("PCB", "RaspberryPi_Pico_H", "LED_D5.0mm", "TO-92", "OS102011"))
