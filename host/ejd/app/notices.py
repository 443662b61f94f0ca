"""What needs the players' attention, and stays on every screen until they dismiss it."""

from ejd.app.events import EventBus
from ejd.core.messages import Words, as_typed
from ejd.link import notices as of_device
from ejd.link.events import Connected, Crashed, Event, Noted, StatusChanged
from ejd.logbook import notices

__all__ = ["Notices", "notices_of"]

_MOST = 5
_NOT_IN_THE_HEADER = ("flash_error", "settings_error")


class Notices:
    def __init__(self, news: EventBus) -> None:
        self._news = news
        self._shown: list[Words] = []
        self._about_chart: Words | None = None
        self._publish()

    def add(self, words: Words | str) -> None:
        words = words if isinstance(words, Words) else as_typed(words)
        if words not in self._shown:
            self._shown = [*self._shown, words][-_MOST:]
            self._publish()

    def clear(self) -> None:
        self._shown = []
        self._publish()

    def about_chart(self, problem: Words | None) -> None:
        """This one goes when its cause does."""
        self._about_chart = problem
        self._publish()

    def _publish(self) -> None:
        chart = self._about_chart
        english = {"texts": [words.en for words in self._shown], "chart": chart and chart.en}
        self._news.publish("notices", english | {"words": self._shown, "chart_words": chart}, keep=True)


def notices_of(event: Event) -> list[Words]:
    if isinstance(event, Noted):
        return [notices.words(event.entry)]
    if isinstance(event, Crashed):
        return [of_device.crashed(event.text).words]
    if isinstance(event, Connected | StatusChanged):
        return [
            notice.words for notice in of_device.notices(event.status) if notice.key in _NOT_IN_THE_HEADER
        ]
    return []
