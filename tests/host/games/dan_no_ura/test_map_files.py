import json
import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ejd.core.errors import EjdError
from ejd.games.dan_no_ura.map.battle import DanNoUraMap
from ejd.games.engine.map_files import check_map, parse_map, to_toml
from ejd.games.engine.map_store import add_map, delete_map, load_map, map_files, save_map
from ejd.games.engine.record import advance, begin
from tests.support.command import ejd
from tests.support.drawn_sea import PRACTICE, PRACTICE_TEXT

FIXTURE = Path(__file__).parents[3] / "fixtures" / "release-0.2" / "strait.dan-no-ura.toml"


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new", "at", "cause"),
    [
        ("format = 1", "format = 2", None, "Upgrade ejd"),
        ('game = "dan-no-ura"', 'game = "ohama"', None, "not a map for"),
        ('grid = "rows"', 'grid = "squares"', None, 'one of: "rows", "columns"'),
        ('grid = "rows"', 'gird = "rows"', None, "gird is not a key"),
        ('grid = "rows"', "grid = rows", None, "cannot be read"),
        ("< . A", "< ? A", None, "“?” in row 9"),
        ("< . A", "< A", None, "Row 9 of the board has 21 hexes"),
        ("< . A", "< A A", "board = [", "more than once"),
        ("< . A", "< h A", "board = [", "Mark 16 starting hexes, not 17"),
        ("< . A", "< G A", "board = [", "three leaders' hexes (G), not 4"),
        ("< . A", "< . h", "[ships.heike]", "need three leaders, not 4"),
        ('  "3 3 3', '  "3 13 3', None, "Hex 0207 is water"),
        ("white = 5", "white = 6", None, "ships.yoshitsune.white needs a whole number from 1 to 5"),
        ("white = 5\n", "", "[ships.yoshitsune]", "ships.yoshitsune.white needs"),
        ("[ships.antoku]", "[rules]\ncoast = 1\n[ships.antoku]", "coast = 1", "rules.coast must be one of"),
        ('title = "The Practice Strait"', "title = 1185-04-25", None, "title needs text"),
    ],
)
def test_a_bad_map_gets_its_line_and_cause(old, new, at, cause):
    text = PRACTICE_TEXT.replace(old, new, 1)
    line = line_of(text, at) if at else line_of(PRACTICE_TEXT, old)
    with pytest.raises(EjdError, match=rf"^mine\.toml, line {line}: .*{re.escape(cause)}") as refusal:
        parse_map(DanNoUraMap, text.encode(), "mine.toml")
    assert re.search(rf"{line}.*[ぁ-ん]", refusal.value.words.ja)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_a_map_from_a_japanese_windows_opens(encoding):
    text = (
        PRACTICE_TEXT.replace("\n", "\r\n")
        .replace("white = 5", "white　＝　５")
        .replace("< . A", "＜　．　Ａ")
    )
    assert (
        DanNoUraMap.read_map(parse_map(DanNoUraMap, text.encode(encoding), "f")).ships
        == DanNoUraMap.read_map(PRACTICE).ships
    )


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 13) | st.text("hH.#<3 ", max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["heike", "side"]), inner),
    max_leaves=4,
)


@settings(max_examples=80)
@given(st.sampled_from([*PRACTICE, "rules", *PRACTICE["ships"]["tomomori"]]), JUNK)
def test_any_value_is_taken_or_refused_in_words(key, value):
    ships = {**PRACTICE["ships"], "tomomori": {**PRACTICE["ships"]["tomomori"], key: value}}
    fields = {**PRACTICE, key: value} if key in (*PRACTICE, "rules") else {**PRACTICE, "ships": ships}
    try:
        check_map(DanNoUraMap, fields)
    except EjdError:
        return
    assert tomllib.loads(to_toml(fields).decode()) == fields


def test_a_saved_map_is_readable_and_never_replaces_another(tmp_path):
    mine = {**PRACTICE, "title": "My/Board: 壇の浦"}
    names = [save_map(DanNoUraMap, name, mine, tmp_path) for name in (None, "practice", "../elsewhere")]
    assert names == ["my-board-壇の浦", "my-board-壇の浦-2", "my-board-壇の浦-3"]
    assert save_map(DanNoUraMap, names[0], {**mine, "title": "Again"}, tmp_path) == names[0]
    assert load_map(DanNoUraMap, names[1], tmp_path) == mine
    assert f'    "{PRACTICE["board"][8]}",\n' in map_files(DanNoUraMap, tmp_path)[names[1]].read_text("utf-8")
    delete_map(DanNoUraMap, names[2], tmp_path)
    assert list(map_files(DanNoUraMap, tmp_path)) == [
        "practice",
        *sorted(names[:2], key=lambda name: name + "."),
    ]
    with pytest.raises(EjdError, match="cannot be deleted"):
        delete_map(DanNoUraMap, "practice", tmp_path)


def test_a_friends_map_is_kept_as_it_is_and_once(tmp_path):
    data = FIXTURE.read_bytes()
    assert [add_map(DanNoUraMap, FIXTURE.name, data, tmp_path) for _ in range(2)] == ["strait", "strait"]
    assert map_files(DanNoUraMap, tmp_path)["strait"].read_bytes() == data
    with pytest.raises(EjdError, match="format = 1"):
        add_map(DanNoUraMap, "empty.toml", b"", tmp_path)
    assert len(map_files(DanNoUraMap, tmp_path)) == 2


def test_simulate_counts_the_wins_and_logs_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("EJD_HOME", str(tmp_path))
    command = (
        "game",
        "simulate",
        "dan-no-ura",
        "--players",
        "greedy",
        "random",
        "--games",
        "3",
        "--seed",
        "7",
    )
    tally = json.loads(ejd(*command, "--json").stdout)
    assert list(tally) == ["games", "wins", "draws"]
    assert tally["games"] == sum(tally["wins"]) + tally["draws"] == 3
    assert re.search(rf"the Heike \(greedy\) +{tally['wins'][0]} ", ejd(*command).stdout)
    assert json.loads(ejd(*command, "--map", str(FIXTURE), "--json").stdout)["games"] == 3
    assert list(tmp_path.iterdir()) == []
    assert "Choose one of: practice" in ejd(*command, "--map", "nowhere").stderr
    assert "Give one of: dan-no-ura" in ejd("game", "simulate", "chess", *command[3:]).stderr


def test_a_game_that_was_stored_under_the_first_rules_replays():
    stored = FIXTURE.with_name("dan-no-ura-map-rules-1.jsonl").read_text("utf-8")
    opening, *events = map(json.loads, stored.splitlines())
    record = begin(DanNoUraMap.under(1), opening)
    for event in events:
        record, _ = advance(record, event)
    result = record.position.result()
    assert (result.winner, result.why.en) == ("heike", "Heike 8 points, Genji 5")
    assert [record.game.board.afloat(side) for side in DanNoUraMap.sides] == [12, 15]
