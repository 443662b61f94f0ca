"""The real host code against the real device code, on a fake clock."""

import random
import zlib

import pytest

from ejd.link.errors import NoAnswerError, NoDeviceError, RefusedError, VersionMismatchError
from ejd.link.events import CaughtUp, Connected, EntryAdded, Restarted, StatusChanged, Stored, Waiting
from ejd.logbook import Logbook
from ejd_device import protocol
from tests.support.bench import Bench, Cable, FakeBoard, journal_files, poll_for, poll_until


@pytest.fixture
def logbook():
    with Logbook() as logbook:
        yield logbook


def cable_to(files=None):
    board = FakeBoard()
    board.storage.files.update(files or {})
    return Cable(Bench(board))


def caught_up(cable, logbook):
    session = cable.session(logbook)
    return session, poll_until(session, lambda events: CaughtUp() in events)


def only(kind, events):
    return [event for event in events if isinstance(event, kind)]


def noted(events):
    return [
        (e.entry.kind, e.entry.body.get("first"), e.entry.body.get("last")) for e in only(EntryAdded, events)
    ]


def test_rolls_from_before_the_hello_are_fetched_and_get_no_time_but_live_ones_do(logbook):
    cable = cable_to()
    earlier = cable.bench.roll()
    cable.bench.run(50)
    assert b"< roll" in cable.bench.board.to_host  # The line still waits in the port, looking live.
    session, _ = caught_up(cable, logbook)
    live = cable.bench.roll()
    poll_for(session, 0.1)
    assert [(r.face, r.time is None, r.is_live_press) for r in logbook.rolls()] == [
        (earlier, True, False),
        (live, False, True),
    ]


def test_a_roll_made_while_the_laptop_slept_is_not_taken_as_live(logbook):
    cable = cable_to()
    session, _ = caught_up(cable, logbook)
    face = cable.bench.roll()
    cable.bench.run(60_000)
    poll_for(session, 1)
    assert [(roll.face, roll.fetched) for roll in logbook.rolls()] == [(face, True)]


def test_a_roll_whose_line_vanishes_is_fetched_and_sorts_into_its_place(logbook):
    cable = cable_to()
    session, _ = caught_up(cable, logbook)
    faces = [cable.bench.roll()]
    cable.bench.run(20)
    cable.bench.board.to_host.clear()
    faces.append(cable.bench.roll())
    poll_for(session, 3)
    assert [(roll.face, roll.fetched) for roll in logbook.rolls()] == [(faces[0], True), (faces[1], False)]


@pytest.mark.parametrize("seed", range(4))
def test_junk_echoes_and_half_lines_in_both_directions_cost_no_roll(logbook, seed):
    chance = random.Random(seed)
    cable = cable_to(journal_files(200))
    board = cable.bench.board

    def spoil(data, echo_to):
        if chance.random() < 0.1:
            echo_to += data
        if data and chance.random() < 0.2:
            cut = chance.randrange(len(data))
            return (
                data[:cut]
                + chance.choice([b"", b"AT+GCAP\r", b">>> ", chance.randbytes(900)])
                + data[cut + 9 :]
            )
        return data

    cable.to_host_filter = lambda data: spoil(data, board.to_device)
    cable.to_device_filter = lambda data: spoil(data, board.to_host)
    session = cable.session(logbook, seed)
    for _ in range(20):
        cable.bench.press()
        poll_for(session, 1.5)
    poll_until(session, lambda _: len(list(logbook.rolls())) == 220)
    assert [roll.face for roll in logbook.rolls()] == [made.face for made in cable.bench.journal()]
    assert logbook.entries("hole", "conflict") == []


def test_an_endless_line_is_not_kept_and_does_not_hide_the_roll_that_ends_it(logbook):
    cable = cable_to()
    session, _ = caught_up(cable, logbook)
    cable.to_host_filter = lambda data: data or b"x" * 100_000
    poll_for(session, 1)
    assert len(session._connection.client._partial) <= protocol.LONGEST_REPORT
    face = cable.bench.roll()
    [stored] = only(Stored, poll_for(session, 0.02))
    assert [(roll.face, roll.fetched) for roll in stored.rolls] == [(face, False)]


@pytest.mark.parametrize("change", [{"face": 9}, {"number": 10**30}, {"journal": "=cmd()"}, {"side": "top"}])
def test_nonsense_under_a_sound_checksum_is_not_stored(logbook, change):
    cable = cable_to()
    session, _ = caught_up(cable, logbook)
    fields = {"face": 1, "side": "left", "number": 1, "journal": "j1", "boot": 1, "count": 0, "draw": 0}
    fields["oscillator"] = "absent"
    for line in (fields | change, fields):
        assert list(logbook.rolls()) == []
        cable.bench.board.to_host += protocol.encode(protocol.REPORT, "roll", list(line.items()))
        poll_for(session, 0.1)
    assert len(list(logbook.rolls())) == 1


def test_unplugging_is_told_once_and_the_rolls_made_meanwhile_are_fetched(logbook):
    cable = cable_to()
    session, _ = caught_up(cable, logbook)
    cable.plugged = False
    assert len(only(Waiting, [event for _ in range(4) for event in session.poll()])) == 1
    faces = [cable.bench.roll() for _ in range(3)]
    cable.plugged = True
    assert len(only(Connected, poll_until(session, lambda events: CaughtUp() in events))) == 1
    assert [roll.face for roll in logbook.rolls()] == faces


def test_a_limit_stores_exactly_that_many_and_the_next_session_gets_the_rest(logbook):
    cable = cable_to(journal_files(100))
    session = cable.session(logbook)
    session.limit = 7
    poll_for(session, 1)
    assert len(list(logbook.rolls())) == 7
    caught_up(cable, logbook)
    assert [roll.number for roll in logbook.rolls()] == list(range(1, 101))


def test_a_roll_and_its_verdict_are_stored_together_or_not_at_all(logbook):
    def killed(roll):
        raise KeyboardInterrupt

    cable = cable_to()
    session, _ = caught_up(cable, logbook)
    session.on_roll = killed
    face = cable.bench.roll()
    with pytest.raises(KeyboardInterrupt):
        poll_for(session, 0.1)
    assert list(logbook.rolls()) == []
    caught_up(cable, logbook)
    assert [roll.face for roll in logbook.rolls()] == [face]


def test_rolls_that_are_gone_or_unreadable_are_recorded_as_holes_once(logbook):
    files = journal_files(2005)
    del files["journal/j0123456789a-1.v1"]
    good = files["journal/j0123456789a-2001.v1"]
    files["journal/j0123456789a-2001.v1"] = good[:8] + bytes(16) + good[24:]
    cable = cable_to(files)
    assert noted(caught_up(cable, logbook)[1]) == [("hole", 1, 1000), ("hole", 2002, 2003)]
    assert noted(caught_up(cable, logbook)[1]) == []
    assert len(list(logbook.rolls())) == 1003


def test_rolls_lost_with_a_journal_in_ram_are_a_hole(logbook):
    cable = cable_to()
    cable.bench.command("roll", count=3)
    session = cable.session(logbook)
    poll_until(session, lambda events: only(Connected, events))
    cable.bench.switch_on()
    assert noted(poll_for(session, 3)) == [("hole", 1, 3)]


def test_exactly_the_rolls_asked_for_are_made_despite_lost_lines_and_leftovers(logbook):
    chance = random.Random(1)
    cable = cable_to()
    cable.bench.command("roll", count=200)  # from a command that was killed
    cable.to_host_filter = cable.to_device_filter = lambda data: b"" if chance.random() < 0.2 else data
    session = cable.session(logbook)
    session.want_rolls(700, animate=False)
    events = poll_until(session, lambda _: not session.rolls_wanted) + poll_for(session, 10)
    asked = [roll.number for event in only(Stored, events) if event.asked for roll in event.rolls]
    assert sorted(asked) == list(range(201, 901))
    assert cable.bench.device.rolls.host.last == 900
    assert not any(roll.is_live_press for roll in logbook.rolls())


def test_a_command_waits_for_the_lamp_to_land_and_a_refusal_gives_its_cause():
    cable = cable_to()
    session = cable.session(None)
    cable.bench.press()
    assert session.ask("set", sound="off")["sound"] == "off"
    assert len(cable.bench.journal()) == 1
    with pytest.raises(RefusedError, match="sound takes on or off"):
        session.ask("set", sound="loud")


def test_a_change_of_health_is_news_and_an_ordinary_roll_is_not(logbook):
    cable = cable_to()
    session, _ = caught_up(cable, logbook)
    cable.bench.press()
    assert only(StatusChanged, poll_for(session, 5)) == []
    cable.bench.board.oscillator = "stuck"
    cable.bench.press()
    assert [event.status.oscillator for event in only(StatusChanged, poll_for(session, 5))] == ["faulty"]


def test_a_board_that_stops_again_at_each_restart_is_not_restarted_for_ever():
    cable = cable_to()
    written = []
    cable.to_device_filter = lambda data: written.append(data) or b""
    cable.to_host_filter = lambda _: (
        b"MPY: soft reboot\r\n" * written[-1:].count(b"\x04") + b"\r\n" + protocol.STOPPED_PROMPT.encode()
    )
    events = poll_for(cable.session(None), 1)
    assert (written.count(b"\x04"), len(only(Restarted, events))) == (2, 1)
    assert "does not start" in str(only(Waiting, events)[0].problem)


@pytest.mark.parametrize(
    ("heard", "problem"),
    [
        (b"", NoAnswerError),
        (protocol.encode(protocol.REPORT, "crash", [("text", "ImportError")]), NoAnswerError),
        (b"temperature 21.5\r\n", NoAnswerError),
        (b"$GPGGA,1,2,3*47\r\n$GP", NoAnswerError),
        (b"EJD2< hi *%08x\r\n" % zlib.crc32(b"EJD2< hi "), VersionMismatchError),
    ],
)
def test_what_is_not_our_device_is_named(heard, problem):
    cable = cable_to()
    cable.to_host_filter = lambda _: heard
    with pytest.raises(problem):
        cable.session(None).wait_until_connected()


def test_a_one_off_command_gives_up_on_an_absent_device_but_a_logger_waits():
    cable = cable_to()
    cable.plugged = False
    session = cable.session(None)
    for _ in range(30):
        session.poll()
        session.raise_if_unrecoverable(wait_for_device=True)
    with pytest.raises(NoDeviceError):
        session.raise_if_unrecoverable()


def test_a_very_slow_device_is_not_buried_in_retries(logbook):
    cable = cable_to(journal_files(60))
    cable.clock = lambda: cable.bench.board.ms * 0.15  # Each of the device's milliseconds takes 150.
    sent = []
    cable.to_device_filter = lambda data: sent.append(data) or data
    caught_up(cable, logbook)
    assert len(list(logbook.rolls())) == 60
    assert len(sent) <= 5
