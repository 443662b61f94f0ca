"""`ejd play`: the page."""

import os
import sys
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ejd.cli.options import db_option, port_option, virtual_option

if TYPE_CHECKING:
    from ejd.link.base import Connector
    from ejd.server.listening import Listening


@click.command()
@port_option
@virtual_option
@click.option("--pi", is_flag=True, help="Use this Raspberry Pi's own pins.")
@click.option(
    "--listen",
    "address",
    metavar="HOST:PORT",
    help="Where the page listens; 0.0.0.0:1185 lets a tablet in, with a token.  [default: 127.0.0.1:1185]",
)
@click.option("--new-link", is_flag=True, help="Give tablets a new link, so that the old one stops working.")
@click.option("--no-browser", is_flag=True, help="Print the page's link without opening it.")
@click.option(
    "--chart", metavar="CHART", help="A chart's name, or its file.  [default: the last chosen, or dan-no-ura]"
)
@db_option
def command(
    port: str | None,
    virtual: bool,
    pi: bool,
    address: str | None,
    no_browser: bool,
    chart: str | None,
    db: Path | None,
    new_link: bool = False,
) -> None:
    """Open the page in a browser, to roll, see verdicts and play.

    Until a Pico is plugged in, the page has a virtual device.
    """
    from ejd.link.sharing.connector import PageConnector
    from ejd.server.listening import listen
    from ejd.server.server import PageServer
    from ejd.server.tablet_link import new_token, stored_token

    if sum(map(bool, (port, virtual, pi))) > 1:
        raise click.UsageError("--port, --virtual and --pi each name a device. Give one of them.")
    listening = listen(address, new_token if new_link else stored_token)
    with closing(listening.socket), ExitStack() as parts, suppress(KeyboardInterrupt):
        real = _pi_pins(parts) if pi else None if virtual else PageConnector(port)
        with PageServer(listening, db=db, chart=chart, real=real, virtual=not (port or pi)) as server:
            _print_links(listening)
            if not no_browser:
                _open_browser(listening.link)
            server.run()


def _pi_pins(parts: ExitStack) -> "Connector":
    from ejd.link.pi import own_the_pins

    return parts.enter_context(own_the_pins()).connector()


def _print_links(listening: "Listening") -> None:
    click.echo("The page is at this link. Ctrl-C stops it.", err=True)
    click.echo(listening.link)
    if listening.lan_links:
        import segno

        click.echo(
            "\nOn a tablet on the same network; whoever has the link can play and edit charts:", err=True
        )
        click.echo("\n".join(listening.lan_links))
        segno.make(listening.lan_links[0]).terminal(out=sys.stderr, compact=True)
    elif listening.token:
        click.echo("This computer is on no network yet. Join one, then start the page again.", err=True)


def _open_browser(link: str) -> None:
    import webbrowser

    # With no screen, a text browser would take over the terminal, and the page needs JavaScript.
    if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        return
    # Some browsers' commands return only when the window closes.
    threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
