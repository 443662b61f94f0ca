"""A game's record as an after-action report: plain text, to read or to paste into a forum."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from itertools import chain, groupby, islice
from operator import itemgetter
from typing import Any

from ejd.core.messages import Language, Words, as_typed, listed, msg
from ejd.games.engine.log import MARKS, Line
from ejd.games.engine.notices import Notices
from ejd.games.engine.record import Record
from ejd.games.engine.secret import seen_by
from ejd.games.engine.steps import Step

_FOOTNOTE = msg("* Depends on an assumed rule. Check it against your rule sheet.")
_STEPS_SEARCHED_FOR_A_LINE = 5


def overview(record: Record) -> dict[str, Any]:
    """Which game it is and how it stands, ready for JSON. Words are [English, Japanese]."""
    position, game = record.position, record.game
    result = position.result()
    return {
        "game": game.name,
        "title": game.title,
        "sides": dict(game.sides),
        "players": position.named_players(),
        "stage": game.stage(),
        "result": result and asdict(result),
    }


def log_lines(
    record: Record, most: int | None = None, notices: Notices | None = None
) -> list[dict[str, Any]]:
    """The log without its minor lines, oldest first, ready for JSON. `most` keeps only the last few."""
    entries = _reported_lines(
        islice(_newest_first(record, notices or {}), most and most * _STEPS_SEARCHED_FOR_A_LINE)
    )
    return [
        {**vars(line), "stage": stage, "undone": undone} for stage, line, undone in entries[-(most or 0) :]
    ]


def standing(record: Record) -> Words:
    """The result, or how far the game has come."""
    return _formatted(_without_assumption(_standing_line(record)))


def report(record: Record, played: Words, language: Language, notices: Notices | None = None) -> str:
    """`played` says which game this is, and when."""
    game = record.game
    players = [
        msg("{name} plays {side}").fill(side=game.sides[side], name=name)
        for side, name in record.position.named_players().items()
    ]
    shown = _without_assumption if game.is_invented() else lambda line: line
    result = shown(_standing_line(record))
    head = [game.title, as_typed("=" * 60), played, *([listed(players)] if players else [])]
    head.append(_formatted(result))
    lines = _reported_lines(_newest_first(record, notices or {}))
    entries = [(stage, shown(line), undone) for stage, line, undone in lines]
    summary = [shown(line) for line in seen_by(record, None).summary()]
    closing = _section(msg("Current position"), map(_formatted, summary))
    if any("assumed" in line.marks for line in (result, *summary, *(line for _, line, _ in entries))):
        closing += [as_typed(""), _FOOTNOTE]
    return "".join(f"{words.say(language)}\n" for words in (*head, *_stages(entries), *closing))


def _standing_line(record: Record) -> Line:
    if result := record.position.result():
        words = msg("{headline}: {why}").fill(headline=result.headline, why=result.why)
        return Line(words, marks=result.marks)
    return Line(msg("Unfinished: {stage}").fill(stage=record.game.stage()))


def _without_assumption(line: Line) -> Line:
    return replace(line, marks=tuple(mark for mark in line.marks if mark != "assumed"))


def _reported_lines(steps: Iterable[Step]) -> list[tuple[Words, Line, bool]]:
    """From steps that come newest first: each line with its stage and whether it was undone, oldest first."""
    entries, seen_keys = [], set()
    for step in steps:
        # Undone rolls and disclosures stay in the log, so that a second try is always visible.
        if not step.undone or step.roll is not None or step.reveals:
            stage = step.position.game.stage()
            for line in reversed(step.lines):
                if not line.minor and (stage, line.key) not in seen_keys:
                    entries.append((stage, line, step.undone))
                if line.key:
                    seen_keys.add((stage, line.key))
    return entries[::-1]


def _newest_first(record: Record, notices: Notices) -> Iterator[Step]:
    """The steps, with the notices among them as if they were steps too."""
    for later, step in enumerate(chain(reversed(record.steps), [record.opening])):
        if lines := notices.get(len(record.steps) - later):
            yield Step({}, lines, step.position)
        yield step


def _stages(entries: list[tuple[Words, Line, bool]]) -> Iterator[Words]:
    for stage, lines in groupby(entries, key=itemgetter(0)):
        yield from _section(stage, (_formatted(line, undone) for _, line, undone in lines))


def _section(heading: Words, lines: Iterable[Words]) -> list[Words]:
    items = [as_typed("  - {line}").fill(line=line) for line in lines]
    return [as_typed(""), heading, *items] if items else []


def _formatted(line: Line, undone: bool = False) -> Words:
    words = line.words
    if line.face:
        words = msg("{words} (lamp {face})").fill(words=words, face=line.face)
    if "assumed" in line.marks:
        words = as_typed("{words} *").fill(words=words)
    marks = [mark for mark in line.marks if mark != "assumed"]
    return _marked(words, (*marks, "undone") if undone else marks)


def _marked(words: Words, marks: Iterable[str]) -> Words:
    names = [MARKS[mark] for mark in marks]
    return as_typed("{words} [{marks}]").fill(words=words, marks=listed(names)) if names else words
