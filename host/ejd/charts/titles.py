"""The titles of Epoch's series, as far as owners' accounts name them. docs/titles.md gives the sources."""

from typing import NamedTuple

from ejd.core.messages import Words

__all__ = ["TITLES", "Title"]


class Title(NamedTuple):
    key: str  # the name of its chart: built in, or made when the owner starts it
    number: int | None
    title: Words  # the English is our translation
    armies: tuple[Words, Words]  # which of them the panel has on the left is known only for Dan-no-ura


# These names are written into the owner's charts, so they are data, and not in ja.po.
_GERMANS, _ALLIES = Words(en="Germans", ja="ドイツ軍"), Words(en="Allies", ja="連合軍")
_JAPANESE, _BRITISH = Words(en="Japanese", ja="日本軍"), Words(en="British", ja="イギリス軍")

TITLES = (
    Title("bulge", 2, Words(en="The Battle of the Bulge", ja="バルジ大作戦"), (_GERMANS, _ALLIES)),
    Title(
        "sekigahara",
        3,
        Words(en="The Battle of Sekigahara", ja="決戦関ヶ原"),
        (Words(en="East", ja="東軍"), Words(en="West", ja="西軍")),
    ),
    Title("britain", 4, Words(en="The Battle of Britain", ja="英国の戦い"), (_GERMANS, _BRITISH)),
    Title(
        "kawanakajima",
        5,
        Words(en="The Battle of Kawanakajima", ja="川中島合戦"),
        (Words(en="Uesugi", ja="上杉軍"), Words(en="Takeda", ja="武田軍")),
    ),
    Title("normandy", 6, Words(en="The Normandy Landings", ja="史上最大の作戦"), (_ALLIES, _GERMANS)),
    Title(
        "midway",
        8,
        Words(en="The Battle of Midway", ja="ミッドウェー沖海戦"),
        (_JAPANESE, Words(en="Americans", ja="アメリカ軍")),
    ),
    Title(
        "dan-no-ura",
        11,
        Words(en="The Battle of Dan-no-ura", ja="決戦壇の浦"),
        (Words(en="Heike", ja="平家"), Words(en="Genji", ja="源氏")),
    ),
    Title("rommel", 12, Words(en="Rommel's Panzers", ja="ロンメル戦車軍団"), (_GERMANS, _BRITISH)),
    Title(
        "tsushima",
        None,
        Words(en="The Battle of Tsushima", ja="日本海大海戦"),
        (_JAPANESE, Words(en="Russians", ja="ロシア軍")),
    ),
)
