"""The device's settings as an owner reads and types them, for the terminal and the page."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from ejd.errors import EjdError
from ejd.words import Words
from ejd_device.settings import DEFAULTS, Settings

__all__ = [
    "SETTINGS",
    "Setting",
    "checked_changes",
    "known_settings",
    "not_offered",
    "setting_key",
    "setting_value",
]


class Setting(NamedTuple):
    label: Words
    meaning: Words
    choices: Mapping[str, Words] = {}  # none for a number or a list of pins
    is_wiring: bool = False


_SWITCH = {"on": Words("On", "オン"), "off": Words("Off", "オフ")}
_SWITCH_WORDS = {"true": "on", "yes": "on", "1": "on", "false": "off", "no": "off", "0": "off"}
_LONGEST_VALUE = 32
# The firmware has no room for Japanese, so its reasons for refusing a setting are known here by their shape.
_REASONS = {
    r"takes a whole number from 0 to (\d+)": r"0〜\1 の整数にしてください",
    r"GPIO numbers, like ([\d,]*\d)": r"\1 のように GPIO 番号を並べてください",
    r"(GP\d+) is not on the Pico's edge": r"\1 は Pico の端子にありません。0〜22 か 26〜28 を使ってください",
    r"(GP\d+) is already in (\w+)": r"\1 は\2で使われています。別のピンにしてください",
    r"antiphase needs": "逆相で鳴らすには、12,13 のように偶数の GPIO とその次を使ってください",
    r"only an odd GPIO": "パルスを数えられるのは奇数の GPIO だけです。最初に奇数を指定してください",
    r"(GP\d+) and the piezo's (GP\d+)": r"\1 と圧電スピーカーの \2 は PWM が重なります。片方を変えてください",
    r"the second reads the battery": "2 番目は電池の測定に使います。26、27、28 のどれかにしてください",
}

SETTINGS = {
    "sound": Setting(Words("Sound", "音"), Words("chirps: on or off", "ランプが回るときの音"), _SWITCH),
    "spin_ms": Setting(
        Words("Slow-down (ms)", "減速時間（ミリ秒）"),
        Words("how long the light slows down, 0-5000", "光が止まるまでの時間。0〜5000"),
    ),
    "sleep_minutes": Setting(
        Words("Sleep after (minutes)", "スリープまで（分）"),
        Words(
            "idle time on battery before sleep, up to 240; 0 for never",
            "電池使用時にスリープするまでの時間。240 まで。0 でスリープなし",
        ),
    ),
    "naps": Setting(
        Words("Naps", "省電力待機"),
        Words(
            "on saves the battery between rolls, with the result lit", "出目を点灯したまま、電池を節約します"
        ),
        _SWITCH,
    ),
    "battery": Setting(
        Words("Battery", "電池"),
        Words("its kind, for the low warning: 9v or 3aa", "残量警告に使う電池の種類"),
        {"9v": Words("9 V", "9V 角形"), "3aa": Words("Three AA", "単3形 3本")},
    ),
    "lamps_active_low": Setting(
        Words("Lamps light on low", "Low で点灯"),
        Words("on if a lamp lights when its pin is low", "ピンが Low のときに点灯する配線ならオン"),
        _SWITCH,
        is_wiring=True,
    ),
    "shared_button": Setting(
        Words("Shared button", "ボタン共用"),
        Words("on if both players' buttons are one circuit", "左右のボタンがひとつの回路ならオン"),
        _SWITCH,
        is_wiring=True,
    ),
    "lamp_pins": Setting(
        Words("Lamp pins", "ランプのピン"),
        Words("GPIOs of lamps 1-6", "ランプ 1〜6 の GPIO 番号"),
        is_wiring=True,
    ),
    "button_pins": Setting(
        Words("Button pins", "ボタンのピン"),
        Words("GPIOs of the left and right buttons", "左と右のボタンの GPIO 番号"),
        is_wiring=True,
    ),
    "piezo_pins": Setting(
        Words("Piezo pins", "圧電スピーカーのピン"),
        Words("two GPIOs in antiphase, one, or none", "逆相で鳴らす GPIO 2 本、1 本、または none（なし）"),
        is_wiring=True,
    ),
    "oscillator_pins": Setting(
        Words("Oscillator pins", "発振器のピン"),
        Words("GPIOs of its output and its enable, or none", "出力と制御の GPIO 番号、または none（なし）"),
        is_wiring=True,
    ),
    "power_pins": Setting(
        Words("Power pins", "電源検出のピン"),
        Words(
            "GPIOs that sense USB and the battery, or none",
            "USB と電池を検出する GPIO 番号、または none（なし）",
        ),
        is_wiring=True,
    ),
}


def known_settings(values: Mapping[str, str]) -> Settings:
    """A newer firmware may have more settings, and an older one fewer."""
    return Settings({key: value for key, value in values.items() if key in DEFAULTS})


def checked_changes(current: Mapping[str, str], typed: Mapping[str, str]) -> dict[str, str]:
    """As the device spells them. What it would refuse is refused here, in both languages."""
    changes = {setting_key(word): setting_value(setting_key(word), value) for word, value in typed.items()}
    if missing := [key for key in changes if key not in current]:
        raise not_offered(missing[0])
    try:
        known_settings({**current, **changes})
    except ValueError as error:
        raise EjdError(_in_both_languages(str(error))) from error
    return changes


def _in_both_languages(reason: str) -> Words:
    """The firmware's reason, with settings called by their labels."""
    matches = ((re.search(pattern, reason), text) for pattern, text in _REASONS.items())
    japanese = next((found.expand(text) for found, text in matches if found), "この値にはできません")
    if key := next((key for key in SETTINGS if reason.startswith(key)), None):
        japanese = f"{key}：{japanese}"
    keys = rf"^(?:{'|'.join(SETTINGS)})|[a-z]+_pins"
    return Words(
        re.sub(keys, lambda found: f"“{SETTINGS[found[0]].label.en}”", reason) + ".",
        re.sub(keys, lambda found: f"「{SETTINGS[found[0]].label.ja}」", japanese) + "。",
    )


def setting_key(word: str) -> str:
    key = _plain(word).replace("-", "_")
    if key not in DEFAULTS:
        unknown = Words(
            "There is no setting called {word}. The settings are {keys}.",
            "{word} という設定はありません。設定は {keys} です。",
        )
        raise EjdError(unknown.fill(word=word, keys=", ".join(DEFAULTS)))
    return key


def setting_value(key: str, word: str) -> str:
    """The value as the device spells it. The device has the last word on whether it is right."""
    value = ",".join(_plain(word).replace("gp", "").replace(",", " ").replace("、", " ").split())
    if not 0 < len(value) <= _LONGEST_VALUE or not (value.isascii() and value.replace(",", "").isalnum()):
        raise _cannot_be(key, word)
    return _SWITCH_WORDS.get(value, value) if DEFAULTS[key] in _SWITCH else value


def _cannot_be(key: str, word: str) -> EjdError:
    setting = SETTINGS[key]
    words = Words(
        "{name} cannot be {word!r}. It is {meaning}; the default is {default}.",
        "「{name}」は {word!r} にできません（{meaning}）。初期値は {default} です。",
    )
    name = Words(key, setting.label.ja)
    return EjdError(words.fill(name=name, word=word, meaning=setting.meaning, default=DEFAULTS[key]))


def not_offered(key: str) -> EjdError:
    words = Words(
        "This device's firmware is too old to have the setting {key}. Update it.",
        "この装置のファームウェアは古いため、設定 {key} がありません。更新してください。",
    )
    return EjdError(words.fill(key=key), hint="`ejd flash` does that.")


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKC", word).lower()
