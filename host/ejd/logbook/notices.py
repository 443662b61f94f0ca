"""Holes, conflicts and rolls that contradict themselves, in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from ejd.logbook.book import Entry, Logbook
from ejd.roll import StoredRoll
from ejd.rules.wording import whole
from ejd.words import Words, sentences

__all__ = ["contradictions", "describe", "two_verdicts", "unresolved", "words"]

_ONE_MISSING = Words(
    "Roll {first} of journal {journal} on {device} is missing: no longer on the device, or unreadable there. "
    "The logbook notes the hole.",
    "判定装置 {device} のジャーナル {journal} の出目 {first} 番がありません。装置に残っていないか、"
    "読み取れません。記録簿に欠番として記録しました。",
)
_SEVERAL_MISSING = Words(
    "Rolls {first}-{last} of journal {journal} on {device} are missing: no longer on the device, or "
    "unreadable there. The logbook notes the hole.",
    "判定装置 {device} のジャーナル {journal} の出目 {first}〜{last} 番がありません。装置に残っていないか、"
    "読み取れません。記録簿に欠番として記録しました。",
)
_CONFLICT = Words(
    "Roll {number} of journal {journal} on {device} came again with other contents (face {face}), as if its "
    "flash had been restored from a copy. The logbook keeps the first and notes this one.",
    "判定装置 {device} のジャーナル {journal} の出目 {number} 番が、別の内容（{face} の目）で再び届きました。"
    "フラッシュをコピーから復元した可能性があります。記録簿は最初の内容を残し、今回の内容を併記します。",
)
_CONTRADICTION = Words(
    "Roll {number} of journal {journal} on {device} has face {face}, which contradicts its count ({edges}) "
    "and draw ({draw}). It was damaged or edited: do not trust it.",
    "判定装置 {device} のジャーナル {journal} の出目 {number} 番は {face} の目ですが、カウント（{edges}）と"
    "乱数（{draw}）に矛盾します。破損したか書き換えられており、信頼できません。",
)
_TWO_VERDICTS = Words(
    "Roll {number} of journal {journal} on {device} was judged differently in the two logbooks. "
    "Yours stands: {standing} The other is kept as an earlier verdict: {other}",
    "判定装置 {device} のジャーナル {journal} の出目 {number} 番は、二つの記録簿で判定が異なります。"
    "こちらの判定が有効です：{standing}もう一方は以前の判定として残しました：{other}",
)


def words(entry: Entry) -> Words:
    body = entry.body
    if entry.kind == "hole":
        return (_ONE_MISSING if body["first"] == body["last"] else _SEVERAL_MISSING).fill(**body)
    return _CONFLICT.fill(**body)


def describe(entry: Entry) -> str:
    return words(entry).en


def unresolved(logbook: Logbook) -> Iterator[Words]:
    """All that a reader of the whole logbook should know. A hole that an import has filled is none."""
    for entry in logbook.entries("hole") + logbook.entries("conflict"):
        if entry.kind == "conflict":
            yield words(entry)
            continue
        hole = entry.body
        for gap in logbook.missing(hole["device"], hole["journal"], range(hole["first"], hole["last"] + 1)):
            yield words(entry._replace(body=hole | {"first": gap[0], "last": gap[-1]}))
    if found := contradictions(logbook):
        yield found


def contradictions(logbook: Logbook, after: int = 0) -> Words | None:
    """Of the rolls whose id is above `after`, those whose face is not what their count and draw give."""
    [(count, first)] = logbook.query(
        "SELECT count(*), min(id) FROM rolls WHERE id > ? AND face != (count + draw) % 6 + 1", (after,)
    )
    roll = logbook.roll(first) if count else None
    if roll is None:
        return None
    found = _CONTRADICTION.fill(**roll._asdict())
    if count == 1:
        return found
    more = Words("In all, {count:,} rolls are like that.", "同様の出目が全部で {count:,} 個あります。")
    return sentences(found, more.fill(count=count))


def two_verdicts(roll: StoredRoll, standing: Mapping[str, Any], other: Mapping[str, Any]) -> Words:
    def said(verdict: Mapping[str, Any]) -> Words:
        return whole(verdict) if verdict.get("question") else Words("No verdict.", "判定なし。")

    return _TWO_VERDICTS.fill(**roll._asdict(), standing=said(standing), other=said(other))
