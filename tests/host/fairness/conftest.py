import pytest

from ejd.fairness import recorded
from ejd.logbook import Logbook, book
from tests.support.fairness_reports import Diary


@pytest.fixture
def diary(monkeypatch):
    monkeypatch.setattr("ejd.link.ports.attached_picos", list)
    monkeypatch.setattr(recorded, "_PAGE", 7)
    monkeypatch.setattr(book, "_PAGE", 7)
    with Logbook() as logbook:
        diary = Diary(logbook)
        monkeypatch.setattr(book, "timestamp", lambda: diary.at)
        yield diary
