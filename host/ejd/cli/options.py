"""Options that several commands share."""

from pathlib import Path

import click

port_option = click.option(
    "--port", metavar="PORT", help="A serial port or a pyserial URL. Default: the attached Pico."
)
virtual_option = click.option("--virtual", is_flag=True, help="Use the virtual device instead of a Pico.")
db_option = click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="The logbook file. Default: the one in your data folder.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
