import pytest

from tests.support.stepped import Stepped


@pytest.fixture
def app():
    stepped = Stepped(chart="practice")
    yield stepped
    stepped.close()
