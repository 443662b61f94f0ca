"""What a device's status gives cause to say, for the page, the terminal and the check-up alike."""

from typing import NamedTuple

from ejd.link.messages import Status
from ejd.words import Words, sentences

__all__ = ["RESTARTED", "Notice", "crashed", "notices"]

RESTARTED = Words(
    "The device was stopped at the REPL. Restarting it.", "装置が REPL で止まっていたので、再起動します。"
)


class Notice(NamedTuple):
    """`key` is the status field that it rests on. `str()` is for a terminal, and ends with `hint`."""

    key: str
    cause: Words
    advice: Words
    hint: str = ""
    is_fault: bool = True

    @property
    def words(self) -> Words:
        return sentences(self.cause, self.advice)

    def __str__(self) -> str:
        return f"{self.words.en} {self.hint}".rstrip()


_FAULTY = Notice(
    "oscillator",
    Words("The oscillator is faulty.", "発振器が故障しています。"),
    Words("Rolls stay fair without it.", "発振器がなくても出目は公平です。"),
    "`ejd doctor` finds the fault.",
)
_ABSENT = Notice(
    "oscillator",
    Words("The oscillator is absent.", "発振器がありません。"),
    Words("It is optional: rolls are fair without it.", "省略できる部品で、なくても出目は公平です。"),
    is_fault=False,
)
_LOW = Notice(
    "battery_low",
    Words("The battery was low when last used.", "前回の使用時に電池が消耗していました。"),
    Words("Replace it.", "交換してください。"),
)
_HUNG_NAP = Notice(
    "crash",
    Words(
        "A nap hung, so naps are off until the next switch-on.",
        "省電力待機から戻れなかったため、次に電源を入れるまで省電力待機を止めています。",
    ),
    Words("If it happens again, set naps off.", "繰り返す場合は、設定で「省電力待機」をオフにしてください。"),
    "`ejd config naps off` does that.",
)


def notices(status: Status) -> list[Notice]:
    found = []
    if status.oscillator == "faulty":
        found.append(_FAULTY)
    elif status.oscillator == "absent" and status.kind == "pico":
        found.append(_ABSENT)
    if status.battery_low:
        found.append(_LOW)
    if status.flash_error:
        found.append(_flash_failed(status.flash_error))
    if status.settings_error:
        found.append(_settings_unused(status.settings_error))
    if status.crash:
        found.append(crashed(status.crash))
    return found


def crashed(text: str) -> Notice:
    if text.startswith("a nap hung"):
        return _HUNG_NAP
    return Notice(
        "crash",
        Words(
            "The firmware crashed and started again: {text}.",
            "ファームウェアが異常終了し、再起動しました（{text}）。",
        ).fill(text=text),
        Words(
            "If it goes on, install the firmware afresh.", "続く場合はファームウェアを入れ直してください。"
        ),
        "`ejd flash` does that.",
    )


def _flash_failed(text: str) -> Notice:
    return Notice(
        "flash_error",
        Words(
            "The device cannot write its journal ({text}), so it may hold rolls only in RAM.",
            "装置がフラッシュメモリに書き込めません（{text}）。出目が RAM にしかない恐れがあります。",
        ).fill(text=text),
        Words(
            "Keep it switched on until they are fetched, and remove other files from it if it is full.",
            "取り込みが終わるまで電源を切らないでください。容量がいっぱいなら、ほかのファイルを削除してください。",
        ),
        "`ejd log` fetches them.",
    )


def _settings_unused(text: str) -> Notice:
    return Notice(
        "settings_error",
        Words(
            "The saved settings are not in use ({text}), so the defaults apply.",
            "保存された設定を使えないため（{text}）、初期設定で動いています。",
        ).fill(text=text),
        Words("Set them again.", "設定し直してください。"),
        "`ejd config --reset` clears the file whose settings were not used.",
    )
