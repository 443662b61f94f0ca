"""The browser edition: site/, to host anywhere, and ejd.html, one file."""

import io
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image, ImageDraw

from ejd.core.errors import EjdError
from release.archive import archive, gzipped, xz
from release.device import device_files
from release.file_system import companion_parts
from release.libraries import libraries
from release.licences import licences
from release.node import BROWSER
from release.page import Page, bundle, digest, payload_file

__all__ = ["LARGEST_FILE", "build_site"]

LARGEST_FILE = 15_000_000
_NIGHT = "#121013"
_ICON_SIZES = (192, 512)


def build_site(folder: Path, images: dict[str, bytes]) -> None:
    page = Page.build()
    payloads = _payloads(page, images)
    whole = page.html(payloads, whole=True)
    if len(whole) >= LARGEST_FILE:
        raise EjdError(f"ejd.html would have {len(whole):,} bytes; it must stay under {LARGEST_FILE:,}.")

    parts = {payload_file(name, packed): packed for name, packed in payloads.items()}
    site = {
        **parts,
        **{f"icon-{size}.png": _icon(size) for size in _ICON_SIZES},
        "manifest.json": _manifest(),
    }
    start = payload_file("start", payloads["start"])
    release = {
        "version": page.version(payloads),
        "first": ["./", start],
        "rest": [file for file in site if file != start],
        "digests": {file: digest(packed) for file, packed in parts.items()},
    }
    [service_worker] = bundle(BROWSER / "service-worker.js", made={"built:release": release})
    site |= {"service-worker.js": service_worker.encode(), "index.html": page.html(payloads, whole=False)}
    shutil.rmtree(folder / "site", ignore_errors=True)
    (folder / "site").mkdir(parents=True)
    for name, data in site.items():
        (folder / "site" / name).write_bytes(data)
    (folder / "ejd.html").write_bytes(whole)


def _payloads(page: Page, images: dict[str, bytes]) -> dict[str, bytes]:
    """The packed parts, by name. "start" is all that PUSH needs."""
    carried = libraries()
    device, companion = bundle(BROWSER / "device" / "main.js", BROWSER / "companion" / "main.js")
    start = {"page.js": page.script, "page.css": page.style, "device.js": device.encode(), **device_files()}
    parts = companion_parts(carried, images)
    with ThreadPoolExecutor() as pool:
        packed = dict(zip(parts, pool.map(xz, map(archive, parts.values())), strict=True))
    return {
        "start": gzipped(archive(start)),
        "companion": gzipped(archive({"companion.js": companion.encode(), "screens.js": page.screens})),
        **packed,
        "licences": gzipped(json.dumps(licences(carried, with_images=bool(images))).encode()),
    }


def _manifest() -> bytes:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": "any maskable"}
        for size in _ICON_SIZES
    ]
    looks = {"display": "standalone", "background_color": _NIGHT, "theme_color": _NIGHT, "icons": icons}
    return json.dumps({"name": "ejd", "start_url": "./", "scope": "./", **looks}).encode()


def _icon(size: int) -> bytes:
    """One lit lamp. A home screen takes no SVG, and rounds the corners itself."""
    picture = Image.new("RGB", (2048, 2048), _NIGHT)
    pen = ImageDraw.Draw(picture)
    pen.ellipse((448, 448, 1600, 1600), "#ff3b2a")
    pen.ellipse((672, 672, 1056, 1056), "#ffd9c4")
    file = io.BytesIO()
    picture.resize((size, size), Image.Resampling.LANCZOS).save(file, "PNG")
    return file.getvalue()
