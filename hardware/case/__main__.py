"""Makes a case with other parameters. Needs no KiCad."""

from dataclasses import asdict
from pathlib import Path

import click

from ejd.core.errors import EjdError
from hardware.case import files, model
from hardware.case.check import check_case
from hardware.case.dimensions import Parameters, Plan
from hardware.case.solids import to_mesh
from hardware.pcb.board import read_board

BOARD = Path(__file__).parents[1] / "pcb" / "ejd.kicad_pcb"
DEFAULTS = asdict(Parameters())


def _parameters(changes: tuple[str, ...]) -> Parameters:
    values = {}
    for change in changes:
        name, _, text = (word.strip() for word in change.partition("="))
        if name not in DEFAULTS:
            raise click.UsageError(f"There is no parameter {name!r}. Choose from {', '.join(DEFAULTS)}.")
        try:
            values[name] = float(text.replace(",", "."))
        except ValueError:
            raise click.UsageError(f"{name} needs millimetres, like {name}={DEFAULTS[name]}.") from None
        least, most = DEFAULTS[name] / 2, DEFAULTS[name] * 2
        if not least <= values[name] <= most:
            raise click.UsageError(f"{name} must be from {least:g} to {most:g} mm.")
    return Parameters(**values)


@click.command(epilog="Defaults: " + ", ".join(f"{name}={value}" for name, value in DEFAULTS.items()))
@click.argument("changes", nargs=-1, metavar="[NAME=MM]...")
@click.option(
    "-o", "--output", type=click.Path(file_okay=False, path_type=Path), required=True, help="A folder."
)
def main(changes: tuple[str, ...], output: Path) -> None:
    """Write the case as STL and 3MF files, if it passes its checks."""
    try:
        plan = Plan(read_board(BOARD), _parameters(changes))
        meshes = {name: to_mesh(solid) for name, solid in model.pieces(plan).items()}
        if faults := check_case(meshes, plan):
            raise EjdError(f"With these parameters {'; '.join(faults)}. Try values nearer the defaults.")
        written = {f"{name}.stl": files.as_stl(mesh) for name, mesh in meshes.items()}
        written["case.3mf"] = files.as_3mf(meshes)
        output.mkdir(parents=True, exist_ok=True)
        for name, data in written.items():
            (output / name).write_bytes(data)
            click.echo(output / name)
    except EjdError as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(
            f"Cannot write to {output}: {error.strerror}. Choose another folder."
        ) from error


if __name__ == "__main__":
    main()
