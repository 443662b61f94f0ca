import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ejd.games.engine.storage import last_played, stored_game
from ejd.logbook import book, merge_rolls, notices
from ejd.logbook.by_hand import HandRolls

pytestmark = pytest.mark.usefixtures("clock")


def added(imported):
    return {key: count for key, count in imported.counts().items() if count}


def told(imported):
    return " ".join(words.en for words in imported.conflicts())


def note(laptop, text, game=1):
    stored_game(laptop.logbook, game).add({"type": "note", "text": text})


def notes(laptop, game):
    steps = stored_game(laptop.logbook, game).read().steps
    return [step.event["text"] for step in steps if step.event["type"] == "note"]


def test_the_first_release_s_records_come_through_whole_and_once(laptop):
    old, new = laptop(released=True), laptop()
    assert old.run("chart", "set", "genji", 4, 3).exit_code == 0
    old.put("maps/瀬戸.toml", "format = 1\n")
    backup = old.home.parent / "club.ejd"
    assert "7 rolls, 2 games, 2 charts, 1 map" in old.run("backup", "-o", backup).stdout
    said = new.run("import", backup).stdout
    assert "7 rolls, 7 verdicts and corrections, 2 games, 2 charts, 1 map" in said
    for command in (
        ["export"], ["export", "--json"], ["game", "list", "--json"],
        ["game", "report"], ["game", "report", 1],
        ["chart", "show", "dan-no-ura", "--json"], ["chart", "show", "river", "--json"],
    ):  # fmt: skip
        before, after = old.run(*command), new.run(*command)
        assert (after.exit_code, after.stdout, after.stderr) == (0, before.stdout, before.stderr)
    assert new.logbook.last_entry("chart-chosen").body == old.logbook.last_entry("chart-chosen").body
    assert new.files()["maps/瀬戸.toml"] == b"format = 1\n"
    for each in (new, old):
        before = each.files()
        assert "Nothing was added" in each.run("import", backup).stdout
        assert each.files() == before


def test_a_bare_logbook_is_merged_and_left_as_it_is(laptop):
    old, new = laptop(released=True), laptop()
    before = old.files()
    assert added(new.take(old.logbook.path))["rolls"] == 7
    assert (new.exported(), old.files()) == (old.exported(), before)
    assert added(old.take(old.logbook.path)) == {}


def test_a_screen_s_state_and_its_keys_never_leave(laptop):
    old, new = laptop(released=True), laptop()
    old.logbook.append("kept-seats", {"value": "SECRET-TOKEN" * 500})
    old.put("tablet-link", "SECRET-TOKEN")
    for game in (None, 1):
        with zipfile.ZipFile(old.backup(game)) as archive:
            assert not any(b"SECRET" in archive.read(name) for name in archive.namelist())
    new.take(old.logbook.path)
    assert not new.logbook.has_entry("kept-seats")


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from("AB"), st.sampled_from("xyz"), st.integers(1, 8), st.booleans()),
        max_size=25,
    ),
    st.booleans(),
)
def test_any_two_logbooks_join_into_each_roll_once_in_order_with_its_time(laptop, events, drop_index):
    laptops = {"A": laptop(), "B": laptop()}
    for who, journal, number, live in events:
        laptops[who].roll(number, number % 6 + 1, journal, live)
    ours, theirs = laptops.values()
    both = ours.exported() + theirs.exported()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(book, "_PAGE", 2)
        patch.setattr(merge_rolls, "_REINDEX_ABOVE_MOVES", 0 if drop_index else 100)
        ours.take(theirs.logbook.path)
        ours.roll(9, journal="x")
        *merged, newest = ours.exported()
    assert newest["number"] == 9
    for journal in "xyz":
        numbers = [roll["number"] for roll in merged if roll["journal"] == journal]
        assert numbers == sorted({roll["number"] for roll in both if roll["journal"] == journal})
    for roll in merged:
        times = [
            each["time"]
            for each in both
            if each | {"time": 0, "fetched": 0} == roll | {"time": 0, "fetched": 0}
        ]
        assert roll["time"] == next(filter(None, times), None)
    assert added(ours.take(theirs.logbook.path)) == {}


def test_two_histories_are_interleaved_by_time(laptop):
    ours, theirs = laptop(), laptop()
    for number, who in enumerate([theirs, theirs, ours, theirs, ours, ours, theirs], 1):
        who.judge(who.roll(number, journal=who.home.name))
    ours.take(theirs.backup())
    assert [(roll["number"], roll["chart"]) for roll in ours.exported()] == [
        (n, "practice") for n in range(1, 8)
    ]
    with pytest.raises(book.LogbookError, match="only grows"):
        ours.logbook.query("UPDATE rolls SET face = 2")


def test_a_reader_that_an_import_overtakes_says_so(laptop):
    ours, theirs = laptop(), laptop()
    theirs.roll(1), ours.roll(2)
    reading = ours.logbook.rolls()
    next(reading)
    ours.take(theirs.backup())
    with pytest.raises(book.LogbookError, match="while it was being read"):
        list(reading)


def test_rolls_fetched_before_the_backup_came_get_their_times_and_verdicts_and_a_hole_is_filled(laptop):
    old, new = laptop(), laptop()
    for number in (1, 2, 3):
        old.judge(old.roll(number))
    new.logbook.add_holes("e661", "j1", range(1, 3))
    new.roll(3, live=False)
    assert added(new.take(old.backup())) == {"rolls": 2, "times": 1, "verdicts": 3}
    assert new.exported() == old.exported()
    assert list(notices.unresolved(new.logbook)) == []


def test_a_correction_follows_and_two_different_ones_are_both_kept_and_shown(laptop):
    ours, theirs = laptop(), laptop()
    roll = ours.roll(1)
    ours.judge(roll)
    theirs.take(ours.backup())
    theirs.judge(roll, "left")
    assert told(ours.take(theirs.backup())) == ""
    assert ours.exported()[0]["damaged"] == ["left"]

    ours.judge(roll, "right")
    theirs.judge(roll, "left", "right")
    for one, another, standing in ((ours, theirs, ["right"]), (theirs, ours, ["left", "right"])):
        assert "judged differently" in told(one.take(another.backup()))
        assert one.exported()[0]["damaged"] == standing
        assert len({str(entry.body) for entry in one.logbook.verdicts([roll.id])[roll.id]}) == 4
    assert added(ours.take(theirs.backup())) == added(theirs.take(ours.backup())) == {}


def test_another_face_under_one_identity_is_a_conflict_and_lends_ours_no_verdict(laptop):
    ours, theirs = laptop(), laptop()
    ours.roll(1, face=2)
    theirs.judge(theirs.roll(1, face=5))
    assert "other contents (face 5)" in told(ours.take(theirs.backup()))
    assert [(roll["face"], "chart" in roll) for roll in ours.exported()] == [(2, False)]
    assert [entry.body["face"] for entry in ours.logbook.entries("conflict", "verdict-aside")] == [5, 5]
    assert "other contents (face 2)" in told(theirs.take(ours.backup()))
    assert added(ours.take(theirs.backup())) == added(theirs.take(ours.backup())) == {}


def test_rolls_by_hand_on_two_copies_never_collide_and_taking_back_travels(laptop):
    ours, theirs = laptop(), laptop()
    hand = HandRolls(ours.logbook)
    slip = hand.add(1, "left")
    theirs.take(ours.backup())
    HandRolls(theirs.logbook).add(2)
    hand.take_back(slip.id)
    hand.take_back(hand.add(6).id)
    hand.add(3)
    assert added(theirs.take(ours.backup())) == {"rolls": 1, "taken_back": 1}
    assert told(ours.take(theirs.backup())) == ""
    assert [(roll["face"], roll["kind"]) for roll in ours.exported()] == [(2, "hand"), (3, "hand")]
    assert ours.exported() == theirs.exported()


def test_a_game_is_mailed_resumed_and_mailed_back(laptop):
    ours, theirs = laptop(released=True), laptop()
    ours.run("chart", "set", "genji", 4, 3)
    imported = theirs.take(ours.backup(game=1))
    assert (imported.game, theirs.logbook.count_games()) == (1, 1)
    assert theirs.run("export").stdout == ours.run("export", "--game", 1).stdout
    assert [name for name in theirs.files() if "/" in name] == []
    note(theirs, "your move")
    imported = ours.take(theirs.backup(game=1))
    assert (added(imported), imported.game) == ({"steps": 1}, 1)
    assert ours.run("game", "report").stdout == theirs.run("game", "report").stdout


def test_diverged_copies_are_both_kept_and_each_goes_on_by_itself(laptop):
    ours, theirs = laptop(released=True), laptop()
    stale = Path(ours.backup(game=1).rename(ours.home.parent / "stale.ejd"))
    theirs.take(stale)
    before = notes(ours, 1)
    note(ours, "mine"), note(theirs, "yours")
    imported = ours.take(theirs.backup(game=1))
    assert (imported.game, "Both are kept" in told(imported)) == (3, True)
    note(theirs, "more")
    assert added(ours.take(theirs.backup(game=1))) == {"steps": 1}
    assert (notes(ours, 1), notes(ours, 3)) == ([*before, "mine"], [*before, "yours", "more"])
    assert added(ours.take(stale)) == {}

    fresh = laptop()
    fresh.take(ours.backup())
    assert (fresh.logbook.count_games(), last_played(fresh.logbook).number) == (3, 3)
    assert added(fresh.take(ours.backup())) == {}


def test_a_chart_that_differs_is_kept_beside_the_owner_s_once(laptop):
    ours, theirs = laptop(), laptop()
    ours.put("charts/dan-no-ura.toml", "# mine\n"), ours.put("charts/same.toml", "# a\n")
    theirs.put("charts/Dan No Ura.toml", "# theirs\n"), theirs.put("charts/same.toml", "\ufeff# a\r\n")
    theirs.put("charts/dan-no-ura-2.toml", "# their second\n")
    theirs.logbook.append("chart-chosen", {"chart": "dan-no-ura"})
    imported = ours.take(theirs.backup())
    assert "kept as dan-no-ura-3" in told(imported)
    assert "dan-no-ura-3 was selected" in imported.details()[-1].en
    assert {name: data.strip() for name, data in ours.files().items() if "/" in name} == {
        "charts/dan-no-ura.toml": b"# mine",
        "charts/dan-no-ura-2.toml": b"# their second",
        "charts/dan-no-ura-3.toml": b"# theirs",
        "charts/same.toml": b"# a",
    }
    assert added(ours.take(theirs.backup())) == {}
    assert added(theirs.take(ours.backup())) == {"charts": 1}


def test_a_map_that_is_kept_beside_the_owner_s_is_still_of_its_game(laptop):
    ours, theirs = laptop(), laptop()
    ours.put("maps/strait.dan-no-ura.toml", "# mine"), theirs.put("maps/strait.dan-no-ura.toml", "# theirs")
    ours.take(theirs.backup())
    assert ours.files()["maps/strait-2.dan-no-ura.toml"] == b"# theirs"
    assert added(ours.take(theirs.backup())) == {}


def test_a_face_that_contradicts_its_count_and_draw_is_reported_wherever_it_goes(laptop):
    ours, theirs = laptop(), laptop()
    theirs.roll(1), theirs.roll(2)
    with theirs.logbook.temporarily_dropped("rolls_no_update"):
        theirs.logbook.query("UPDATE rolls SET face = 6 WHERE number = 2")
    backup = theirs.home.parent / "backup.ejd"
    for result in (theirs.run("export"), theirs.run("backup", "-o", backup), ours.run("import", backup)):
        assert "Roll 2 of journal j1 on e661 has face 6, which contradicts" in result.output
