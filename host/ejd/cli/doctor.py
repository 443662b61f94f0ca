"""`ejd doctor`: find what is wrong."""

import json

import click

from ejd.cli.options import json_option, port_option


@click.command()
@port_option
@click.option("--quick", is_flag=True, help="Run only the automatic checks, and ask nothing.")
@click.option("--udev-rule", is_flag=True, help="Print a udev rule that lets you open the port on Linux.")
@json_option
def command(port: str | None, quick: bool, udev_rule: bool, as_json: bool = False) -> None:
    """Find what is wrong, from the cable to a dead lamp.

    Checks the connection and the firmware, then walks you through each part. Exits with 1 on any fault.
    """
    from ejd.cli.terminal.doctor_report import PrintedReport, report_json
    from ejd.cli.terminal.doctor_walk import PartsWalk
    from ejd.doctor import attachment
    from ejd.doctor.checkup import check_up
    from ejd.doctor.report import Report

    if udev_rule:
        click.echo(attachment.udev_rule(), nl=False)
        return
    report = Report() if as_json else PrintedReport()
    check_up(port, report, lambda session: PartsWalk(session, report, attended=not quick).run())
    click.echo(json.dumps(report_json(report)) if as_json else report.summary())
    if report.faults:
        raise SystemExit(1)
