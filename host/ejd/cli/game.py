"""`ejd game`: the games that were kept with `ejd play`, and games between computer players."""

import json
import os
from pathlib import Path
from typing import Any, Literal

import click

from ejd.cli.options import db_option, json_option
from ejd.core.errors import EjdError
from ejd.core.messages import Words

_NONE_YET = "The logbook {path} has no games yet. Start one under Games in `ejd play`."

language_option = click.option(
    "--language", type=click.Choice(["en", "ja"], case_sensitive=False), default="en", show_default=True
)


@click.group()
def command() -> None:
    """List the recorded games, print their after-action reports, or simulate games."""


@command.command("list")
@language_option
@json_option
@db_option
def list_games(language: Literal["en", "ja"], as_json: bool, db: Path | None) -> None:
    """List the games, oldest first, with the result of each or how far it has come."""
    from ejd.games.engine.storage import outlines
    from ejd.logbook import Logbook

    with Logbook.to_read(db) as logbook:
        games = outlines(logbook)
        for game in games:
            row: dict[str, Any] = {"number": game["number"], "began": game["began"]}
            if "error" in game:
                row["error"] = words = game["error_words"].ja if language == "ja" else game["error"]
            else:
                row |= _outline(game, language)
                words = f"{row['title']}  {row['standing']}"
            if "copy_of" in game:
                row["copy_of"] = game["copy_of"]
                words += f"  [{game['copy_words'].say(language)}]"
            line = f"{game['number']:{len(str(len(games)))}}  {game['began_at']}  {words}"
            click.echo(json.dumps(row, ensure_ascii=False) if as_json else line)
        if not games:
            click.echo(_NONE_YET.format(path=logbook.path), err=True)


@command.command()
@click.argument("number", type=int, required=False)
@language_option
@db_option
def report(number: int | None, language: Literal["en", "ja"], db: Path | None) -> None:
    """Print a game's after-action report. Without its NUMBER, that of the game last played."""
    from ejd.games.engine.storage import last_played, stored_game
    from ejd.logbook import Logbook

    with Logbook.to_read(db) as logbook:
        game = last_played(logbook) if number is None else stored_game(logbook, number)
        if game is None:
            raise EjdError(_NONE_YET.format(path=logbook.path))
        click.echo(game.report(language), nl=False)


@command.command()
@click.argument("kind", metavar="GAME")
@click.option(
    "--players",
    nargs=2,
    required=True,
    type=click.Choice(["computer", "greedy", "random"], case_sensitive=False),
    metavar="A B",
    help="Each is computer, greedy or random. A is the Heike, or Ohama.",
)
@click.option("--games", type=click.IntRange(min=1), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True, help="The same seed plays the same games.")
@click.option("--map", "map_name", default="practice", show_default=True, help="A map's name, or its file.")
@json_option
def simulate(
    kind: str, players: tuple[str, str], games: int, seed: int, map_name: str, as_json: bool
) -> None:
    """Play GAME (dan-no-ura or ohama) on a map, with a seeded die, and count the wins. Nothing is logged."""
    from ejd.core.paths import data_dir
    from ejd.games.engine import simulation
    from ejd.games.engine.map_store import load_map, map_files, read_map_file
    from ejd.games.registry import refereed_games

    known = refereed_games()
    if not (game := known.get(kind.lower())):
        raise EjdError(f"There is no game called {kind!r} to simulate. Give one of: {', '.join(known)}.")
    is_file = map_name not in map_files(game, data_dir()) and (
        Path(map_name).suffix or os.path.exists(map_name)
    )
    fields = read_map_file(game, Path(map_name)) if is_file else load_map(game, map_name, data_dir())
    tally = simulation.simulate(game, fields, players, games, seed)
    if as_json:
        click.echo(json.dumps(tally._asdict()))
        return
    click.echo(f"{games:,} simulated {'game' if games == 1 else 'games'} on {map_name}, seed {seed}")
    rows = [
        (f"Won by {side.en} ({player})", wins)
        for side, player, wins in zip(game.sides.values(), players, tally.wins, strict=True)
    ]
    for label, count in (*rows, ("Drawn", tally.draws)):
        click.echo(f"{label:28}{count:6,}{count / games:8.1%}")


def _outline(game: dict[str, Any], language: Literal["en", "ja"]) -> dict[str, Any]:
    result = game["result"]
    return {
        "game": game["game"],
        "title": Words(*game["title"]).say(language),
        "players": game["players"],
        "finished": bool(result and result["settled"]),
        "winner": result and result["winner"],
        "standing": Words(*game["standing"]).say(language),
    }
