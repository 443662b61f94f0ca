"""A finished trial's result travels in a backup."""

from contextlib import closing
from pathlib import Path

import pytest

from ejd.app import router
from ejd.app.records.routes import import_file
from tests.support.command import ejd
from tests.support.stepped import Stepped

STORED = Path(__file__).parents[2] / "fixtures" / "release-0.3" / "trial.ejd"


def play_trial(app, rolls):
    app.ask("/api/fairness/trial", {"presses": 2})
    for face, side in rolls:
        app.enter(face, side=side)


def backup(app):
    return router.answer(app.app, "GET", "/api/records/backup", b"").body.content


def take(app, path):
    return import_file(app.app, {"file": path, "name": path.name})["added"]


@pytest.mark.parametrize("bare", [False, True])
def test_a_new_laptop_shows_the_result(monkeypatch, tmp_path, bare):
    with closing(Stepped()) as old:
        play_trial(old, [(1, "left"), (2, "left"), (3, "right"), (3, "right")])
        result, path = old.latest["trial"]["reports"], old.logbook.path if bare else backup(old)
        assert result
        assert not any(take(old, path).values())
    monkeypatch.setenv("EJD_HOME", str(tmp_path / "new"))
    with closing(Stepped()) as new:
        new.enter(6)  # so that the rolls get other ids here
        added = take(new, path)
        assert (added["trials"], added["notes"]) == (1, 0)
        assert new.latest["trial"]["reports"] == result
        new.restart()
        assert (new.latest["trial"]["reports"], new.latest["trial"]["earlier"]) == (result, [])
        play_trial(new, [(5, "left")])
        assert new.latest["trial"]["earlier"] == result
        assert not any(take(new, backup(new)).values())


def test_an_unfinished_trial_is_no_result(laptop):
    with closing(Stepped()) as app:
        play_trial(app, [(1, "left")] * 4)
        assert laptop().take(backup(app)).counts()["trials"] == 0


def test_a_trial_in_the_terminal_is_backed_up_too(laptop):
    ejd("fairness", "--trial", "--virtual", "--presses", 1, keys="al")
    with closing(Stepped()) as app:
        assert app.latest["trial"]["done"] == {"left": 1, "right": 1}
        assert laptop().take(backup(app)).counts()["trials"] == 1


def test_the_stored_result_opens():
    with closing(Stepped()) as app:
        take(app, STORED)
        assert app.latest["trial"]["done"] == {"left": 2, "right": 2}
