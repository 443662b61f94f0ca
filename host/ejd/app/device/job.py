"""A long-running task on the Pico, advanced at each step of the application. It may ask questions."""

import logging
import secrets
from typing import Any

from ejd.app.devices import Devices
from ejd.core.errors import EjdError
from ejd.core.messages import Words, msg
from ejd.core.steps import Ticks
from ejd.link import errors
from ejd.link.messages import Fields, text
from ejd.link.session import Session

__all__ = ["Job"]

_REPLY_TIMEOUT_S = 60.0
_ANSWERED = msg("That question has been answered already.")
_INTERNAL_ERROR = msg(
    "ejd had an internal error ({fault}). Unplug the Pico, plug it in again, and try again."
)


class Job:
    """A subclass implements `run`, and may extend `describe`."""

    def __init__(self, devices: Devices, session: Session) -> None:
        self.devices, self.session = devices, session
        self.now = devices.clock()
        self.running = True
        self.may_stop = True
        self.error: EjdError | None = None
        self._question: dict[str, Any] | None = None
        self._answer: object = None
        self._ticks = self.run()

    def run(self) -> Ticks[None]:
        raise NotImplementedError

    def describe(self) -> dict[str, Any]:
        return {
            "running": self.running,
            "may_stop": self.may_stop,
            "question": self._question,
            "error": self.error and self.error.words,
        }

    def step(self, now: float) -> None:
        self.now = now
        try:
            next(self._ticks)
            return
        except StopIteration:
            pass
        except EjdError as error:
            self.error = error
        except Exception as error:
            logging.getLogger(__name__).exception("A job on the device failed")
            self.error = EjdError(_INTERNAL_ERROR.fill(fault=repr(error)))
        self.running, self._question = False, None

    def stop(self) -> None:
        self._ticks.close()
        self.running, self._question = False, None

    def answer(self, question_id: str, answer: object) -> None:
        """The id keeps a second tap, or a second screen, from answering the next question."""
        question = self._question
        if question is None or question["id"] != question_id:
            raise EjdError(_ANSWERED)
        faces = isinstance(answer, list) and all(type(face) is int and 1 <= face <= 6 for face in answer)
        if not (answer in question["choices"] or (faces and question.get("lamp"))):
            raise EjdError(msg("That answer does not fit this question. Reload the page."))
        self._question, self._answer = None, answer

    def ask(self, words: Words | None, choices: tuple[str, ...], **more: object) -> None:
        """Shows a question on the page. Poll `take_answer` for the answer."""
        self._question = {"id": secrets.token_hex(4), "words": words, "choices": choices, **more}
        self._answer = None

    def take_answer(self) -> Any:
        answer, self._answer = self._answer, None
        return answer

    def drop_question(self) -> None:
        self._question = None

    def command(self, name: str, /, **fields: object) -> Ticks[Fields]:
        """Sends a command and returns its reply, like Session.ask but without blocking."""
        deadline = self.now + _REPLY_TIMEOUT_S
        request = None
        while request is None or request.reply is None:
            if self.now > deadline:
                raise self.session.problem or errors.no_reply()
            if self.session.status and (request is None or request.finished):
                request = self.session.send(name, **fields)
            yield
        if request.reply.name == "error":
            raise errors.refused(text(request.reply.fields.get("text", "")))
        return {key: value for key, value in request.reply.fields.items() if key != "tag"}
