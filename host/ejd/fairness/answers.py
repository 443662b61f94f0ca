"""A report's answers in plain words, for the terminal, the plot and the page alike."""

from collections.abc import Mapping
from typing import NamedTuple

from ejd.charts.model import FACES
from ejd.core.messages import Plural, Words, msg, sentences
from ejd.fairness.report import Finding, Report

__all__ = ["CANNOT_TELL", "FEW_ROLLS", "Answer", "answers_to", "percent"]

FEW_ROLLS = 300  # below this, even a face that comes up one time in four usually goes unnoticed

CANNOT_TELL = msg("Cannot tell")
_YES = msg("Yes")
_NO = msg("No")
_NO_SIGN = msg("No sign of it")
_QUESTIONS = {
    "bias": msg("Is the die biased?"),
    "buttons": msg("Do the two buttons differ?"),
    "order": msg("Does a roll depend on the one before?"),
    "streak": msg("Was that streak unusual?"),
    "luck": msg("Was a side lucky in battle?"),
}


class Answer(NamedTuple):
    key: str
    question: Words
    alarm: bool
    verdict: Words  # a word or two, with no full stop
    reason: Words


def answers_to(report: Report, forces: Mapping[str, Words]) -> list[Answer]:
    """The answers that these rolls allow. `forces` names the left and right sides of the chart."""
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
        too = msg("often") if share > 1 / 6 else msg("seldom")
        reason = msg(
            "Face {face} comes up too {too}: {share} of rolls, where 16.7% is fair. "
            "Its true chance is between {low} and {high}."
        )
        return _answer(
            "bias", True, reason.fill(face=face, too=too, share=percent(share), low=low, high=high)
        )
    few = msg("But with so few rolls, only a very large bias would show.")
    within = msg("Each face's true chance is between {low} and {high}; fair is 16.7%.").fill(
        low=percent(min(low for low, _ in chances)), high=percent(max(high for _, high in chances))
    )
    return _answer("bias", False, *([few] if rolls < FEW_ROLLS else []), within)


def _buttons(finding: Finding) -> Answer:
    left, right = finding["left"], finding["right"]
    if not (any(left) and any(right)):
        used = msg("left") if any(left) else msg("right")
        reason = msg("Only the {used} was used.").fill(used=used)
        return _answer("buttons", False, reason, verdict=CANNOT_TELL)
    means = msg(
        "The left averages {left:.2f} in {presses}, and the right {right:.2f} in {others:,}; fair is 3.50."
    ).fill(
        left=_mean(left),
        right=_mean(right),
        presses=Plural("{count} press", "{count} presses").of(sum(left)),
        others=sum(right),
    )
    if not finding["alarm"]:
        return _answer("buttons", False, means)
    shares = [(one / sum(left), other / sum(right)) for one, other in zip(left, right, strict=True)]
    face = max(FACES, key=lambda face: abs(shares[face - 1][0] - shares[face - 1][1]))
    on_left, on_right = map(percent, shares[face - 1])
    widest = msg("Face {face} is {left} of the left's rolls and {right} of the right's.")
    return _answer("buttons", True, widest.fill(face=face, left=on_left, right=on_right), means)


def _order(finding: Finding, rolls: int) -> Answer:
    following = finding["following"]
    repeats = msg("{repeats} repeated the one before, where a fair die averages {fair:,.1f}.").fill(
        repeats=Plural("{count} roll", "{count} rolls").of(finding["repeats"]), fair=(rolls - 1) / 6
    )
    if not finding["alarm"]:
        return _answer("order", False, repeats)
    usual = [sum(column) / (rolls - 1) for column in zip(*following, strict=True)]
    before, after = max(
        ((before, after) for before in range(6) for after in range(6)),
        key=lambda pair: abs(following[pair[0]][pair[1]] - sum(following[pair[0]]) * usual[pair[1]]),
    )
    share = following[before][after] / sum(following[before])
    pair = msg("After a {before}, {share} of rolls are a {after}, against {usual} overall.").fill(
        before=before + 1, after=after + 1, share=percent(share), usual=percent(usual[after])
    )
    return _answer("order", True, pair, repeats)


def _streak(finding: Finding, rolls: int) -> Answer:
    chance = finding["chance"]
    if finding["length"] == 1:
        none = msg("No face has come twice running.")
        return _answer("streak", False, none, verdict=_NO)
    if chance >= 0.995:
        often = msg("nearly always")
    elif chance >= 0.05:
        often = msg("{chance:.0%} of the time").fill(chance=chance)
    elif chance > 1e-9:
        often = msg("about 1 time in {n:,.0f}")
        often = often.fill(n=float(f"{1 / chance:.2g}"))
    else:
        often = msg("almost never")
    reason = msg(
        "The longest was face {face}, {length:,} times running. "
        "In {rolls:,} rolls, a fair die has a streak that long {often}."
    ).fill(face=finding["face"], length=finding["length"], rolls=rolls, often=often)
    rare = msg("Rare, but within chance")
    verdict = _YES if finding["alarm"] else _NO if chance >= 0.05 else rare
    return _answer("streak", finding["alarm"], reason, verdict=verdict)


def _luck(finding: Finding | None, counts: list[int], forces: Mapping[str, Words]) -> Answer:
    if finding is None:
        reason = msg(
            "No attack is recorded with these rolls. Low faces (1-3), which suit {left}, came {low}; "
            "high ones, which suit {right}, {high:,}."
        ).fill(
            **forces, low=Plural("{count} time", "{count} times").of(sum(counts[:3])), high=sum(counts[3:])
        )
        return _answer("luck", False, reason, verdict=CANNOT_TELL)
    reason = msg(
        "In {attacks}, {left} won {lefts[wins]:,}, where the chart’s odds give {lefts[expected]:,.1f}. "
        "{Right} won {rights[wins]:,}, where they give {rights[expected]:,.1f}."
    ).fill(
        **forces,
        attacks=Plural("{count} attack", "{count} attacks").of(finding["attacks"]),
        Right=forces["right"].capitalized(),
        lefts=finding["left"],
        rights=finding["right"],
    )
    if not finding["ahead"]:
        return _answer("luck", finding["alarm"], reason, verdict=msg("Neither"))
    lucky = forces[finding["ahead"]]
    if finding["alarm"]:
        verdict = msg("Yes: {lucky}, beyond chance").fill(lucky=lucky)
    else:
        verdict = msg("{lucky}, but within chance").fill(lucky=lucky.capitalized())
    return _answer("luck", finding["alarm"], reason, verdict=verdict)


def _mean(counts: list[int]) -> float:
    return sum(face * count for face, count in zip(FACES, counts, strict=True)) / sum(counts)
