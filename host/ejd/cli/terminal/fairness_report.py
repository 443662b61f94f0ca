"""A report in the terminal: the answers, and on request the histogram and the figures behind them."""

from collections.abc import Sequence

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from ejd.charts.model import FACES, SIDES
from ejd.core.messages import Language, Words, as_typed, msg, sentences
from ejd.fairness import captions
from ejd.fairness.answers import answers_to, percent
from ejd.fairness.forces import force_names
from ejd.fairness.report import Report

_LONGEST_BAR = 16
_WIDEST = 100
_COUNTS = msg("Faces 1-6: {counts}")
_VERDICT = msg("{verdict}.")
_COLUMNS = (
    msg("Face", context="table of counts"),
    msg("Rolls", context="table of counts"),
    msg("Share"),
    as_typed(""),
    msg("True chance"),
)
_BUTTON_COLUMNS = (msg("Left"), msg("Right"))


def show(
    reports: list[Report],
    console: Console,
    details: bool = True,
    language: Language = "en",
    notes: Sequence[Words] = (),
) -> None:
    """`notes` say what the rolls were read from, and what was left out."""
    width = min(console.width, _WIDEST)
    for index, report in enumerate(reports):
        if index:
            console.print()
        console.print(Text(captions.heading(report).say(language), "bold"), soft_wrap=True)
        if not report["rolls"]:
            continue
        for answer in answers_to(report, force_names(report)):
            verdict = _VERDICT.fill(verdict=answer.verdict).say(language)
            style = "bold red" if answer.alarm else "bold"
            console.print(Text.assemble(answer.question.say(language), " ", (verdict, style)), soft_wrap=True)
            if details or answer.alarm or answer.key == "bias" or (answer.key == "luck" and report["luck"]):
                reason = Padding(Text(answer.reason.say(language)), (0, 0, 0, 2), expand=False)
                console.print(reason, width=width)
        if not details:
            counts = ", ".join(map(str, report["counts"]))
            console.print(Text(_COUNTS.fill(counts=counts).say(language)), soft_wrap=True)
            continue
        console.print("", _histogram(report, language), "", _figures(report, language))
        if streaks := captions.streaks(report):
            console.print("", Text(streaks.say(language)), sep="\n", width=width)
    for note in notes:
        console.print(Text(note.say(language)), soft_wrap=True)
    if details:
        advice = sentences(captions.LOOK_FREELY, captions.HOW_TO_READ).say(language)
        console.print("", Text(advice), sep="\n", style="dim", width=width)


def _table(titles: list[Words], language: Language) -> Table:
    table = Table(box=None, pad_edge=False)
    for title in titles:
        table.add_column(title.say(language), justify="right" if title.en else "left")
    return table


def _histogram(report: Report, language: Language) -> Table:
    counts, buttons = report["counts"], report["buttons"]
    table = _table([*_COLUMNS, *(_BUTTON_COLUMNS if buttons else ())], language)
    for face, count, (low, high) in zip(FACES, counts, report["chances"], strict=True):
        table.add_row(
            str(face),
            f"{count:,}",
            percent(count / report["rolls"]),
            "█" * round(_LONGEST_BAR * count / max(counts)),
            f"{100 * low:.1f}-{percent(high)}",
            *(f"{buttons[side][face - 1]:,}" for side in SIDES if buttons),
        )
    return table


def _figures(report: Report, language: Language) -> Table:
    titles, *rows = captions.figures(report)
    table = _table(titles, language)
    for row in rows:
        table.add_row(*(cell.say(language) for cell in row))
    return table
