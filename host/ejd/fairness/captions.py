"""The words around a report's answers: its heading, its histograms' titles, and the figures behind it."""

from collections.abc import Sequence

from ejd.fairness.report import QUESTION_SHARES, Report
from ejd.fairness.sets import RollSet
from ejd.words import Words, as_typed, counted, listed

__all__ = [
    "FAIR_LINE", "HOW_TO_READ", "LOOK_FREELY", "NO_ROLLS", "SERIES", "TOO_FEW",
    "contradictions", "evening", "figures", "heading", "histograms", "prompt", "rolls", "streaks",
]  # fmt: skip

LOOK_FREELY = Words(
    "Look as often as you like: with a fair die, the chance that any answer is ever Yes is under 5%.",
    "何度見てもかまいません。公平なダイスなら、どれかの答えが一度でも「はい」になる確率は5%未満です。",
)
HOW_TO_READ = Words(
    "The answers go by the e-values. A p-value holds only for a single look, at 30 rolls or more.",
    "答えは e値で決めています。p値が有効なのは、30回以上の出目を一度だけ調べる場合です。",
)
FAIR_LINE = Words("The line across each histogram is a fair die.", "グラフの横線は、公平なダイスの高さです。")
NO_ROLLS = Words(
    "No rolls yet. Play a game, or run a trial.",
    "まだ出目がありません。ゲームを遊ぶか、テストを行ってください。",
)
TOO_FEW = Words(
    "One game is too few rolls to settle it.", "1ゲーム分の出目では、決着をつけるには足りません。"
)

_SOURCES = {
    "buttons": Words(
        "Button presses on device {device}: {rolls}", "装置 {device} のボタンによる出目：{rolls}"
    ),
    "virtual": Words("Presses on the virtual device: {rolls}", "仮想装置のボタンによる出目：{rolls}"),
    "host": Words("Asked of device {device}: {rolls}", "パソコンから装置 {device} に要求した出目：{rolls}"),
    "host virtual": Words("Asked of the virtual device: {rolls}", "仮想装置に要求した出目：{rolls}"),
    "hand": Words("Entered by hand: {rolls}", "手入力の出目：{rolls}"),
    "file": Words("{rolls}", "出目：{rolls}"),
}
SERIES = {
    "left": Words("Left button", "左ボタン"),
    "right": Words("Right button", "右ボタン"),
    "all": Words("All", "合計"),
}
_COLUMNS = (
    as_typed(""),
    Words("e-value", "e値"),
    Words("Yes from", "判定基準"),
    Words("Chi-square", "カイ二乗"),
    Words("p-value", "p値"),
)
_ROWS = {
    "bias": Words("Bias", "偏り"),
    "buttons": Words("Buttons", "ボタン"),
    "order": Words("Order", "順序"),
    "streak": Words("Streak", "連続"),
    "luck": Words("Luck", "運"),
}
_PROMPTS = {
    "left": Words("Press the LEFT button", "左のボタンを押してください"),
    "right": Words("Press the RIGHT button", "右のボタンを押してください"),
    "shared": Words("Press the shared button", "ボタンを繰り返し押してください"),
}


def rolls(number: int) -> Words:
    return counted(number, "roll", "rolls", "回")


def heading(report: Report) -> Words:
    source, device = report["source"], report["device"]
    return _SOURCES.get(f"{source} {device}", _SOURCES[source]).fill(
        device=device, rolls=rolls(report["rolls"])
    )


def histograms(report: Report) -> dict[str, tuple[Words, list[int]]]:
    """The title and the counts of all the rolls, then of each button's."""
    series = {"all": report["counts"]}
    series |= {side: report["buttons"][side] for side in ("left", "right") if report["buttons"]}
    title = Words("{name}: {rolls}", "{name}：{rolls}")
    return {
        key: (title.fill(name=SERIES[key], rolls=rolls(sum(counts))), counts)
        for key, counts in series.items()
    }


def figures(report: Report) -> list[list[Words]]:
    """A table, its column titles first."""
    table = [list(_COLUMNS)]
    for key in QUESTION_SHARES:
        if finding := report if key == "bias" else report[key]:
            cells = [f"{finding['e_value']:.3g}", f"{finding['alarm_at']:,}", "", ""]
            if "p_value" in finding:
                cells[2:] = f"{finding['chi_square']:,.3f}", f"{finding['p_value']:.3g}"
            table.append([_ROWS[key], *map(as_typed, cells)])
    return table


def streaks(report: Report) -> Words | None:
    length = Words(
        "{length}+: {seen:,} ({expected:,.1f})", "{length}連続以上 {seen:,}回（{expected:,.1f}回）"
    )
    seen = [length.fill(**row) for row in (report["streak"]["at_least"] if report["streak"] else ())]
    said = Words(
        "Streaks seen (and expected), by length: {seen}", "連続の回数（かっこ内は公平な場合の平均）：{seen}"
    )
    return said.fill(seen=listed(seen)) if seen else None


def contradictions(sets: Sequence[RollSet]) -> Words | None:
    """A warning, if any roll was left out because its face is not the one that its count and draw give."""
    first = next((one.first_contradicted for one in sets if one.first_contradicted), None)
    if first is None:
        return None
    return Words(
        "Left out: {rolls} whose face contradicts its count and draw (the first is number {number} of "
        "journal {journal}). The record was changed or damaged: compare it with a backup.",
        "出目が count と draw の値に合わない記録を{rolls}分、除外しました"
        "（最初はジャーナル {journal} の {number} 番）。"
        "記録が書き換えられたか、壊れています。バックアップと比べてください。",
    ).fill(rolls=rolls(sum(one.contradicted for one in sets)), journal=first[0], number=first[1])


def evening(began: str | None) -> Words:
    """Which rolls the last evening's are."""
    if began is None:
        return Words(
            "The newest rolls have no time, so these are all since that switch-on.",
            "時刻の記録がないため、最後に電源を入れてからの出目です。",
        )
    since = Words("Since the last evening began at {time}.", "直近のプレイが始まった {time} 以降の出目です。")
    return since.fill(time=began[:16].replace("T", " "))


def prompt(side: str, shared: bool) -> Words:
    """What a trial asks for next."""
    return _PROMPTS["shared" if shared else side]
