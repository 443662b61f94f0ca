import http.client
import json

import pytest

from tests.support.bench import journal_files
from tests.support.browser import Client
from tests.support.command import json_lines
from tests.support.pico_files import records_in
from tests.support.unix_pico import UnixPico
from tests.support.wine import windows_path

pytestmark = pytest.mark.timeout(1500)  # the first one waits for the install

PAGE = ("--virtual", "--no-browser", "--listen", "127.0.0.1:0")


def page_of(process):
    said = []
    for line in process.stdout:
        if line.startswith("http://"):
            return Client(line.strip()), said
        said.append(line)
    raise AssertionError(f"no link in {said}: {process.stderr.read()}")


def test_a_second_double_click_opens_the_page_at_once_and_it_rolls(windows):
    with windows.running(*windows.double_click, *PAGE) as play:
        page, said = page_of(play)
        assert not any("Setting up" in line for line in said)
        assert page.request("GET", "/static/app.js").headers["Content-Type"].startswith("text/javascript")
        with page.events() as events:
            next(data for topic, data in events if topic == "device" and data["state"] == "connected")
            for down in (True, False):
                page.api("/api/push", {"side": "left", "down": down})
            roll = next(data for topic, data in events if topic == "roll")
        assert page.request("GET", "/api/chart/card.pdf").body.startswith(b"%PDF")
    assert [row["face"] for row in json_lines(windows.ejd("export", "--format", "jsonl"))] == [roll["face"]]


def test_without_python_the_double_click_says_what_to_install(windows, tmp_path):
    (tmp_path / "play.cmd").write_bytes((windows.project / "play.cmd").read_bytes())
    (tmp_path / "pyproject.toml").touch()
    # Not an empty WINEPATH, with which Wine 8 reports that a missing program has succeeded.
    result = windows.run("cmd", "/c", windows_path(tmp_path / "play.cmd"), WINEPATH="C:\\windows")
    assert result.returncode == 1
    assert "needs Python 3.11" in result.stdout


def test_the_page_outlives_a_client_that_drops_while_it_is_accepted(windows):
    with windows.running(windows.command, "play", *PAGE, EJD_TEST_DROP_FIRST_CLIENT="1") as play:
        page, _ = page_of(play)
        with pytest.raises((ConnectionError, http.client.HTTPException)):
            page.request("GET", "/")
        assert page.request("GET", "/").status == 200


def test_the_firmwares_rolls_are_logged_from_a_com_port_and_survive_backup_and_import(windows, tmp_path):
    journal = journal_files(30)
    first, second = ({"EJD_HOME": windows_path(tmp_path / name)} for name in ("記録 1", "記録 2"))
    with UnixPico(tmp_path, {f"/ejd_data/{path}": data for path, data in journal.items()}) as pico:
        pico.switch_on()
        (windows.folder / "prefix" / "dosdevices" / "com33").symlink_to(pico.port)
        with windows.running(
            windows.command, "log", "--port", "COM33", "--count", 31, "--json", **first
        ) as log:
            lines = [log.stdout.readline() for _ in range(30)]
            assert all(lines), log.stderr.read()
            pressed = pico.roll()
            lines.append(log.stdout.readline())
            assert log.wait() == 0
    assert [json.loads(line)["face"] for line in lines] == [
        *(made.face for made in records_in(journal)),
        pressed,
    ]

    backup = windows_path(tmp_path / "バックアップ.zip")
    windows.ejd("backup", "-o", backup, **first)
    windows.ejd("import", backup, **second)
    windows.ejd("import", backup, **second)
    here, there = (json_lines(windows.ejd("export", "--format", "jsonl", **home)) for home in (first, second))
    assert len(here) == 31
    assert there == here
