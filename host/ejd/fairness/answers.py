"""A report's answers in plain words, for the terminal, the plot and the page alike."""

from collections.abc import Mapping
from typing import NamedTuple

from ejd.fairness.report import Finding, Report
from ejd.rules.chart import FACES
from ejd.words import Words, counted, sentences

__all__ = ["CANNOT_TELL", "FEW_ROLLS", "Answer", "answers_to", "percent"]

FEW_ROLLS = 300  # below this, even a face that comes up one time in four usually goes unnoticed

CANNOT_TELL = Words("Cannot tell", "判断できません")
_YES = Words("Yes", "はい")
_NO = Words("No", "いいえ")
_NO_SIGN = Words("No sign of it", "その兆候なし")
_QUESTIONS = {
    "bias": Words("Is the die biased?", "出目は偏っている？"),
    "buttons": Words("Do the two buttons differ?", "左右のボタンに差はある？"),
    "order": Words("Does a roll depend on the one before?", "直前の出目に左右される？"),
    "streak": Words("Was that streak unusual?", "あの連続は珍しい？"),
    "luck": Words("Was a side lucky in battle?", "戦闘で運がよかった側は？"),
}


class Answer(NamedTuple):
    key: str
    question: Words
    alarm: bool
    verdict: Words  # a word or two, with no full stop
    reason: Words


def answers_to(report: Report, forces: Mapping[str, Words]) -> list[Answer]:
    """Those that these rolls can give. `forces` names the left and right sides of the chart."""
    found = [_bias(report)]
    if report["buttons"]:
        found.append(_buttons(report["buttons"]))
    if report["order"]:
        found += [_order(report["order"], report["rolls"]), _streak(report["streak"], report["rolls"])]
    if report["luck"] or report["source"] in ("buttons", "virtual", "hand"):
        found.append(_luck(report["luck"], report["counts"], forces))
    return found


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def _answer(key: str, alarm: bool, *reasons: Words, verdict: Words | None = None) -> Answer:
    return Answer(key, _QUESTIONS[key], alarm, verdict or (_YES if alarm else _NO_SIGN), sentences(*reasons))


def _bias(report: Report) -> Answer:
    rolls, counts, chances = report["rolls"], report["counts"], report["chances"]
    if report["biased"]:
        face = max(FACES, key=lambda face: abs(counts[face - 1] - rolls / 6))
        share = counts[face - 1] / rolls
        low, high = map(percent, chances[face - 1])
        too = Words("often", "多すぎます") if share > 1 / 6 else Words("seldom", "少なすぎます")
        reason = Words(
            "Face {face} comes up too {too}: {share} of rolls, where 16.7% is fair. "
            "Its true chance is between {low} and {high}.",
            "{face} の目が{too}。全体の {share} です（公平なら 16.7%）。"
            "本当の確率は {low}〜{high} の範囲です。",
        )
        return _answer(
            "bias", True, reason.fill(face=face, too=too, share=percent(share), low=low, high=high)
        )
    few = Words(
        "But so few rolls would hide all but a gross bias.",
        "ただし、この回数では極端な偏りしか見つけられません。",
    )
    within = Words(
        "Each face's true chance is between {low} and {high}; fair is 16.7%.",
        "どの目も、本当の確率は {low}〜{high} の範囲です（公平なら 16.7%）。",
    ).fill(low=percent(min(low for low, _ in chances)), high=percent(max(high for _, high in chances)))
    return _answer("bias", False, *([few] if rolls < FEW_ROLLS else []), within)


def _buttons(finding: Finding) -> Answer:
    left, right = finding["left"], finding["right"]
    if not (any(left) and any(right)):
        used = Words("left", "左") if any(left) else Words("right", "右")
        reason = Words("Only the {used} was used.", "{used}のボタンしか使われていません。").fill(used=used)
        return _answer("buttons", False, reason, verdict=CANNOT_TELL)
    means = Words(
        "The left averages {left:.2f} in {presses}, and the right {right:.2f} in {others:,}; fair is 3.50.",
        "平均は左が {left:.2f}（{presses}）、右が {right:.2f}（{others:,}回）です（公平なら 3.50）。",
    ).fill(
        left=_mean(left),
        right=_mean(right),
        presses=counted(sum(left), "press", "presses", "回"),
        others=sum(right),
    )
    if not finding["alarm"]:
        return _answer("buttons", False, means)
    shares = [(one / sum(left), other / sum(right)) for one, other in zip(left, right, strict=True)]
    face = max(FACES, key=lambda face: abs(shares[face - 1][0] - shares[face - 1][1]))
    on_left, on_right = map(percent, shares[face - 1])
    widest = Words(
        "Face {face} is {left} of the left's rolls and {right} of the right's.",
        "{face} の目は、左では {left}、右では {right} です。",
    )
    return _answer("buttons", True, widest.fill(face=face, left=on_left, right=on_right), means)


def _order(finding: Finding, rolls: int) -> Answer:
    following = finding["following"]
    repeats = Words(
        "{repeats} repeated the one before, where a fair die averages {fair:,.1f}.",
        "直前と同じ目が出たのは {repeats}です（公平なら平均 {fair:,.1f}回）。",
    ).fill(repeats=counted(finding["repeats"], "roll", "rolls", "回"), fair=(rolls - 1) / 6)
    if not finding["alarm"]:
        return _answer("order", False, repeats)
    usual = [sum(column) / (rolls - 1) for column in zip(*following, strict=True)]
    before, after = max(
        ((before, after) for before in range(6) for after in range(6)),
        key=lambda pair: abs(following[pair[0]][pair[1]] - sum(following[pair[0]]) * usual[pair[1]]),
    )
    share = following[before][after] / sum(following[before])
    pair = Words(
        "After a {before}, {share} of rolls are a {after}, against {usual} overall.",
        "{before} の次は {share} が {after} です（全体では {usual}）。",
    ).fill(before=before + 1, after=after + 1, share=percent(share), usual=percent(usual[after]))
    return _answer("order", True, pair, repeats)


def _streak(finding: Finding, rolls: int) -> Answer:
    chance = finding["chance"]
    if finding["length"] == 1:
        none = Words("No face has come twice running.", "同じ目は続いていません。")
        return _answer("streak", False, none, verdict=_NO)
    if chance >= 0.995:
        often = Words("nearly always", "ほぼ必ず起こります")
    elif chance >= 0.05:
        often = Words("{chance:.0%} of the time", "{chance:.0%} の確率で起こります").fill(chance=chance)
    elif chance > 1e-9:
        often = Words("about 1 time in {n:,.0f}", "約{n:,.0f}回に1回しか起こりません")
        often = often.fill(n=float(f"{1 / chance:.2g}"))
    else:
        often = Words("almost never", "まず起こりません")
    reason = Words(
        "The longest was face {face}, {length:,} times running. "
        "In {rolls:,} rolls, a fair die has a streak that long {often}.",
        "最長は {face} の目の {length:,}連続です。公平なダイスを {rolls:,}回振ると、{often}。",
    ).fill(face=finding["face"], length=finding["length"], rolls=rolls, often=often)
    rare = Words("Rare, but within chance", "珍しいが偶然の範囲")
    verdict = _YES if finding["alarm"] else _NO if chance >= 0.05 else rare
    return _answer("streak", finding["alarm"], reason, verdict=verdict)


def _luck(finding: Finding | None, counts: list[int], forces: Mapping[str, Words]) -> Answer:
    if finding is None:
        reason = Words(
            "No attack is recorded with these rolls. Low faces (1-3), which suit {left}, came {low}; "
            "high ones, which suit {right}, {high:,}.",
            "戦闘の記録がありません。{left}に有利な 1〜3 は {low}、{right}に有利な 4〜6 は {high:,}回です。",
        ).fill(**forces, low=counted(sum(counts[:3]), "time", "times", "回"), high=sum(counts[3:]))
        return _answer("luck", False, reason, verdict=CANNOT_TELL)
    reason = Words(
        "In {attacks}, {left} won {lefts[wins]:,}, where the chart’s odds give {lefts[expected]:,.1f}. "
        "{Right} won {rights[wins]:,}, where they give {rights[expected]:,.1f}.",
        "{attacks}の戦闘で、{left}の勝ちは {lefts[wins]:,}回（判定表どおりなら {lefts[expected]:,.1f}回）、"
        "{right}の勝ちは {rights[wins]:,}回（同 {rights[expected]:,.1f}回）です。",
    ).fill(
        **forces,
        attacks=counted(finding["attacks"], "attack", "attacks", "回"),
        Right=_as_first_word(forces["right"]),
        lefts=finding["left"],
        rights=finding["right"],
    )
    if not finding["ahead"]:
        return _answer("luck", finding["alarm"], reason, verdict=Words("Neither", "どちらでもない"))
    lucky = forces[finding["ahead"]]
    if finding["alarm"]:
        verdict = Words("Yes: {lucky}, beyond chance", "はい、{lucky}（偶然を超える）").fill(lucky=lucky)
    else:
        verdict = Words("{lucky}, but within chance", "{lucky}（偶然の範囲）").fill(
            lucky=_as_first_word(lucky)
        )
    return _answer("luck", finding["alarm"], reason, verdict=verdict)


def _as_first_word(name: Words) -> Words:
    return Words(name.en[:1].upper() + name.en[1:], name.ja)


def _mean(counts: list[int]) -> float:
    return sum(face * count for face, count in zip(FACES, counts, strict=True)) / sum(counts)
