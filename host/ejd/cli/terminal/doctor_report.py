"""The doctor's report in the terminal: each finding as it is made, or all of them as JSON."""

import click

from ejd.core.messages import Words
from ejd.doctor.report import Finding, Report

_LABELS = {
    "ok": ("ok", "green"),
    "note": ("note", "yellow"),
    "skip": ("skip", "yellow"),
    "fault": ("FAULT", "red"),
}


class PrintedReport(Report):
    def add(self, finding: Finding) -> None:
        super().add(finding)
        label, colour = _LABELS[finding.level]
        click.echo(click.style(f"{label:7}", fg=colour) + finding.words.en)
        for line in _fix(finding):
            click.echo(f"{'':7}{line}")


def report_json(report: Report) -> dict[str, object]:
    findings = [
        {"level": each.level, "part": each.part, "text": each.words.en, "fix": _fix(each)}
        for each in report.found
    ]
    return {
        "faults": report.faults,
        "skipped": report.skipped,
        "summary": report.summary(),
        "findings": findings,
    }


def _fix(finding: Finding) -> list[str]:
    lines = [line.en if isinstance(line, Words) else line for line in finding.fix]
    return lines + [
        f"To change the setting, run `ejd config {key} {value}`." for key, value in finding.change.items()
    ]
