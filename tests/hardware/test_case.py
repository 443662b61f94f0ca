from dataclasses import replace

import pytest
from click.testing import CliRunner

from ejd.core.errors import EjdError
from hardware.case import assembly, files
from hardware.case.__main__ import main
from hardware.case.check import check_case
from hardware.case.solids import block, from_mesh, post, to_mesh
from hardware.pcb.board import Box

pytestmark = pytest.mark.hardware


@pytest.fixture
def meshes(design):
    return files.read_pieces(design.print_folder)


def with_footprint(plan, reference, **changes):
    parts = plan.board.footprints | {reference: replace(plan.board.footprints[reference], **changes)}
    return replace(plan, board=replace(plan.board, footprints=parts))


def test_the_committed_case_fits_the_board(design, meshes):
    assert check_case(meshes, design.plan) == []


def test_a_missing_triangle_is_caught(design, meshes):
    meshes["lid"].faces = meshes["lid"].faces[1:]
    assert check_case(meshes, design.plan) == ["the lid is not watertight"]


@pytest.mark.parametrize(
    ("reference", "right", "fault"),
    [
        ("H3", 0.2, "the base has no hole in line with H3"),
        ("D2", 0.2, "the lid has no hole in line with D2"),
        ("D2", 0.2, "the card's column 2 is not over its lamp"),
        ("SW2", 0.2, "the lid has no hole in line with SW2"),
        ("A1", -3, "the lid has no hole in line with BOOTSEL"),
        ("BZ1", 20, "the piezo is not behind the left grille"),
        ("SW3", 2, "the base is in the way of a finger on the switch"),
    ],
)
def test_a_part_moved_on_the_board_is_caught(design, meshes, reference, right, fault):
    x, y = design.board.footprints[reference].origin
    assert fault in check_case(meshes, with_footprint(design.plan, reference, origin=(x + right, y)))


def test_a_tall_part_is_caught(design, meshes, monkeypatch):
    monkeypatch.setitem(assembly.HEIGHTS, "TO-92", 19)
    assert sorted(check_case(meshes, design.plan)) == [
        "the lid is in the way of Q1",
        "the lid is in the way of U2",
    ]


def test_a_part_of_unknown_height_is_not_waved_through(design, meshes):
    with pytest.raises(EjdError, match="height of C3"):
        check_case(meshes, with_footprint(design.plan, "C3", name="CP_Radial_D8.0mm"))


@pytest.mark.parametrize(
    ("piece", "lump", "fault"),
    [
        ("base", lambda: block(Box(40, -83, 50, -78), 20, 22), "the base needs support at 20 mm"),
        ("base", lambda: block(Box(100.5, -26, 102, -12), 1, 25), "the base is in the way of a USB plug"),
        (
            "base",
            lambda: block(Box(40, 28.6, 50, 29.4), 1, 12),
            "the base is in the way of the battery's way out",
        ),
        ("base", lambda: post((50, -40), 5, 1, 7), "the base is in the way of the board"),
        (
            "base",
            lambda: block(Box(-2, -25, -0.1, -13), 12.4, 26),
            "the board cannot be tilted into the base",
        ),
        ("lid", lambda: block(Box(-6, -40, -1, -10), 4.5, 5.3), "the holder's lips cover"),
        ("button", lambda: post((0, 0), 13.8, 0, 5), "the lid and the left button collide"),
        ("door", lambda: post((0, -50), 5, 0, 1), "the door is not one piece"),
    ],
)
def test_a_lump_of_plastic_is_caught(design, meshes, piece, lump, fault):
    meshes[piece] = to_mesh(from_mesh(meshes[piece]) + lump())
    assert fault in "\n".join(check_case(meshes, design.plan))


def test_a_loose_guide_a_spinning_nut_a_roofed_slot_and_a_leaking_baffle_are_caught(design, meshes):
    plan, solids = design.plan, {name: from_mesh(mesh) for name, mesh in meshes.items()}
    (left, z), (right, _) = plan.door_screws
    y = plan.nut_face - 1.3
    solids["guide"] -= post((0, 0), 8, -1, 20)
    solids["base"] -= block(Box.at((left, y), 7, 2.6), z - 4, plan.rim)
    solids["base"] += block(Box.at((right, y), 7, 1), plan.rim - 2, plan.rim)
    solids["baffle"] -= block(Box.at(plan.lamp_row, 6, 2), -1, 1)
    found = "\n".join(check_case({name: to_mesh(solid) for name, solid in solids.items()}, plan))
    for fault in (
        "a button can tilt by 3.9",
        "a nut can spin",
        "a nut cannot be dropped",
        "D3 can shine on D4",
    ):
        assert fault in found


def test_other_parameters_make_another_case(tmp_path, meshes):
    result = CliRunner().invoke(main, ["fit=0,35", "headroom=20", "-o", str(tmp_path / "mine")])
    assert result.exit_code == 0, result.output
    mine = files.read_pieces(tmp_path / "mine")
    assert mine["base"].extents[2] - meshes["base"].extents[2] == pytest.approx(1.5, abs=1e-3)
    plate = files.load((tmp_path / "mine" / "case.3mf").read_bytes(), "3mf")
    assert plate.volume == pytest.approx(
        sum(m.volume for m in mine.values()) + mine["button"].volume + mine["guide"].volume, rel=1e-4
    )


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("fitt=1", "Choose from wall"),
        ("fit", "like fit=0.25"),
        ("fit=nan", "from 0.125 to 0.5"),
        ("wall=-1", "from 0.8 to 3.2"),
        ("headroom=15", "the lid is in the way of A1"),
    ],
)
def test_bad_parameters_are_explained_and_write_nothing(tmp_path, change, message):
    result = CliRunner().invoke(main, [change, "-o", str(tmp_path / "mine")])
    assert result.exit_code != 0
    assert message in result.output
    assert not (tmp_path / "mine").exists()
