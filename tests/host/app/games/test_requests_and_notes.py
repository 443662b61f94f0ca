"""A seat's request waits through notes and names, and lapses openly at a move."""

from contextlib import ExitStack

import pytest

from tests.support.secret_game import SecretGame


@pytest.fixture
def we(tmp_path):
    with ExitStack() as stack:
        yield SecretGame(stack, tmp_path).begin_turn()


def test_an_agreed_undo_takes_back_the_step_that_was_named_and_keeps_later_notes(we):
    we.do("ohama", "undo")
    asked = we.sees("ohtomo")["seating"]["request"]
    we.do("ohtomo", "note", text="Tea")
    we.do("ohama", "player", name="Ann")
    assert we.sees("ohtomo")["seating"]["request"] == asked
    assert we.agree("ohtomo") == {}
    assert [step.event["type"] for step in we.record.standing] == ["assign", "plot", "note", "player"]
    assert we.sees("ohama")["seating"]["request"] is None
    assert we.report().count("Note: Tea") == 1


def test_asking_to_undo_a_later_note_is_no_agreement(we):
    we.do("ohama", "undo")
    we.do("ohtomo", "note", text="Tea")
    we.do("ohtomo", "undo")
    assert we.record.standing_count == 4
    assert we.sees("ohama")["seating"]["request"]["words"][0] == "Take back: Note: Tea"


def test_both_seats_are_told_when_a_move_ends_a_request(we):
    mover = we.record.game.task.side
    we.do("ohama" if mover == "ohtomo" else "ohtomo", "undo")
    assert we.do(mover, "pass") == {}
    assert all("other player is cancelled" in we.announced(seat) for seat in ("ohama", "ohtomo"))
