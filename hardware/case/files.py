"""The case as STL and 3MF."""

import io
from pathlib import Path

import trimesh
from trimesh import Scene, Trimesh

from hardware.case.solids import from_mesh

PIECES = ("base", "lid", "door", "spacer", "baffle", "button", "guide")


def as_stl(mesh: Trimesh) -> bytes:
    return bytes(trimesh.exchange.stl.export_stl(mesh))


def as_3mf(meshes: dict[str, Trimesh]) -> bytes:
    """Every piece, with both buttons and their guides, laid out for a 250 x 180 mm bed."""
    scene = Scene()
    rows = (("base", "lid"), ("door", "spacer", "button", "button"), ("baffle", "guide", "guide"))
    y = 0.0
    for row in rows:
        x = 0.0
        for place, name in enumerate(row):
            mesh = meshes[name].copy()
            mesh.apply_translation((x, y, 0) - mesh.bounds[0])
            scene.add_geometry(
                mesh, geom_name=f"{name} {place - row.index(name) + 1}" if row.count(name) > 1 else name
            )
            x += mesh.extents[0] + 6
        y += max(meshes[name].extents[1] for name in row) + 6
    return bytes(trimesh.exchange.threemf.export_3MF(scene))  # type: ignore[no-untyped-call, unused-ignore]


def load(data: bytes, kind: str) -> Trimesh:
    return trimesh.load_mesh(io.BytesIO(data), file_type=kind)


def read_pieces(folder: Path) -> dict[str, Trimesh]:
    return {name: load((folder / f"{name}.stl").read_bytes(), "stl") for name in PIECES}


def same_shape(kind: str, old: bytes, new: bytes) -> bool:
    """Compares the solids, since two releases of manifold3d may cut one into different triangles."""
    a, b = (from_mesh(load(data, kind)) for data in (old, new))
    return bool(not a.is_empty() and (a - b).volume() + (b - a).volume() < 0.5)
