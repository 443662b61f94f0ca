from ejd.charts.questions import attack, lookup
from ejd.charts.store import load_chart
from ejd.charts.verdict_text import sentence, verdict_texts


def test_a_verdict_is_told_in_both_languages():
    volley = attack(load_chart(), "heike", "yoshitsune", ["left"], "right").read(6)
    assert verdict_texts(volley) == {
        "matchup": ("Yoshitsune shoots at Ordinary Heike (damaged)", "義経が平家の兵（損傷）を射る"),
        "outcome": ("Ordinary Heike eliminated", "平家の兵は除去"),
        "result": ("Ordinary Heike eliminated", "平家の兵は除去"),
        "assumptions": [
            ("Arrows hit only where the attacker would win a melee", "矢は白兵戦なら勝つ列でのみ命中")
        ],
        "winner": "right",
    }


def test_a_table_has_no_winner():
    weather = lookup(load_chart("practice"), "weather").read(4)
    assert verdict_texts(weather)["winner"] is None
    assert sentence(weather, "ja") == "天候、出目 4：雨。"
