import pytest

from ejd.charts.editing import change_chart
from ejd.charts.questions import attack, lookup
from ejd.charts.store import load_chart
from ejd.charts.verdict_text import outcome, sentence, verdict_texts
from ejd.games.dan_no_ura.rules.combat import log_line
from tests.support.command import ejd


def test_a_verdict_is_told_in_both_languages():
    volley = attack(load_chart(), "heike", "yoshitsune", ["left"], "right").read(6)
    assert verdict_texts(volley) == {
        "matchup": ("Yoshitsune shoots at Ordinary Heike (damaged)", "義経が平家の兵（損傷）を射る"),
        "outcome": ("Ordinary Heike eliminated", "平家の兵を除去"),
        "result": ("Ordinary Heike eliminated", "平家の兵を除去"),
        "assumptions": [
            ("Arrows hit only where the attacker would win a melee", "矢は白兵戦なら勝つ列でのみ命中")
        ],
        "winner": "right",
    }


def test_a_table_has_no_winner():
    weather = lookup(load_chart("practice"), "weather").read(4)
    assert verdict_texts(weather)["winner"] is None
    assert sentence(weather, "ja") == "天候、出目 4：雨。"


@pytest.fixture
def cavalry():
    """Both armies have a unit called Cavalry."""
    names = {"name": "Cavalry", "name_ja": "騎兵"}
    return change_chart("practice", {"units": {"riders": names, "marines": names}}).load()


def test_units_with_one_name_are_told_apart_by_their_armies(cavalry):
    fight = attack(cavalry, "riders", "marines")
    assert (
        sentence(fight.read(1))
        == "Cranes Cavalry against Turtles Cavalry, face 1: Turtles Cavalry eliminated."
    )
    assert outcome(fight.read(6), "ja") == "鶴軍の騎兵を除去"
    assert outcome(attack(cavalry, "riders", "admiral").read(6)) == "Cranes Cavalry eliminated"
    assert outcome(attack(cavalry, "general", "admiral").read(6)) == "General eliminated"


def test_a_stored_verdict_that_names_no_armies_says_left_or_right(cavalry):
    stored = attack(cavalry, "riders", "marines").read(1)
    del stored["forces"]
    assert outcome(stored) == "Right Cavalry eliminated"


def test_the_terminal_and_the_export_name_the_army(cavalry):
    said = ejd("roll", "riders", "marines", "--chart", "practice", "--virtual").stdout
    for text in (said, ejd("export").stdout):
        assert "Cranes Cavalry against Turtles Cavalry" in text


def test_a_games_log_names_the_army():
    chart = change_chart("dan-no-ura", {"units": {"yoshitsune": {"name": "Ordinary Heike"}}}).load()
    fight = attack(chart, "heike", "yoshitsune")
    fighters = {"heike": (fight.left.called, False), "genji": (fight.right.called, False)}
    assert "Genji Ordinary Heike eliminated" in log_line("heike", fighters, fight.read(1), False).words.en
