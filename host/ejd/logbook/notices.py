"""Holes and conflicts in words."""

from ejd.logbook.book import Entry
from ejd.words import Words

__all__ = ["describe", "words"]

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


def words(entry: Entry) -> Words:
    body = entry.body
    if entry.kind == "hole":
        return (_ONE_MISSING if body["first"] == body["last"] else _SEVERAL_MISSING).fill(**body)
    return _CONFLICT.fill(**body)


def describe(entry: Entry) -> str:
    return words(entry).en
