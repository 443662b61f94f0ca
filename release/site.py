"""The browser edition: site/, to host anywhere, and ejd.html, one file."""

import gzip
import io
import json
import lzma
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image, ImageDraw

from ejd.core.errors import EjdError
from release.file_system import file_system
from release.libraries import libraries
from release.licences import licences
from release.node import npm_package
from release.page import BROWSER, Page, bundle, digest, payload_file

__all__ = ["LARGEST_FILE", "build_site"]

LARGEST_FILE = 15_000_000
_NIGHT = "#121013"
_ICON_SIZES = (192, 512)


def build_site(folder: Path, images: dict[str, bytes]) -> None:
    carried = libraries()
    library, files = file_system(carried, images)
    worker = bundle(BROWSER / "worker" / "main.js")[0].encode()
    runtime = (npm_package("pyodide") / "pyodide.asm.wasm").read_bytes()
    with ThreadPoolExecutor() as pool:
        packing = {
            "worker": pool.submit(gzip.compress, worker, mtime=0),
            "runtime": pool.submit(gzip.compress, runtime, compresslevel=7, mtime=0),
            "library": pool.submit(lzma.compress, library, check=lzma.CHECK_CRC32),
            "files": pool.submit(lzma.compress, files, check=lzma.CHECK_CRC32),
        }
    payloads = {name: packed.result() for name, packed in packing.items()}
    page = Page.build(licences(carried, with_images=bool(images)), payloads)
    whole = page.html(whole=True)
    if len(whole) >= LARGEST_FILE:
        raise EjdError(f"ejd.html would have {len(whole):,} bytes; it must stay under {LARGEST_FILE:,}.")

    parts = {payload_file(name, packed): packed for name, packed in payloads.items()}
    site = {
        **parts,
        **{f"icon-{size}.png": _icon(size) for size in _ICON_SIZES},
        "manifest.json": _manifest(),
    }
    digests = {file: digest(packed) for file, packed in parts.items()}
    release = {"version": page.version, "files": ["./", *site], "digests": digests}
    site["service-worker.js"] = bundle(BROWSER / "service-worker.js", made={"built:release": release})[
        0
    ].encode()
    site["index.html"] = page.html(whole=False)
    shutil.rmtree(folder / "site", ignore_errors=True)
    (folder / "site").mkdir(parents=True)
    for name, data in site.items():
        (folder / "site" / name).write_bytes(data)
    (folder / "ejd.html").write_bytes(whole)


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
