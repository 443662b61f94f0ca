"""Why a logbook cannot be used, and what to do about it."""

import sqlite3
from pathlib import Path

from ejd.errors import EjdError
from ejd.words import Words, sentences

__all__ = [
    "BAD_CHECKSUM",
    "DamagedLogbookError",
    "LogbookError",
    "absent",
    "beyond_repair",
    "changed_meanwhile",
    "damaged",
    "emptied",
    "explain",
    "newer",
    "no_folder",
    "not_a_logbook",
]

BAD_CHECKSUM = Words("an entry does not match its checksum", "チェックサムの合わない記録があります")

_ANOTHER = "You can name another with --db."
_UNTOUCHED = Words("It is untouched.", "ファイルは変更していません。")
_ROLLS_WAIT = Words(
    "Pressed rolls wait in the device's journal, and are fetched next time.",
    "ボタンで出した目は判定装置に残っており、次回取り込まれます。",
)
_START_AGAIN = Words(
    "Move it aside, and import a backup: a new logbook also fetches every roll that the device still holds.",
    "このファイルを別の場所へ移し、バックアップを読み込んでください。判定装置に残っている出目も新しい記録簿に取り込まれます。",
)
_DAMAGED = Words("The logbook {path} is damaged ({finding}).", "記録簿 {path} が壊れています（{finding}）。")
_SALVAGE = Words(
    "Move it aside, import your last backup if you have one, and then import the damaged file. "
    "Every record that can be read is saved, and the others are named.",
    "このファイルを別の場所へ移し、バックアップがあれば先に読み込んでから、壊れたファイルを読み込んでください。"
    "読み取れる記録はすべて保存され、読み取れないものは表示されます。",
)


class LogbookError(EjdError):
    """The logbook cannot be opened, read or written."""


class DamagedLogbookError(LogbookError):
    """Some of its records may still be readable."""


def explain(path: Path, error: sqlite3.Error) -> LogbookError:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_FULL:
        full = Words(
            "The disk that holds {path} is full. Free some space.",
            "{path} のあるディスクがいっぱいです。空き容量を増やしてください。",
        )
        return LogbookError(sentences(full.fill(path=path), _ROLLS_WAIT))
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        locked = Words(
            "Another program keeps the logbook {path} locked. Close it.",
            "記録簿 {path} を別のプログラムがロックしています。そのプログラムを閉じてください。",
        )
        return LogbookError(sentences(locked.fill(path=path), _ROLLS_WAIT))
    if code == sqlite3.SQLITE_NOTADB:
        return not_a_logbook(path)
    if code == sqlite3.SQLITE_CORRUPT:
        return damaged(path, str(error))
    unusable = Words(
        "The logbook {path} cannot be used ({error}). Check that its disk has room and that you may "
        "write to its folder.",
        "記録簿 {path} を使えません（{error}）。"
        "ディスクの空き容量と、フォルダーの書き込み権限を確認してください。",
    )
    return LogbookError(sentences(unusable.fill(path=path, error=error), _ROLLS_WAIT), hint=_ANOTHER)


def absent(path: Path) -> LogbookError:
    words = Words("There is no logbook at {path}.", "{path} に記録簿がありません。")
    return LogbookError(words.fill(path=path), hint="Check the name, or leave out --db.")


def changed_meanwhile(path: Path) -> LogbookError:
    words = Words(
        "An import changed the logbook {path} while it was being read. Try again.",
        "記録簿 {path} を読んでいる間に、ファイルの読み込みで内容が変わりました。もう一度実行してください。",
    )
    return LogbookError(words.fill(path=path))


def no_folder(path: Path, error: OSError) -> LogbookError:
    words = Words(
        "The logbook's folder {folder} cannot be made ({cause}).",
        "記録簿のフォルダー {folder} を作成できません（{cause}）。",
    )
    return LogbookError(words.fill(folder=path.parent, cause=error.strerror), hint=_ANOTHER)


def not_a_logbook(path: Path) -> LogbookError:
    words = Words(
        "{path} is not an ejd logbook, or its start is damaged.",
        "{path} は ejd の記録簿ではないか、先頭が壊れています。",
    )
    return LogbookError(sentences(words.fill(path=path), _UNTOUCHED), hint=_ANOTHER)


def newer(path: Path, version: int, known: int) -> LogbookError:
    words = Words(
        "The logbook {path} was written by a newer ejd (format {version}; this one reads up to {known}).",
        "記録簿 {path} は新しい版の ejd で書かれています（形式 {version}。この版は {known} まで対応）。",
    ).fill(path=path, version=version, known=known)
    upgrade = Words("Upgrade ejd.", "ejd を更新してください。")
    return LogbookError(sentences(words, _UNTOUCHED, upgrade), hint=_ANOTHER)


def emptied(path: Path) -> LogbookError:
    words = Words(
        "The logbook {path} is empty: it has been cut short, and whatever it held is gone.",
        "記録簿 {path} が空です。ファイルが途中で切れ、中身が失われています。",
    )
    return LogbookError(sentences(words.fill(path=path), _UNTOUCHED, _START_AGAIN))


def damaged(path: Path, finding: Words | str) -> LogbookError:
    """A finding in one language is SQLite's own."""
    return DamagedLogbookError(
        sentences(_DAMAGED.fill(path=path, finding=finding), _UNTOUCHED, _SALVAGE),
        hint="`ejd backup` also saves what can be read.",
    )


def beyond_repair(path: Path, finding: Words | str) -> LogbookError:
    """Not even its tables can be found."""
    return LogbookError(sentences(_DAMAGED.fill(path=path, finding=finding), _UNTOUCHED, _START_AGAIN))
