"""No file holds an unfinished game with secrets between two people, unless its report says so."""

import json
import zipfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from ejd.app import router
from ejd.app.app import App
from ejd.app.events import EventBus
from ejd.games.engine.storage import start_game, stored_game
from ejd.games.ohama.map.referee import OhamaMap
from ejd.games.registry import game_called
from tests.support.ohama import PRACTICE

FIXTURE = Path(__file__).parents[2] / "fixtures" / "release-0.3" / "secret-game.ejd"
PLOT = ["card-recruit", "march", "recruit"]
SAVED = "A file was saved with both sides' secrets"


def begin(laptop, **settings):
    kept = start_game(laptop.logbook, OhamaMap, settings=OhamaMap.opening(PRACTICE, Random(1)) | settings)
    kept.add({"type": "plot", "side": "ohtomo", "chits": PLOT})
    return kept


def secrets_in(path):
    with zipfile.ZipFile(path) as archive:
        data = archive.read("logbook.sqlite")
    return [text for text in (json.dumps(PLOT), '"deal"', '"pools"') if text.encode() in data]


def report(laptop, number=1):
    return laptop.run("game", "report", number).stdout


def test_a_backup_leaves_the_game_out_and_says_how_to_include_it(laptop, tmp_path):
    ours, theirs, path = laptop(), laptop(), tmp_path / "club.ejd"
    start_game(ours.logbook, game_called("ohama"))
    begin(ours)
    ours.roll(1)
    saved = ours.run("backup", "-o", path)
    assert saved.exit_code == 0
    assert "1 game" in saved.stdout
    assert "Game 2, begun" in saved.stderr
    assert "--with-secrets" in saved.stderr
    assert secrets_in(path) == []
    assert SAVED not in report(ours, 2)
    counts = theirs.take(path).counts()
    assert (counts["games"], counts["rolls"]) == (1, 1)


def test_the_game_alone_is_refused(laptop, tmp_path):
    ours, path = laptop(), tmp_path / "game.ejd"
    begin(ours)
    refused = ours.run("backup", "--game", 1, "-o", path)
    assert refused.exit_code == 1
    assert "Game 1 is not saved" in refused.stderr
    assert "--with-secrets" in refused.stderr
    assert not path.exists()


@pytest.mark.parametrize("which", [(), ("--game", 1)])
def test_with_secrets_is_in_both_reports_and_does_not_part_the_copies(laptop, tmp_path, which):
    ours, theirs, path = laptop(), laptop(), tmp_path / "game.ejd"
    kept = begin(ours)
    assert ours.run("backup", *which, "--with-secrets", "-o", path).exit_code == 0
    theirs.take(path)
    assert stored_game(theirs.logbook, 1).read().game == kept.read().game
    assert report(ours).count(SAVED) == report(theirs).count(SAVED) == 1

    ours.run("backup", "--with-secrets", "-o", tmp_path / "meanwhile.ejd")
    stored_game(theirs.logbook, 1).add({"type": "note", "text": "Your go"})
    theirs.run("backup", *which, "--with-secrets", "-o", tmp_path / "reply.ejd")
    assert [game.outcome for game in ours.take(tmp_path / "reply.ejd").merged.games] == ["continued"]
    kept.add({"type": "undo"})
    kept.add({"type": "undo"})
    assert report(ours).count(SAVED) == 3


def test_a_finished_game_and_one_against_the_computer_are_saved_as_any_other(laptop, tmp_path):
    ours, path = laptop(), tmp_path / "club.ejd"
    begin(ours).add({"type": "result", "winner": "ohama"})
    begin(ours, computer="ohama")
    for which, games in (((), "2 games"), (("--game", 1), "1 game"), (("--game", 2), "1 game")):
        path.unlink(missing_ok=True)
        saved = ours.run("backup", *which, "-o", path)
        assert (games in saved.stdout, saved.stderr) == (True, "")
    assert SAVED not in report(ours, 1) + report(ours, 2)


def test_a_secret_game_that_cannot_be_replayed_is_left_out_too(laptop):
    ours = laptop()
    ours.logbook.append("game-step", {"type": "from-a-newer-ejd"}, game=begin(ours).id)
    assert secrets_in(ours.backup()) == []


def test_the_page_has_the_same_choice_and_tells_the_seats(laptop):
    ours, news, heard = laptop(), EventBus(), []
    begin(ours)
    with closing(App(ours.logbook, news, home=ours.home)) as app:
        router.answer(app, "POST", "/api/games/1/seats")
        news.listen(heard.append, seat="any seat")

        def get(path):
            return router.answer(app, "GET", f"/api/records{path}").body

        assert "Game 1, begun" in json.loads(get(""))["left_out"][0][0]
        assert secrets_in(get("/backup").content) == []
        assert json.loads(get("/games/1"))["can_confirm"]
        assert SAVED not in report(ours)
        assert secrets_in(get("/backup?with_secrets=1").content)
        assert secrets_in(get("/games/1?confirmed=1").content)
        app.step()
    assert report(ours).count(SAVED) == sum(SAVED in message for message in heard) == 2


def test_the_stored_notices_of_release_0_3_open(laptop):
    ours = laptop()
    ours.take(FIXTURE)
    for told in (SAVED, "moved to one screen", "Ohama's seat was taken over", "opened in another browser"):
        assert told in report(ours)
