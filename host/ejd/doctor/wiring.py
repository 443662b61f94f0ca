"""What each symptom says about the wiring. Pins are those of the device's own settings."""

from ejd.doctor.battery import judge_battery as judge_battery
from ejd.doctor.report import Report, pin_words
from ejd.words import Words, listed
from ejd_device.oscillator import ABSENT, HEALTHY, MAX_HZ, MIN_HZ
from ejd_device.settings import Settings

SIDES = {"left": Words("left", "左"), "right": Words("right", "右"), "shared": Words("shared", "共用")}

_GROUND = Words("ground", "GND")


def judge_lamp(face: int, lit: set[int], settings: Settings, findings: Report) -> None:
    pin = pin_words(settings.lamp_pins[face - 1])
    lamp = Words("Lamp {face}, {pin}", "ランプ {face}・{pin}").fill(face=face, pin=pin)
    part = f"lamp-{face}"
    if lit == {face}:
        findings.good(_works(lamp), part)
    elif not lit:
        far_end = Words("3V3 (pin 36)", "3V3（36 番ピン）") if settings.lamps_active_low else _GROUND
        findings.fault(
            Words("{lamp}, stays dark.", "{lamp}が点灯しません。").fill(lamp=lamp),
            Words(
                "Turn the LED round. If it is still dark, follow {pin} through 330 ohm and the LED to {end}.",
                "LED の向きを逆にしてください。それでも点かなければ、{pin}から 330 Ω、LED、{end} までの配線を"
                "たどってください。",
            ).fill(pin=pin, end=far_end),
            part=part,
        )
    elif lit == set(range(1, 7)) - {face}:
        findings.fault(
            Words(
                "{lamp}, is dark while all the others are lit: the lamps work the other way up.",
                "{lamp}だけが消えて、ほかが点いています。点灯の極性が逆です。",
            ).fill(lamp=lamp),
            part=part,
            change={"lamps_active_low": "off" if settings.lamps_active_low else "on"},
        )
    elif len(lit) == 1:
        findings.fault(
            Words(
                "{lamp}: that pin lights lamp {other} instead.",
                "{lamp}：このピンでランプ {other} が点きます。",
            ).fill(lamp=lamp, other=min(lit)),
            Words(
                "Move its wire to lamp {face}, or put the pins in the lamps' order in the settings.",
                "配線をランプ {face} につなぎ替えるか、設定でピンをランプの順に並べてください。",
            ).fill(face=face),
            "`ejd config lamp_pins` shows and sets them.",
            part=part,
        )
    else:
        others = listed(pin_words(settings.lamp_pins[other - 1]) for other in sorted(lit - {face}))
        findings.fault(
            Words("{lamp}: other lamps are lit too.", "{lamp}：ほかのランプも点きます。").fill(lamp=lamp),
            Words(
                "Look for a solder bridge or a stray wire that joins {others} to {pin} or to a supply.",
                "{others}が、はんだブリッジや余分な線で{pin}や電源につながっていないか調べてください。",
            ).fill(others=others, pin=pin),
            part=part,
        )


def stuck_button(side: str, gpio: int, findings: Report) -> None:
    findings.fault(
        Words("{button}, stays down.", "{button}が押されたままです。").fill(button=_button(side, gpio)),
        Words(
            "The pin is shorted to ground. A four-legged switch may need a quarter turn: use two "
            "diagonal legs.",
            "ピンが GND に短絡しています。4 本足のタクトスイッチは 90 度回すと直ることがあります。"
            "対角の 2 本の足を使ってください。",
        ),
        part=_button_part(side),
    )


def judge_button(side: str, index: int, pressed: int, settings: Settings, findings: Report) -> None:
    own, others = settings.button_pins[index], settings.button_pins[1 - index]
    names = {"button": _button(side, own), "pin": pin_words(own), "other": pin_words(others)}
    part = _button_part(side)
    if pressed == 1 << index or (pressed and settings.shared_button):
        findings.good(_works(names["button"]), part)
    elif not pressed:
        findings.fault(
            Words("{button}: no press was seen.", "{button}：押されたことを検出できません。").fill(**names),
            Words(
                "Pressing it must join {pin} to ground. Check both wires.",
                "押すと{pin}が GND につながる必要があります。両方の線を確かめてください。",
            ).fill(**names),
            part=part,
        )
    elif pressed >> index & 1:
        findings.fault(
            Words("{button}, pulls {other} down too.", "{button}を押すと、{other}も反応します。").fill(
                **names
            ),
            Words(
                "Separate the two. If the frame has one circuit for both, make it a shared button.",
                "2 つの回路を分けてください。もともと左右でひとつの回路なら、「ボタン共用」にしてください。",
            ),
            part=part,
            change={"shared_button": "on"},
        )
    else:
        left, right = settings.button_pins
        findings.fault(
            Words("{button}, is wired to {other} instead.", "{button}が{other}につながっています。").fill(
                **names
            ),
            Words(
                "Swap the two wires, or the two pins in the settings.",
                "2 本の線を入れ替えるか、設定でピンを入れ替えてください。",
            ),
            part=part,
            change={"button_pins": f"{right},{left}"},
        )


def judge_piezo(heard: bool, settings: Settings, findings: Report) -> None:
    first, *second = map(pin_words, settings.piezo_pins)
    piezo = Words("Piezo, {pins}", "圧電スピーカー・{pins}").fill(
        pins=_both(first, *second) if second else first
    )
    if not heard:
        findings.fault(
            Words("{piezo}, is silent.", "{piezo}が鳴りません。").fill(piezo=piezo),
            Words(
                "It goes from {first} to {second}, with 470 ohm in series. It must be a passive piezo, not a "
                "buzzer with its own tone.",
                "{first}と{second}の間に、470 Ω と直列につなぎます。発振回路を内蔵したブザーは使えません。",
            ).fill(first=first, second=second[0] if second else _GROUND),
            part="piezo",
        )
    elif settings.sound:
        findings.good(_works(piezo), "piezo")
    else:
        muted = Words("{piezo}, works, but rolls are muted.", "{piezo}は鳴りますが、設定で消音されています。")
        findings.note(muted.fill(piezo=piezo), "piezo", {"sound": "on"})


def judge_oscillator(health: str, hz: int, settings: Settings, findings: Report) -> None:
    output, enable = map(pin_words, settings.oscillator_pins)
    facts = {"output": output, "enable": enable, "rate": f"{hz / 1000:.1f} kHz"}
    if health == HEALTHY:
        good = Words("Oscillator, {output} and {enable}: {rate}.", "発振器・{output}と{enable}：{rate}。")
        findings.good(good.fill(**facts), "oscillator")
        return
    if health == ABSENT:
        absent = Words(
            "Oscillator: absent. It is optional. If you fitted one, its output (the 555's pin 3) does not "
            "reach {output}.",
            "発振器はありません（省略できます）。付けた場合は、出力（555 の 3 番ピン）が{output}に"
            "届いていません。",
        )
        findings.note(absent.fill(**facts), "oscillator")
        return
    if not hz:
        cause = Words(
            "The oscillator does not run: {output} stays low.",
            "発振器が動きません。{output}が Low のままです。",
        )
        fix = Words(
            "Check that {enable} reaches the 555's pin 4, that its pin 8 has 3.3 V, and that it is a CMOS "
            "type such as the TLC555.",
            "{enable}が 555 の 4 番ピンにつながっているか、8 番ピンに 3.3 V が来ているか、"
            "TLC555 などの CMOS 型かを確かめてください。",
        )
    elif MIN_HZ <= hz <= MAX_HZ:
        cause = Words(
            "The oscillator runs at {rate} on {output}, but does not stop.",
            "発振器は{output}で {rate} で動いていますが、止まりません。",
        )
        fix = Words(
            "The 555's pin 4 must go to {enable}, not to the supply.",
            "555 の 4 番ピンは、電源ではなく{enable}につないでください。",
        )
    else:
        facts["span"] = f"{MIN_HZ // 1000}-{MAX_HZ // 1000} kHz"
        cause = Words(
            "The oscillator runs at {rate} on {output}, outside {span}.",
            "発振器の周波数は{output}で {rate} で、{span} の範囲外です。",
        )
        fix = Words(
            "Check its 10 k resistor, and its 1 nF capacitor (marked 102).",
            "10 kΩ の抵抗と、1 nF のコンデンサ（表示は 102）を確かめてください。",
        )
    findings.fault(cause.fill(**facts), fix.fill(**facts), part="oscillator")


def _works(part: Words) -> Words:
    return Words("{part}.", "{part}は正常です。").fill(part=part)


def _both(first: Words, second: Words) -> Words:
    return Words("{first} and {second}", "{first}と{second}").fill(first=first, second=second)


def _button(side: str, gpio: int) -> Words:
    return Words("The {side} button, {pin}", "{side}ボタン・{pin}").fill(
        side=SIDES[side], pin=pin_words(gpio)
    )


def _button_part(side: str) -> str:
    return "right" if side == "right" else "left"
