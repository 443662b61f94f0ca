"""What the battery's readings say about its wiring, for each kind of battery."""

from typing import NamedTuple

from ejd.doctor.report import Report, pin_words
from ejd.link.messages import Status
from ejd.words import Words, sentences
from ejd_device.settings import Settings

__all__ = ["battery_of", "judge_battery"]


class Battery(NamedTuple):
    name: Words
    plausible_mv: range  # None that keeps the Pico running is outside these, so the divider is at fault.
    path: Words
    divider: Words


_BATTERIES = {
    "9v": Battery(
        Words("9 V", " 9V 角形"),
        range(3000, 10_500),
        Words(
            "Follow it through the switch, the 1N4001, the regulator, the 1N5817 and the TP0604 to VSYS "
            "(pin 39). Both diodes' bands point towards the Pico.",
            "スイッチ、1N4001、レギュレータ、1N5817、TP0604 を通って VSYS（39 番ピン）までたどってください。"
            "ダイオードの帯は、どちらも Pico 側です。",
        ),
        Words(
            "{pin} needs 100 k to the band of the 1N4001, and 33 k to ground.",
            "{pin}には、1N4001 の帯側へ 100 kΩ、GND へ 33 kΩ が必要です。",
        ),
    ),
    "3aa": Battery(
        Words("three-AA", "単3形 3本"),
        range(2000, 5600),
        Words(
            "Follow the box's red wire through the 1N5817 to VSYS (pin 39). The diode's band points towards "
            "the Pico. Check the box's switch, and that each cell is the right way round.",
            "電池ボックスの赤い線を、1N5817 を通って VSYS（39 番ピン）までたどってください。"
            "ダイオードの帯は Pico 側です。ボックスのスイッチと、電池の向きも確かめてください。",
        ),
        Words(
            "{pin} needs 100 k to the box's red wire, and 33 k to ground.",
            "{pin}には、電池ボックスの赤い線へ 100 kΩ、GND へ 33 kΩ が必要です。",
        ),
    ),
}
_KIND = Words(
    "If it is not a {kind} battery, correct the battery setting.",
    "{kind}でない場合は、電池の設定を直してください。",
)


def battery_of(settings: Settings) -> Battery:
    return _BATTERIES[settings.values.get("battery", "9v")]


def judge_battery(status: Status, stayed_on: bool, settings: Settings, findings: Report) -> None:
    usb, pin = map(pin_words, settings.power_pins)
    battery = battery_of(settings)
    facts = {
        "usb": usb,
        "pin": pin,
        "volts": f"{(status.battery_mv or 0) / 1000:.1f} V",
        "kind": battery.name,
    }
    fix = Words(
        "{usb} needs its divider: the smaller resistor to VBUS (pin 40), and the larger to ground.",
        "{usb}の分圧抵抗を確かめてください。小さいほうが VBUS（40 番ピン）側、大きいほうが GND 側です。",
    )
    if not status.on_usb:
        cause = Words(
            "{usb} reads low, so the device takes USB for its battery.",
            "{usb}が Low のため、USB 給電を電池と取り違えています。",
        )
    elif not stayed_on:
        cause = Words("The battery does not power the Pico.", "電池から Pico に電源が届いていません。")
        fix = battery.path
    elif status.battery_mv is None:
        cause = Words(
            "{usb} stayed high without USB, so the battery was not measured.",
            "USB を抜いても{usb}が High のままで、電池を測れませんでした。",
        )
    elif status.battery_mv not in battery.plausible_mv:
        cause = Words(
            "The battery input, {pin}, read {volts}, which no working {kind} battery gives.",
            "電池の入力・{pin}の値は {volts} でした。{kind}の電池ではありえない値です。",
        )
        fix = sentences(battery.divider, _KIND)
    elif status.battery_low:
        cause = Words(
            "The battery, read on {pin}, was low when last in use: {volts}.",
            "前回の使用時、電池（{pin}で測定）は消耗していました：{volts}。",
        )
        fix = sentences(Words("Replace it.", "交換してください。"), _KIND)
    else:
        good = Words(
            "Battery, {pin} and {usb}: {volts} when last in use.",
            "電池・{pin}と{usb}：前回の使用時は {volts}。",
        )
        findings.good(good.fill(**facts), "battery")
        return
    findings.fault(cause.fill(**facts), fix.fill(**facts), part="battery")
