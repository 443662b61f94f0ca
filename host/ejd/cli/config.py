"""`ejd config`: the device's own settings."""

import json

import click

from ejd.cli.options import json_option, port_option
from ejd.core.errors import EjdError
from ejd.link.settings import SETTINGS, not_offered, setting_key, setting_value
from ejd_device.settings import DEFAULTS

MEANINGS = {key: setting.meaning.en for key, setting in SETTINGS.items()}


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, metavar="[KEY [VALUE]]")
@port_option
@click.option("--reset", is_flag=True, help="Put every setting back to its default.")
@json_option
def command(words: tuple[str, ...], port: str | None, reset: bool, as_json: bool) -> None:
    """Read or set the device's settings.

    With no KEY, list them all. Several KEY VALUE pairs are set together, which lets two parts swap pins.
    """
    from ejd.cli.terminal.event_printer import EventPrinter
    from ejd.link.sharing.session import SharedSession

    keys = [setting_key(word) for word in words[::2]]
    if reset and words:
        raise EjdError("--reset restores every setting, so it takes no KEY. Leave one of them out.")
    if len(words) > 1 and len(words) % 2:
        raise EjdError(f"{keys[-1]} has no value. Give each KEY its VALUE, with no spaces in a list of pins.")
    changes = {key: setting_value(key, value) for key, value in zip(keys, words[1::2], strict=False)}

    printer = EventPrinter(waits_for_device=False)
    with SharedSession(port, None) as session:
        while session.status is None:
            for event in session.poll():
                printer.show(event)
            session.raise_if_unrecoverable()
        values = session.ask("reset" if reset else "get")
        if missing := [key for key in keys if key not in values]:
            raise not_offered(missing[0])
        if changes:
            values = session.ask("set", **changes)

    shown = {key: values[key] for key in keys or DEFAULTS if key in values}
    if as_json:
        click.echo(json.dumps(shown))
    elif len(words) == 1:
        click.echo(shown[keys[0]])
    else:
        for key, value in shown.items():
            click.echo(f"{key:17}{value:19}{MEANINGS[key]}")
