"""`make hardware`: checks the design, and brings the exports up to date."""

from collections.abc import Callable

import click

from ejd.core.errors import EjdError
from hardware import exports
from hardware.breadboard.check import check_breadboard
from hardware.breadboard.layout import STEPS
from hardware.case.check import check_case
from hardware.case.files import read_pieces
from hardware.design import Design
from hardware.pcb import bom, rules
from hardware.pcb.pin_map import check_pin_map
from hardware.spice.readings import check_readings
from hardware.spice.slips import check_findings, check_sound_build

Checks = dict[str, Callable[[Design], list[str]]]


def _check_slips(design: Design) -> list[str]:
    faults = [fault for build in design.checklists.values() for fault in check_sound_build(*build)]
    # Checks that fail a sound build would seem to catch every slip.
    return faults or [fault for findings in design.findings.values() for fault in check_findings(findings)]


SOURCE_CHECKS: Checks = {
    "ERC": lambda design: rules.check_erc(design.schematic_file),
    "DRC and schematic parity": lambda design: rules.check_drc(design.board_file),
    "board size, keep-out and lamp pitch": lambda design: rules.check_layout(design.board),
    "firmware pin map": lambda design: check_pin_map(design.circuit),
    "breadboard": lambda design: check_breadboard(STEPS, design.circuit),
    "simulation": lambda design: check_readings(design.readings),
    "the builder's checks": _check_slips,
}
EXPORT_CHECKS: Checks = {
    "BOM": lambda design: bom.check_bom(design.bom_file.read_text("utf-8-sig"), design.circuit, design.board),
    "case": lambda design: check_case(read_pieces(design.print_folder), design.plan),
}


def _run(checks: Checks, design: Design) -> None:
    failed = []
    for name, check in checks.items():
        faults = check(design)
        click.echo(f"{'FAILED' if faults else 'ok':6}  {name}")
        for fault in faults:
            click.echo(f"        {fault}")
        failed += [name] * bool(faults)
    if failed:
        raise EjdError(
            f"Failed: {', '.join(failed)}. Correct the faults above and run `make hardware` again."
        )


def _export(design: Design, only_check: bool) -> None:
    behind = []
    for export in exports.stale(design):
        name = export.path.relative_to(design.root).as_posix()
        if only_check:
            behind.append(name)
        else:
            export.write()
            click.echo(f"wrote   {name}")
    if behind:
        raise EjdError(f"These do not match their sources: {', '.join(behind)}. Run `make hardware`.")
    click.echo("ok      exports match their sources")


@click.command()
@click.option("--check", "only_check", is_flag=True, help="Write nothing; fail if an export is out of date.")
@click.pass_obj
def main(design: Design | None, only_check: bool) -> None:
    """Check the hardware design, and export whatever has changed."""
    design = design or Design()
    try:
        # A faulty circuit is never exported: someone might order it.
        _run(SOURCE_CHECKS, design)
        _export(design, only_check)
        _run(EXPORT_CHECKS, design)
    except (EjdError, OSError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
