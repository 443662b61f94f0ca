"""The application with a game of Ohama open, as each seat sees it."""

import json
from contextlib import closing
from random import Random

from ejd.app import router
from ejd.app.app import App
from ejd.app.events import EventBus
from ejd.app.requests import File
from ejd.games.engine.storage import start_game
from ejd.games.ohama.map.referee import OhamaMap
from ejd.logbook import Logbook
from tests.support.ohama import IDLE, PRACTICE

OPENING = OhamaMap.opening(PRACTICE, Random(1))


class SecretGame:
    """`seat` is "ohama", "ohtomo", or None for the screen that began the game."""

    def __init__(self, stack, folder, opening=OPENING, two_screens=True):
        folder.mkdir(exist_ok=True)
        self.events, self.folder = EventBus(), folder
        logbook = stack.enter_context(Logbook(folder / "logbook.sqlite"))
        self.app = stack.enter_context(closing(App(logbook, self.events, home=folder)))
        if opening:
            self.app.current_game.open(start_game(logbook, OhamaMap, settings=opening))
        if two_screens:
            self.ask(None, "seats")
        self.tokens = {seat.side: token for token, seat in self.app.seats.by_token.items()}
        self.heard = {seat: [] for seat in (None, *self.tokens)}
        for seat, heard in self.heard.items():
            self.events.listen(lambda message, heard=heard: heard.append(message), self.tokens.get(seat))

    def request(self, seat, method, path, body=None, query=""):
        query = f"screen={seat}{query}" + (f"&seat={self.tokens[seat]}" if seat else "")
        status, answer = router.answer(self.app, method, f"{path}?{query}", json.dumps(body or {}).encode())
        text = answer.content.decode() if isinstance(answer, File) else answer
        self.__dict__.get("heard", {}).get(seat, []).append(text)
        return status, text

    def ask(self, seat, what, query="", **body):
        return json.loads(self.request(seat, "POST", f"/api/games/1/{what}", body, query)[1])

    def do(self, seat, kind, query="", **event):
        side = {} if kind in ("undo", "result", "ruling", "play-on") else {"side": seat}
        return self.ask(seat, "events", query, event={**side, **event, "type": kind})

    def sees(self, seat):
        news = (
            json.loads(text) for text in reversed(self.heard[seat]) if text.startswith('{"topic": "game"')
        )
        return next(news)["data"]

    def agree(self, seat):
        return self.ask(seat, "answer", agree=True, to=self.sees(seat)["seating"]["request"]["words"])

    def announced(self, seat):
        return "\n".join(text for text in self.heard[seat] if text.startswith('{"topic": "word"'))

    def report(self):
        return self.request(None, "GET", "/api/games/1/report")[1]

    @property
    def record(self):
        return self.app.current_game.stored.read()

    def begin_turn(self, order=range(9), ohama=IDLE, ohtomo=IDLE):
        assert self.do("ohama", "assign", order=list(order)) == {}
        assert self.do("ohama", "plot", chits=ohama) == {}
        assert self.do("ohtomo", "plot", chits=ohtomo) == {}
        return self
