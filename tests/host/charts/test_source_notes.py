from dataclasses import replace

import pytest

from ejd.charts.source_notes import source_note
from ejd.charts.store import built_in_files, load_chart


@pytest.mark.parametrize("name", built_in_files())
def test_every_built_in_note_has_its_japanese(name):
    chart = load_chart(name)
    note = source_note(chart)
    assert note.en == chart.source != note.ja


def test_an_owners_note_is_shown_as_typed():
    assert source_note(replace(load_chart(), source="My {panel}")) == ("My {panel}", "My {panel}")
    assert source_note(replace(load_chart(), source=None)) is None
