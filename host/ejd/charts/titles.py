"""The titles of Epoch's series, as far as owners' accounts name them. docs/titles.md gives the sources."""

from typing import NamedTuple

from ejd.words import Words

__all__ = ["TITLES", "Title"]


class Title(NamedTuple):
    key: str  # the name of its chart: built in, or made when the owner starts it
    number: int | None
    title: Words  # the English is our translation
    armies: tuple[Words, Words]  # which of them the panel has on the left is known only for Dan-no-ura


_GERMANS, _ALLIES = Words("Germans", "ドイツ軍"), Words("Allies", "連合軍")
_JAPANESE, _BRITISH = Words("Japanese", "日本軍"), Words("British", "イギリス軍")

TITLES = (
    Title("bulge", 2, Words("The Battle of the Bulge", "バルジ大作戦"), (_GERMANS, _ALLIES)),
    Title(
        "sekigahara",
        3,
        Words("The Battle of Sekigahara", "決戦関ヶ原"),
        (Words("East", "東軍"), Words("West", "西軍")),
    ),
    Title("britain", 4, Words("The Battle of Britain", "英国の戦い"), (_GERMANS, _BRITISH)),
    Title(
        "kawanakajima",
        5,
        Words("The Battle of Kawanakajima", "川中島合戦"),
        (Words("Uesugi", "上杉軍"), Words("Takeda", "武田軍")),
    ),
    Title("normandy", 6, Words("The Normandy Landings", "史上最大の作戦"), (_ALLIES, _GERMANS)),
    Title(
        "midway",
        8,
        Words("The Battle of Midway", "ミッドウェー沖海戦"),
        (_JAPANESE, Words("Americans", "アメリカ軍")),
    ),
    Title(
        "dan-no-ura",
        11,
        Words("The Battle of Dan-no-ura", "決戦壇の浦"),
        (Words("Heike", "平家"), Words("Genji", "源氏")),
    ),
    Title("rommel", 12, Words("Rommel's Panzers", "ロンメル戦車軍団"), (_GERMANS, _BRITISH)),
    Title(
        "tsushima",
        None,
        Words("The Battle of Tsushima", "日本海大海戦"),
        (_JAPANESE, Words("Russians", "ロシア軍")),
    ),
)
