"""The terminal's view of a session: each roll as it is stored, on the chart."""

import json
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import click
from rich.console import Console
from rich.text import Text

from ejd.charts.model import FACES, Chart
from ejd.charts.questions import Question
from ejd.charts.verdict_text import sentence
from ejd.cli.terminal import keys
from ejd.cli.terminal.event_printer import EventPrinter
from ejd.cli.terminal.panel import LIT, panel
from ejd.core.errors import EjdError
from ejd.core.messages import Language, listed, msg
from ejd.core.roll import StoredRoll
from ejd.link.events import Stored
from ejd.link.press import Press
from ejd.link.session import Session
from ejd.link.sharing.session import SharedSession
from ejd.link.virtual import VirtualBoard
from ejd.logbook import Entry, Logbook
from ejd.logbook.export import roll_json

_PRESSES_REMEMBERED = 16
_WHO = {
    "left": msg("left button"),
    "right": msg("right button"),
    "either": msg("shared button"),
    "host": msg("asked for"),
}
_SIDES = {"left": [msg("left")], "right": [msg("right")]}
_BY_HAND = msg("entered by hand")
_VIRTUAL = msg("virtual")
_FETCHED = msg("fetched later")
_ROLL = msg("  roll {number}, {notes}")


def lamp_row(lamps: int) -> Text:
    return Text(" ").join(Text("●", LIT) if lamps >> face - 1 & 1 else Text("○", "dim") for face in FACES)


def roll_line(roll: StoredRoll, language: Language = "en") -> Text:
    notes = [*_SIDES.get(roll.side, []), _BY_HAND] if roll.by_hand else [_WHO[roll.side]]
    notes += [_VIRTUAL] * (roll.kind == "virtual") + [_FETCHED] * roll.fetched
    words = _ROLL.fill(number=roll.number, notes=listed(notes)).say(language)
    return Text.assemble(lamp_row(1 << roll.face - 1), (f"  {roll.face}", "bold"), words)


class RollPrinter:
    """Judges each roll and prints it. Every press is judged against the same question."""

    def __init__(self, chart: Chart, question: Question | None, as_json: bool, language: Language) -> None:
        self._chart = chart
        self._question = question
        self._as_json = as_json
        self._language: Language = language
        self._console = Console(highlight=False)
        self._verdicts: dict[int, Entry] = {}
        self._presses: deque[Press] = deque(maxlen=_PRESSES_REMEMBERED)

    def pressed(self, press: Press) -> None:
        """The roll of a reported press gets its verdict even if it has to be fetched."""
        self._presses.append(press)

    def judge(self, logbook: Logbook, roll: StoredRoll) -> None:
        """Store the roll's verdict. Called inside the transaction that stores the roll."""
        if self._question and (roll.is_live_press or any(press.made(roll) for press in self._presses)):
            self._verdicts[roll.id] = logbook.append("verdict", self._question.read(roll.face), roll=roll.id)

    def show(self, roll: StoredRoll) -> None:
        verdict = self._verdicts.pop(roll.id, None)
        if verdict is None and self._question and roll.is_live_press:
            # The page has used this roll. Its verdict stays in the logbook, and ours is only shown.
            verdict = Entry(0, roll.stored, "verdict", roll.id, None, self._question.read(roll.face))
        if self._as_json:
            click.echo(json.dumps(roll_json(roll, verdict and [verdict]), ensure_ascii=False))
            return
        self._console.print(roll_line(roll, self._language))
        if roll.is_live_press or verdict:
            self._console.print("", panel(self._chart, self._question, roll.face, self._language))
            if verdict:
                self._console.print(Text(sentence(verdict.body, self._language), "bold"), soft_wrap=True)
            self._console.print()


class TerminalLogger:
    def __init__(
        self,
        session: Session | SharedSession,
        chart: Chart,
        question: Question | None,
        as_json: bool,
        language: Language = "en",
    ) -> None:
        self._session = session
        self._printer = RollPrinter(chart, question, as_json, language)
        self._event_printer = EventPrinter()
        self.presses_shown = 0
        if session.logbook and question:
            session.on_roll = partial(self._printer.judge, session.logbook)
            session.on_press = self._printer.pressed

    def run(self, count: int | None = None, should_continue: Callable[[], bool] = lambda: True) -> None:
        """Log until `count` rolls are stored, `should_continue` returns False, or Ctrl-C."""
        session = self._session
        session.limit = count
        with suppress(KeyboardInterrupt):
            while session.limit != 0 and should_continue():
                for event in session.poll():
                    self._event_printer.show(event)
                    for roll in event.rolls if isinstance(event, Stored) else ():
                        self._printer.show(roll)
                        self.presses_shown += roll.side != "host"
                session.raise_if_unrecoverable(wait_for_device=True)

    def run_with_keys(self, board: VirtualBoard, count: int | None) -> None:
        click.echo(keys.HELP, err=True)
        typing = sys.stdin.isatty()
        screen = Console(stderr=True)
        taps = drawn = 0

        def should_continue() -> bool:
            """Draw the running light, and turn the next key into a tap. False once the user has quit."""
            nonlocal taps, drawn
            rolling = taps > self.presses_shown
            if rolling and screen.is_terminal and board.lamps != drawn:
                drawn = board.lamps
                screen.print(lamp_row(drawn), end="\r")
            # A key typed during a roll is dropped, as a press would be. A piped one waits its turn.
            if self._session.status is None or pressed.empty() or (rolling and not typing):
                return True
            key = pressed.get()
            if key == keys.QUIT and rolling:
                pressed.put(key)
            elif key == keys.QUIT:
                return False
            elif not rolling:
                board.tap(key)
                taps += 1
            return True

        with keys.keyboard() as pressed:
            self.run(count, should_continue)
        if count and self._session.limit and not typing:
            raise EjdError(
                f"The input ended after {count - self._session.limit} of {count} rolls. Pipe in an A or an L "
                "for each press, or use `ejd roll --virtual`, which needs no keys."
            )
