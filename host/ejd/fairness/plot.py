"""The reports as a picture: a histogram of each set, and of each of its buttons."""

from pathlib import Path

from ejd.charts.model import FACES
from ejd.charts.shapes import Box, Label, Line, Shape, fitted, to_pdf, to_svg
from ejd.core.errors import EjdError
from ejd.core.safe_write import save_whole
from ejd.fairness import captions
from ejd.fairness.answers import answers_to
from ejd.fairness.forces import force_names
from ejd.fairness.report import Report

_WIDTH, _HEIGHT, _MARGIN = 190.0, 104.0, 8.0
_FLOOR, _TALLEST = 60.0, 34.0
_COLOURS = {"all": "#8a8378", "left": "#8c2f39", "right": "#2f5d8c"}
_ALARM, _FAINT = "#b3261e", "#666666"


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".svg", ".pdf"):
        raise EjdError(f"The plot is drawn as SVG or PDF. End {path.name} in .svg or .pdf.")


def save_plot(reports: list[Report], path: Path) -> None:
    pages = [_page(report) for report in reports]
    if path.suffix.lower() == ".pdf":
        data, _ = to_pdf(pages, _WIDTH, _HEIGHT, "Fairness")
    else:
        data = to_svg(pages, _WIDTH, _HEIGHT)
    try:
        save_whole(path, data)
    except OSError as error:
        raise EjdError(f"{path} cannot be written ({error.strerror}). Name another file.") from error


def _page(report: Report) -> list[Shape]:
    inner = _WIDTH - 2 * _MARGIN
    shapes: list[Shape] = [Box(0, 0, _WIDTH, _HEIGHT, "#ffffff")]
    shapes += fitted([captions.heading(report).en], Box(_MARGIN, 5, inner, 7), 5, "start")
    series = captions.histograms(report)
    # One scale of shares for all three, so that they can be compared by eye.
    top = max([0.2] + [max(counts) / sum(counts) for _, counts in series.values() if any(counts)])
    width = inner / len(series)
    for index, (key, (title, counts)) in enumerate(series.items()):
        shapes += _histogram(key, title.en, counts, _MARGIN + index * width, width - 6, top)
    shapes.append(Label(_MARGIN, _FLOOR + 9.5, captions.FAIR_LINE.en, 2.8, fill=_FAINT))
    for row, answer in enumerate(answers_to(report, force_names(report)) if report["rolls"] else ()):
        y = _FLOOR + 12 + row * 6
        shapes += fitted([answer.question.en], Box(_MARGIN, y, 54, 6), 3, "start")
        text = f"{answer.verdict.en}. {answer.reason.en}"
        shapes += fitted(
            [text], Box(_MARGIN + 56, y, inner - 56, 6), 2.6, "start", _ALARM if answer.alarm else "#1a1a1a"
        )
    return shapes


def _histogram(key: str, title: str, counts: list[int], left: float, width: float, top: float) -> list[Shape]:
    rolls = sum(counts)
    shapes: list[Shape] = [Label(left, 19, title, 3.4)]
    pitch = width / 6
    for face, count in zip(FACES, counts, strict=True):
        height = _TALLEST * count / rolls / top if rolls else 0
        x = left + (face - 1) * pitch
        shapes.append(Box(x + pitch * 0.1, _FLOOR - height, pitch * 0.8, height, _COLOURS[key]))
        shapes += fitted([f"{count:,}"], Box(x, _FLOOR - _TALLEST - 5, pitch, 4), 2.8, fill=_FAINT)
        shapes.append(Label(x + pitch / 2, _FLOOR + 4.5, str(face), 3.4, "middle"))
    fair = _FLOOR - _TALLEST / 6 / top
    return [*shapes, Line(left, fair, left + width, fair), Line(left, _FLOOR, left + width, _FLOOR)]
