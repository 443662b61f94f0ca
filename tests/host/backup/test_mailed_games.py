"""Two players on their own laptops, who send each other games and backups."""

import json
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ejd.app import router
from ejd.app.app import App
from ejd.app.events import EventBus
from ejd.app.route import values_of
from ejd.charts.store import load_chart
from ejd.core.errors import EjdError
from ejd.fairness.recorded import read_sets
from ejd.games.engine.storage import stored_games
from tests.support.command import json_lines
from tests.support.playing import declared

pytestmark = pytest.mark.usefixtures("clock")

FIGHT = declared("heike", "yoshitsune")
TAPS = {"left": {"unit": "heike"}, "right": {"unit": "yoshitsune"}}
OTHER_TAPS = TAPS | {"left": {"unit": "heike", "damaged": True}}


class Player:
    """A laptop with the application open."""

    def __init__(self, laptop):
        self.laptop, self.number = laptop, 1
        self.app = App(laptop.logbook, EventBus(), virtual=False, home=laptop.home)
        self.app.presence.show("laptop", ["combat"])

    def close(self):
        self.app.close()

    def post(self, path, **values):
        route, in_path = router.find_route("POST", path)
        return route.handler(self.app, values_of(route, "confirmed=1", in_path, json.dumps(values).encode()))

    def step(self, kind, **fields):
        self.post(f"/api/games/{self.number}/events", event={"type": kind, **fields})

    def begin(self, game):
        self.post("/api/games", game=game)
        self.post("/api/keeper/watch", watching=True)
        if game == "dan-no-ura":
            self.step("settings", antoku="heike")
            self.step("phase", turn=1, side="heike", phase="melee")

    def open(self, number):
        self.number = number
        self.post(f"/api/games/{number}/resume")
        self.post("/api/keeper/watch", watching=True)

    def fight(self, face):
        if stored_games(self.laptop.logbook)[self.number - 1].name == "plain":
            self.post("/api/pairing", **TAPS)
        else:
            self.post(f"/api/games/{self.number}/declare", declared=FIGHT)
        return self.app.combat.enter(face)

    def receive(self, sender, whole=False):
        imported = self.laptop.take(sender.laptop.backup(None if whole else sender.number))
        self.open(imported.game or self.number)
        return imported

    def steps(self):
        return stored_games(self.laptop.logbook)[self.number - 1].read().steps

    def export(self, *options):
        return json_lines(self.laptop.run("export", "--json", *options).stdout)


@pytest.fixture
def player(laptop):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Player(laptop())))


def luck(logbook):
    """How many fights the luck figures count."""
    return sum(each.attacks.total() for each in read_sets(logbook))


def assert_records_agree(player):
    logbook, results, counted = player.laptop.logbook, {}, set()
    for kept in stored_games(logbook):
        reported = {}
        for step in kept.read().standing:
            if step.roll:
                roll = logbook.roll(step.roll)
                reported[roll.journal, roll.number] = step.event["verdict"]
        reported = {key: verdict for key, verdict in reported.items() if not verdict.get("taken_back")}
        fights = {key: verdict["damaged"] for key, verdict in reported.items() if verdict["question"]}
        rows = {(row["journal"], row["number"]): row for row in player.export("--game", kept.number)}
        assert reported.keys() <= rows.keys()
        assert {key: row["damaged"] for key, row in rows.items() if "damaged" in row} == fights
        results = {key: (kept.number, damaged) for key, damaged in fights.items()} | results
        counted |= reported.keys()
    rows = {(row["journal"], row["number"]): row for row in player.export()}
    assert counted <= rows.keys()
    assert {key: (row["game"], row["damaged"]) for key, row in rows.items() if "damaged" in row} == results
    assert luck(logbook) == len(results)


def act(player, other, action):
    newest = [roll.id for roll in player.laptop.logbook.newest_rolls(1)]
    if action == "fight":
        player.fight(6)
    elif action == "undo":
        player.step("undo")
    elif action == "note":
        player.step("note", text="tea")
    elif action == "first game":
        player.open(1)
    elif action in ("game", "backup"):
        player.receive(other, whole=action == "backup")
        assert_records_agree(player)
        assert not any(player.receive(other, whole=action == "backup").counts().values())
    elif newest and newest[0] in [step.roll for step in player.steps()]:
        if action == "take back":
            player.app.combat.take_back(newest[0])
        elif stored_games(player.laptop.logbook)[0].name == "plain":
            player.app.combat.pair_afterwards(newest[0], OTHER_TAPS)


ACTIONS = ["fight", "undo", "note", "take back", "correct", "first game", "game", "backup"]


@settings(max_examples=15)
@given(
    st.sampled_from(["dan-no-ura", "plain"]),
    st.lists(st.tuples(st.sampled_from("AB"), st.sampled_from(ACTIONS)), max_size=10),
)
@example("dan-no-ura", [("B", "undo"), ("A", "note")])
@example("dan-no-ura", [("B", "undo"), ("B", "take back"), ("A", "note")])
@example("dan-no-ura", [("B", "undo"), ("A", "note"), ("A", "game"), ("A", "first game"), ("A", "undo")])
@example("plain", [("A", "correct"), ("B", "game"), ("A", "undo")])
@example("plain", [("A", "take back"), ("B", "game"), ("A", "undo")])
@example("plain", [("B", "take back"), ("A", "note")])
@example("plain", [("B", "correct"), ("A", "note"), ("B", "game"), ("B", "undo"), ("B", "undo")])
def test_after_any_merge_each_game_s_report_export_and_luck_agree(player, game, actions):
    a, b, newcomer = player(), player(), player()
    a.begin(game)
    a.fight(6)
    b.receive(a)
    for who, action in actions:
        with suppress(EjdError):  # such as a fight with no unit left
            act(*((a, b) if who == "A" else (b, a)), action)
    for receiver, sender in ((a, b), (newcomer, a), (b, a)):
        act(receiver, sender, "game")


def test_an_undo_in_another_copy_leaves_the_export_as_it_was(player):
    a, b = player(), player()
    a.begin("dan-no-ura")
    roll = a.fight(6)
    b.receive(a)
    b.step("undo")
    b.app.combat.take_back(roll.id)
    a.step("note", text="tea")
    before = a.export()
    assert a.receive(b).game == 2
    assert a.export() == a.export("--game", 1) == before


JUDGE = ("judge", "heike", "yoshitsune", "--roll", 3, "--json")


def set_bar(player, unit, white, yellow):
    assert player.laptop.run("chart", "set", unit, white, yellow).exit_code == 0
    player.app.combat.reread_chart()


def bars(player, roll):
    return player.laptop.logbook.verdicts([roll.id])[roll.id][-1].body["bars"]


@pytest.mark.parametrize("game", ["dan-no-ura", "plain"])
@pytest.mark.parametrize("has_own_chart", [False, True])
def test_a_mailed_game_brings_its_bars_and_leaves_the_receiver_s_alone(player, game, has_own_chart):
    a, b = player(), player()
    a.begin(game)
    set_bar(a, "heike", 1, 1)  # after it began, and before its first fight
    if has_own_chart:
        set_bar(b, "heike", 5, 4)
    before = b.laptop.run(*JUDGE), b.app.current_chart.chart
    assert before[0].exit_code == 0
    b.receive(a)
    assert bars(b, b.fight(1))["left"] == 1
    b.post("/api/keeper/watch", watching=False)
    assert (b.laptop.run(*JUDGE).stdout, b.app.current_chart.chart) == (before[0].stdout, before[1])
    assert not b.laptop.logbook.has_entry("chart-chosen")


def test_any_title_is_mailed_with_its_chart_before_its_first_fight(player):
    a, b = player(), player()
    a.laptop.put("charts/river.toml", 'title = "River"\n[tables.weather]\ncells = [1, 2, 3, 4, 5, "Fog"]\n')
    a.post("/api/chart/choose", chart="river")
    a.begin("plain")
    a.post("/api/chart/choose", chart="practice")
    b.receive(a)
    b.post("/api/pairing", table="weather")
    b.app.combat.enter(6)
    assert "Fog" in b.laptop.run("game", "report").stdout


def test_a_bar_entered_in_a_game_goes_to_the_owner_s_chart_only_where_it_began(player):
    a, b = player(), player()
    a.begin("dan-no-ura")
    a.post("/api/chart/enter", chart="game:1", place=["units", "genji", "white"], value=4)
    assert load_chart("dan-no-ura", a.laptop.home).unit("genji").white == 4
    b.receive(a)
    b.post("/api/chart/enter", chart="game:1", place=["units", "tomomori", "white"], value=5)
    with pytest.raises(EjdError, match="needs that row"):
        b.post("/api/chart/remove-row", chart="game:1", group="units", key="genji")
    a.step("note", text="while waiting")
    b.receive(a)
    assert "has another chart" in a.receive(b).details()[-1].en
    assert a.laptop.logbook.count_games() == 1
    a.post("/api/games/1/declare", declared=declared("tomomori", "genji"))
    assert bars(a, a.app.combat.enter(1)) == {"left": 5, "right": 4}
    for each in (a, b):
        assert load_chart("dan-no-ura", each.laptop.home).unit("tomomori").white is None


def test_a_backup_leaves_the_chart_and_the_choice_of_a_laptop_in_use(player):
    a, b = player(), player()
    set_bar(a, "heike", 1, 1)
    a.post("/api/chart/choose", chart="practice")
    a.post("/api/chart/choose", chart="dan-no-ura")
    b.laptop.judge(b.laptop.roll(1))
    before = b.laptop.run(*JUDGE).stdout
    assert "kept as dan-no-ura-2" in b.laptop.take(a.laptop.backup()).conflicts()[0].en
    assert b.laptop.run(*JUDGE).stdout == before
    assert not b.laptop.logbook.has_entry("chart-chosen")


@pytest.mark.parametrize(
    "file", ["fixtures/release-0.2/mailed-game.ejd", "fixtures/release-0.3/game-with-chart.ejd"]
)
def test_each_release_s_game_file_is_played_on_its_sender_s_chart(player, file):
    b = player()
    b.open(b.laptop.take(Path(__file__).parents[2] / file).game)
    assert bars(b, b.fight(1))["left"] == 1
    assert load_chart("dan-no-ura", b.laptop.home).unit("heike").white > 1


def test_a_roll_of_a_finished_game_is_not_changed_behind_its_report(player):
    a = player()
    a.begin("plain")
    roll = a.fight(6)
    a.step("result", winner="left")
    for change, values in (("take-back", {}), ("pairing", {"pairing": OTHER_TAPS})):
        with pytest.raises(EjdError, match="Play on"):
            a.post(f"/api/rolls/{roll.id}/{change}", **values)
    assert_records_agree(a)


def test_the_list_of_games_says_which_of_two_diverged_games_is_the_copy(player):
    a, b = player(), player()
    a.begin("dan-no-ura")
    b.receive(a)
    a.step("note", text="tea")
    b.step("note", text="coffee")
    a.receive(b)
    listed = json_lines(a.laptop.run("game", "list", "--json").stdout)
    assert [row.get("copy_of") for row in listed] == [None, 1]
    assert a.laptop.run("game", "list").stdout.endswith("[imported copy of game 1]\n")
