"""The routes of the games on a map: their map files, and the steps of a finished game."""

from pathlib import Path
from random import SystemRandom

from ejd.app.app import App
from ejd.app.requests import File, Values, required
from ejd.app.route import Route
from ejd.charts.store import chart_files, load_chart
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.core.paths import data_dir
from ejd.games.engine import map_store
from ejd.games.engine.refereed import Refereed
from ejd.games.engine.storage import stored_game
from ejd.games.registry import refereed_games


def opening(app: App, game: type[Refereed], values: Values) -> Values:
    """The settings of a new game, on the `map` that a request names, with its `computer` and `level`."""
    name = required(values, "map", str) if values.get("map") is not None else map_store.PRACTICE
    settings = game.opening(map_store.load_map(game, name, _home(app)), SystemRandom())
    return settings | {key: values[key] for key in ("computer", "level") if values.get(key)}


def list_maps(app: App, values: Values) -> Values:
    game = _game(values)

    def outline(name: str, path: Path) -> Values:
        row = {"name": name, "own": name != map_store.PRACTICE}
        try:
            fields = map_store.read_map_file(game, path)
        except EjdError as error:
            return row | {"title": Words(name, name), "error": error.words}
        title = fields.get("title") or name
        return row | {"title": Words(title, fields.get("title_ja") or title)}

    return {"maps": [outline(*found) for found in map_store.map_files(game, _home(app)).items()]}


def show(app: App, values: Values) -> Values:
    game, name = _game(values), values["name"]
    revision = map_store.revision(game, name, _home(app))
    return {"name": name, "revision": revision, "map": map_store.load_map(game, name, _home(app))}


def blank(app: App, values: Values) -> Values:
    game = _game(values)
    return game.blank_map(
        load_chart(game.kind, app.home) if game.kind in chart_files(app.home) else app.current_chart.chart
    )


def save(app: App, values: Values) -> Values:
    """Replace the user's map of this name, unless it has changed since the revision `base`. Else add one."""
    game, name = _game(values), values["name"]
    has_changed = "base" in values and values["base"] != map_store.revision(game, name, _home(app))
    fields = required(values, "map", dict)
    return _changed(app, map_store.save_map(game, None if has_changed else name, fields, _home(app)))


def check(app: App, values: Values) -> None:
    """Refuse a map as `save` would, but store nothing."""
    _game(values).read_map(required(values, "map", dict))


def upload(app: App, values: Values) -> Values:
    name = map_store.add_map(_game(values), required(values, "name", str), values["file"], _home(app))
    return _changed(app, name)


def delete(app: App, values: Values) -> Values:
    map_store.delete_map(_game(values), values["name"], _home(app))
    return _changed(app, values["name"])


def download(app: App, values: Values) -> File:
    game, name = _game(values), values["name"]
    return File(f"{name}.{game.kind}.toml", "application/toml", map_store.map_bytes(game, name, _home(app)))


def step(app: App, values: Values) -> Values:
    """A finished game as it stood after this many steps."""
    number = required(values, "number", int)
    if app.reviewed_game is None or app.reviewed_game.number != number:
        app.reviewed_game = stored_game(app.logbook, number)
    record = app.reviewed_game.read()
    if not record.position.result():
        raise EjdError(msg("You can replay a game step by step once it is over."))
    steps = [record.opening, *record.standing]
    index = min(max(required(values, "index", int), 0), len(steps) - 1)
    game = steps[index].position.game
    return {
        "index": index,
        "stage": game.stage(),
        "state": game.describe(),
        "declared": steps[index].event.get("declared"),
        "lines": list(map(vars, steps[index].lines)),
    }


def _changed(app: App, name: str) -> Values:
    app.events.publish("maps", {"name": name})
    return {"name": name}


def _home(app: App) -> Path:
    return app.home or data_dir()


def _game(values: Values) -> type[Refereed]:
    game = refereed_games().get(values["kind"])
    if game is None:
        raise EjdError(msg("That game has no maps. Reload the page."))
    return game


routes = [
    Route("GET", "/api/maps/{kind}", list_maps),
    Route("POST", "/api/maps/{kind}", upload, upload=True),
    Route("POST", "/api/map-checks/{kind}", check),
    Route("GET", "/api/blank-maps/{kind}", blank),
    Route("GET", "/api/maps/{kind}/{name}", show),
    Route("POST", "/api/maps/{kind}/{name}", save),
    Route("POST", "/api/maps/{kind}/{name}/delete", delete),
    Route("GET", "/api/maps/{kind}/{name}/file", download),
    Route("GET", "/api/games/{number}/steps/{index}", step),
]
