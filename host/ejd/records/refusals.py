"""Why a file cannot be imported."""

from ejd.errors import EjdError
from ejd.words import Words, sentences

__all__ = ["RefusedFileError", "cut_short", "damaged", "foreign", "newer", "oversized", "size", "unreadable"]

_NOTHING_CHANGED = Words("Nothing was changed.", "何も変更していません。")
_COPY_AGAIN = Words(
    "Copy or download it again, or use another backup.",
    "コピーまたはダウンロードをやり直すか、別のバックアップを使ってください。",
)


class RefusedFileError(EjdError):
    def __init__(self, cause: Words, fix: Words, hint: str = "") -> None:
        super().__init__(sentences(cause, _NOTHING_CHANGED, fix), hint=hint)


def foreign(name: str) -> RefusedFileError:
    cause = Words(
        "{name} is not a backup, a logbook or a game of ejd's, or its start is damaged.",
        "{name} は ejd のバックアップ・記録簿・対局ファイルではないか、先頭が壊れています。",
    )
    fix = Words(
        "An export of rolls cannot be imported: make a backup where it came from.",
        "書き出した出目の表は読み込めません。元の環境でバックアップを作ってください。",
    )
    return RefusedFileError(cause.fill(name=name), fix, hint="For a chart, see `ejd chart --help`.")


def cut_short(name: str, hint: str = "") -> RefusedFileError:
    cause = Words(
        "{name} is cut short: its end is missing or damaged.",
        "{name} は途中で切れているか、末尾が壊れています。",
    )
    return RefusedFileError(cause.fill(name=name), _COPY_AGAIN, hint)


def damaged(name: str, finding: Words | str) -> RefusedFileError:
    cause = Words("{name} is damaged ({finding}).", "{name} が壊れています（{finding}）。")
    return RefusedFileError(cause.fill(name=name, finding=finding), _COPY_AGAIN)


def newer(name: str, version: int, known: int) -> RefusedFileError:
    cause = Words(
        "{name} was written by a newer ejd (format {version}; this one reads up to {known}).",
        "{name} は新しい版の ejd で作られています（形式 {version}。この版は {known} まで対応）。",
    ).fill(name=name, version=version, known=known)
    return RefusedFileError(cause, Words("Upgrade ejd.", "ejd を更新してください。"))


def oversized(name: str, what: Words, limit: Words | str) -> RefusedFileError:
    cause = Words(
        "{name} is too large: {what} is over the limit of {limit}.",
        "{name} は大きすぎます。{what}が上限（{limit}）を超えています。",
    )
    fix = Words("Check that it is the right file.", "正しいファイルか確認してください。")
    return RefusedFileError(cause.fill(name=name, what=what, limit=limit), fix)


def unreadable(name: str, error: OSError) -> RefusedFileError:
    cause = Words(
        "{name} cannot be read or unpacked ({cause}).", "{name} を読み取れないか、展開できません（{cause}）。"
    )
    fix = Words("Check its name, and the disk's free space.", "名前とディスクの空き容量を確認してください。")
    return RefusedFileError(cause.fill(name=name, cause=error.strerror or error), fix)


def size(count: int) -> str:
    return f"{count / 1e9:g} GB" if count >= 1e9 else f"{count / 1e6:g} MB"
