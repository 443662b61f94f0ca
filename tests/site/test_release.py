import hashlib
import shutil
import zipfile

from ejd_device import __version__
from release.images import board_images
from release.publish import gather_release
from tests.support.site.harness import built
from tests.support.stand_ins import micropython_file


def test_a_release_has_every_file_under_its_checksum_and_names_a_missing_image(tmp_path, monkeypatch):
    monkeypatch.setenv("EJD_MICROPYTHON_UF2", str(micropython_file(tmp_path, "pico2")))
    images, missing = board_images(download=False)
    assert (list(images), list(missing)) == (["ejd-pico2.uf2"], ["Pico", "Pico W", "Pico 2 W"])

    folder = gather_release(shutil.copytree(built(), tmp_path / "dist"), images)
    sums = dict(line.split()[::-1] for line in (folder / "SHA256SUMS").read_text().splitlines())
    files = [path for path in folder.iterdir() if path.name != "SHA256SUMS"]
    assert sums == {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in files}
    archives = {
        f"ejd-site-{__version__}.zip": "service-worker.js",
        f"ejd-board-{__version__}.zip": "order/gerbers.zip",
        f"ejd-case-{__version__}.zip": "print/case.3mf",
        f"ejd-{__version__}-py3-none-any.whl": "ejd/firmware/main.py",
    }
    assert set(sums) == {"ejd.html", "ejd-pico2.uf2", "UF2-LICENCES.txt", *archives}
    assert "Damien P. George" in (folder / "UF2-LICENCES.txt").read_text(encoding="utf-8")
    for archive, member in archives.items():
        with zipfile.ZipFile(folder / archive) as opened:
            assert member in opened.namelist()
