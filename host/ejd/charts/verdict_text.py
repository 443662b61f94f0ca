"""A stored verdict in words. No chart is needed, so editing one never changes what a verdict says."""

from collections.abc import Mapping
from typing import Any, TypedDict

from ejd.charts.model import RULE_WORDS, SIDES, Chart, Contest, Side, other, same_name
from ejd.core.messages import Language, Words, as_typed, msg

__all__ = [
    "VerdictTexts",
    "assumptions",
    "bonus_cell",
    "contest_rules",
    "full_verdict",
    "matchup",
    "named",
    "outcome",
    "question_text",
    "sentence",
    "told_apart",
    "verdict_texts",
    "winner",
]

_HURT = msg("{unit} (damaged)")
_OF_FORCE = msg("{force} {unit}", context="a unit of an army")
_AGAINST = msg("{left} against {right}")
_SHOOTS = msg("{shooter} shoots at {target}")
_EFFECTS = {
    "eliminated": msg("{unit} eliminated"),
    "damaged": msg("{unit} damaged"),
}
_BOTH = msg("{one} and {another}")
_DRAW = msg("A draw")
_MISS = msg("The arrows miss")
_NO_EFFECT = msg("No effect")
_CONTEST = msg("{contest}: {sides}")
_LOSES = msg("{loser} {result}")
_TOO_NARROW = msg("{loser} loses, with no effect")
_TIE = msg("A tie")
_WITH_TOTALS = msg("{result}, {left} to {right}")
_AGAINST_ZERO = msg("a ratio against nothing reaches the last outcome")
_COMPARED = {
    "difference": msg("Difference"),
    "ratio": msg("Ratio"),
    None: msg("Difference or ratio"),
}
_FROM = msg("{compare} from {start}: {result}")
_WHOLE = msg("{matchup}, face {face}: {outcome}{assumed}.")
_ASSUMED = msg("{before} (assumed: {rule})")


class VerdictTexts(TypedDict):
    matchup: Words
    outcome: Words
    result: Words  # the outcome without a contest's totals: the same for every face that has its effect
    assumptions: list[Words]
    winner: Side | None


def verdict_texts(verdict: Mapping[str, Any]) -> VerdictTexts:
    """The texts that a screen shows for a verdict."""
    return {
        "matchup": question_text(verdict),
        "outcome": _outcome(verdict),
        "result": _result(verdict),
        "assumptions": [rule.capitalized() for rule in _assumptions(verdict)],
        "winner": winner(verdict),
    }


def question_text(described: Mapping[str, Any]) -> Words:
    """What was asked, from a verdict or from a question's `describe()`."""
    if described["question"] == "table":
        return named(described["table"])
    if described["question"] == "contest":
        armies = {
            side: msg("{force} {strength}").fill(
                force=_force_names(described)[side], strength=described["strengths"][side]
            )
            for side in SIDES
        }
        sides = _AGAINST.fill(left=armies["left"], right=armies["right"])
        return _CONTEST.fill(contest=named(described["contest"]), sides=sides)
    names = _unit_names(described)
    names |= {side: _HURT.fill(unit=names[side]) for side in described["damaged"]}
    if shooter := described["arrows"]:
        return _SHOOTS.fill(shooter=names[shooter], target=names[other(shooter)])
    return _AGAINST.fill(left=names["left"], right=names["right"])


def full_verdict(verdict: Mapping[str, Any]) -> Words:
    """The whole verdict on one line: question, face, outcome and assumptions."""
    assumed = as_typed("")
    for rule in _assumptions(verdict):
        assumed = _ASSUMED.fill(before=assumed, rule=rule)
    return _WHOLE.fill(
        matchup=question_text(verdict), face=verdict["face"], outcome=_outcome(verdict), assumed=assumed
    )


def winner(verdict: Mapping[str, Any]) -> Side | None:
    """The side that a verdict favours."""
    if verdict.get("result") is not None:
        return other(verdict["loser"])
    unharmed = [side for side in SIDES if verdict.get(side) == "unharmed"]
    return unharmed[0] if len(unharmed) == 1 else None


def named(thing: Mapping[str, Any], key: str = "name") -> Words:
    """A chart's own text. Where it has no Japanese, the one text serves both languages."""
    return Words(str(thing[key]), str(thing.get(f"{key}_ja") or thing[key]))


def told_apart(described: Mapping[str, Any], names: Mapping[Side, Words]) -> dict[Side, Words]:
    """The names of an attack's two units, each with its army if a name alone could mean either side's."""
    if "forces" not in described and not same_name(names["left"], names["right"]):
        return dict(names)
    forces = _force_names(described)
    return {side: _OF_FORCE.fill(force=forces[side], unit=names[side]) for side in SIDES}


def bonus_cell(bonus: int | None) -> str:
    """What a lamp adds, as a panel shows it."""
    return "?" if bonus is None else f"{bonus:+}" if bonus else "·"


def contest_rules(contest: Contest, unknown: str = "?") -> list[Words]:
    """Each outcome with its threshold, such as "Difference from 4: is eliminated"."""
    return [
        _FROM.fill(
            compare=_COMPARED[contest.compare],
            start=outcome.start or unknown,
            result=named(outcome.describe(), "result") if outcome.result else unknown,
        )
        for outcome in contest.outcomes
    ]


def matchup(described: Mapping[str, Any], language: Language = "en") -> str:
    return question_text(described).say(language)


def outcome(verdict: Mapping[str, Any], language: Language = "en") -> str:
    """What the roll did, such as "Yoshitsune eliminated"."""
    return _outcome(verdict).say(language)


def assumptions(verdict: Mapping[str, Any], language: Language = "en") -> list[str]:
    """The assumed rules that the verdict rests on."""
    return [rule.say(language) for rule in _assumptions(verdict)]


def sentence(verdict: Mapping[str, Any], language: Language = "en") -> str:
    return full_verdict(verdict).say(language)


def _unit_names(described: Mapping[str, Any]) -> dict[Side, Words]:
    return told_apart(described, {side: named(described["units"][side]) for side in SIDES})


def _force_names(described: Mapping[str, Any]) -> dict[Side, Words]:
    """The armies are Left and Right if they share a name, or if the verdict does not name them."""
    if "forces" in described:
        names = {side: named(described["forces"][side]) for side in SIDES}
        if not same_name(names["left"], names["right"]):
            return names
    return {"left": Chart.left.called, "right": Chart.right.called}


def _outcome(verdict: Mapping[str, Any]) -> Words:
    if verdict["question"] == "contest":
        return _WITH_TOTALS.fill(result=_result(verdict), **verdict["totals"])
    return _result(verdict)


def _result(verdict: Mapping[str, Any]) -> Words:
    if verdict["question"] == "contest":
        if verdict["loser"] is None:
            return _TIE
        loser = _force_names(verdict)[verdict["loser"]]
        if verdict["result"] is None:
            return _TOO_NARROW.fill(loser=loser)
        return _LOSES.fill(loser=loser, result=named(verdict, "result"))
    if verdict["question"] == "table":
        return named(verdict, "cell")
    harmed = [
        _EFFECTS[verdict[side]].fill(unit=_unit_names(verdict)[side])
        for side in SIDES
        if verdict[side] != "unharmed"
    ]
    if harmed:
        return _BOTH.fill(one=harmed[0], another=harmed[1]) if len(harmed) == 2 else harmed[0]
    if verdict["arrows"]:
        return _MISS
    return _DRAW if verdict["under"] else _NO_EFFECT


def _assumptions(verdict: Mapping[str, Any]) -> list[Words]:
    return [
        _AGAINST_ZERO if rule == "zero" else RULE_WORDS[rule][verdict["rules"][rule]]
        for rule in verdict.get("assumed", ())
    ]
