import json

import pytest

from ejd.doctor import checkup
from ejd.link.errors import NoAnswerError
from tests.support.bench import Bench, Cable
from tests.support.stand_ins import ejd


@pytest.fixture
def cable(monkeypatch):
    cable = Cable(Bench(oscillator="stuck"))
    monkeypatch.setattr(checkup, "open_port", lambda _: cable)
    monkeypatch.setattr(checkup, "Session", lambda *_: cable.session(None))
    return cable


def test_a_port_that_never_answers_is_given_up_within_ten_seconds(cable, tmp_path):
    cable.to_host_filter = lambda _: b""
    began = cable.clock()
    with pytest.raises(NoAnswerError):
        cable.session(None).wait_until_connected()
    assert 8 < cable.clock() - began < 9.5
    began = cable.clock()
    assert "does not answer" in ejd("doctor", "--port", tmp_path / "bench").stdout
    assert cable.clock() - began < 9.5


def test_json_is_one_object_with_what_the_text_says(cable, tmp_path):
    arguments = ["doctor", "--quick", "--port", tmp_path / "bench"]
    result = ejd(*arguments, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["faults"], report["skipped"]) == (1, 1, 4)
    (fault,) = (finding for finding in report["findings"] if finding["level"] == "fault")
    assert (fault["part"], len(fault["fix"])) == ("oscillator", 1)
    text = ejd(*arguments).stdout
    assert all(line in text for line in (fault["text"], *fault["fix"], report["summary"]))
