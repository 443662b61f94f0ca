"""What a reading made of every number in a file; and the question, where there is more than one reading."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ejd.fairness.captions import rolls
from ejd.fairness.rollfile import problems
from ejd.fairness.rollfile.cells import RollFileError, shown
from ejd.fairness.sets import RollSet
from ejd.words import Words, as_typed, listed, sentences

__all__ = ["Account", "Choice", "Form", "Ledger", "Notes", "UnclearFileError", "settle"]

Form = Literal["rolls", "counts"]
Notes = Literal["read", "skip"]

_MOST_OFFERED = 10
_PASSED_OVER = {
    "title": ("title line", "title lines", "", "表題 {n}行"),
    "note": ("line of text", "lines of text", "", "文章 {n}行"),
    "comment": ("comment", "comments", "", "コメント {n}行"),
    "total": ("row", "rows", " of totals", "集計 {n}行"),
    "empty": ("row", "rows", " with no face", "出目のない {n}行"),
    "twice": ("row", "rows", " that repeated an earlier roll", "重複した出目 {n}行"),
    "taken back": ("roll", "rolls", " taken back", "取り消された出目 {n}回"),
    "heading": ("row", "rows", " of numbering", "番号の行 {n}行"),
    "tally": ("row", "rows", " of the file's own tally, which agrees", "出目と一致する集計表 {n}行"),
    "other die": ("roll", "rolls", " of other dice", "別のダイスの出目 {n}回"),
    "name": ("number", "numbers", " in names", "名前の中の数字 {n}個"),
    "label": ("number", "numbers", " heading a roll or a row", "出目や行の番号 {n}個"),
    "date": ("date or time", "dates and times", "", "日時 {n}個"),
    "share": ("percentage", "percentages", "", "百分率 {n}個"),
    "dice": ("name of a die", "names of dice", "", "ダイスの表記 {n}個"),
}


class Choice(NamedTuple):
    """What the user has said of a file. Each field is one of the command's options."""

    column: str | None = None
    form: Form | None = None
    notes: Notes | None = None  # whether faces in lines of text are rolls
    sheet: str | None = None

    def flags(self, beside: "Choice") -> str:
        """As a terminal takes it, less what was given already."""
        named = zip(("--column", "--as", "--notes", "--sheet"), self, beside, strict=True)
        return " ".join(f"{flag} {value}" for flag, value, given in named if value and value != given)


@dataclass
class Ledger:
    """All that was passed over, by kind, with the first of each."""

    times: Counter[str] = field(default_factory=Counter)
    firsts: dict[str, str] = field(default_factory=dict)
    parts: list[Words] = field(default_factory=list)  # whole columns and sheets

    def add(self, kind: str, example: str = "", times: int = 1) -> None:
        self.times[kind] += times
        if example and kind not in self.firsts:
            self.firsts[kind] = shown(example)

    def phrase(self, kind: str) -> Words:
        one, many, rest, japanese = _PASSED_OVER[kind]
        times = self.times[kind]
        return Words(f"{times:,} {one if times == 1 else many}{rest}", japanese.format(n=f"{times:,}"))

    def phrases(self) -> list[Words]:
        found = list(self.parts)
        for kind in filter(self.times.get, _PASSED_OVER):
            several = self.times[kind] > 1
            form = Words("{what} ({first}, ...)", "{what}（{first} など）")
            form = form if several else Words("{what} ({first})", "{what}（{first}）")
            first = self.firsts.get(kind)
            found.append(form.fill(what=self.phrase(kind), first=first) if first else self.phrase(kind))
        return found


@dataclass(frozen=True)
class Account:
    """One way to read a file."""

    sets: list[RollSet]
    how: Words
    ledger: Ledger
    choice: Choice  # which, if given, leads to this reading alone
    doubt: Words | None = (
        None  # what it leaves unexplained: such a reading is offered, but never taken unasked
    )
    columns: Words | None = None  # of a tally that has several
    rival: str = ""  # its one column, as a question names it
    sheet: Words | None = None  # of a workbook that has several

    @property
    def name(self) -> Words:
        where = [part for part in (self.sheet, self.columns) if part]
        return (
            Words("{how}, in {where}", "{where} にある{how}").fill(how=self.how, where=listed(where))
            if where
            else self.how
        )

    @property
    def counts(self) -> list[int]:
        return [sum(column) for column in zip(*(one.counts for one in self.sets), strict=True)]

    def chosen(self, **options: object) -> "Account":
        return replace(self, choice=self.choice._replace(**options))  # type: ignore[arg-type]

    def gives(self) -> Words:
        return Words("{rolls}; faces 1-6: {counts}", "{rolls}。1〜6 の目：{counts}").fill(
            rolls=rolls(sum(self.counts)), counts=", ".join(map(str, self.counts))
        )

    def in_brief(self) -> str:
        rows = [
            self.ledger.phrase(kind).en for kind in self.ledger.times if kind in ("empty", "total", "twice")
        ]
        return self.how.en + (
            f", leaving out {' and '.join(rows)}" if rows and not self.sets[0].table else ""
        )

    def told(self, name: str | Words) -> Words:
        """What was read, and what was left out."""
        read = Words("Read {name} as {how}.", "{name} を、{how}として読みました。").fill(
            name=name, how=self.name
        )
        if passed := self.ledger.phrases():
            left_out = Words("Left out: {passed}.", "除いたもの：{passed}。").fill(passed=listed(passed))
        else:
            left_out = Words("Nothing was left out.", "除いたものはありません。")
        return sentences(read, left_out)


class UnclearFileError(RollFileError):
    """The file can be read in these ways, and only the user knows which is meant."""

    def __init__(self, message: Words, readings: list[Account], given: Choice) -> None:
        self.readings, self.given = readings, given
        super().__init__(message, hint=self.advice().en)

    def advice(self) -> Words:
        """For a terminal: each reading's options, and what it would give."""
        choices = [reading.choice for reading in self.readings]
        # The form need be named only where it differs, or where nothing else lifts a doubt.
        if (
            len({choice.form for choice in choices}) == 1
            and all(choice._replace(form=None).flags(self.given) for choice in choices)
            and not any(reading.doubt and not reading.choice.notes for reading in self.readings)
        ):
            choices = [choice._replace(form=None) for choice in choices]
        flags = [choice.flags(self.given) for choice in choices]
        width = max(map(len, flags))
        rows = [
            Words("  {flags}  {gives}{where}", "  {flags}  {gives}{where}").fill(
                flags=option.ljust(width), gives=reading.gives(), where=_where(reading)
            )
            for option, reading in zip(flags, self.readings, strict=True)
        ]
        if len(rows) == 1:
            head = Words("To read it all the same, add:", "それでも読むには、次を付けてください：")
        elif len({choice.form for choice in choices}) > 1:
            head = Words("Say which with --as:", "--as で指定してください：")
        else:
            head = Words("Say which with one of these:", "次のどれかを付けてください：")
        return Words(*("\n".join(parts) for parts in zip(head, *rows, strict=True)))


def _where(reading: Account) -> Words:
    """What an option's number stands for."""
    title = reading.rival.partition(" ")[2]
    if reading.sheet:
        return Words(" ({sheet})", "（{sheet}）").fill(sheet=reading.sheet)
    return as_typed(title and f" {title}")


def settle(readings: list[Account], given: Choice) -> Account:
    """The one reading that leaves nothing unexplained. Readings that give the same counts are one."""
    sure = [reading for reading in readings if not reading.doubt]
    doubtful_rolls = [one for one in readings if one.doubt and one.choice.notes]
    offered = (sure + doubtful_rolls if sure else readings)[:_MOST_OFFERED]
    if sure and all(reading.counts == sure[0].counts for reading in offered):
        return sure[0]
    if len(offered) == 1 and not offered[0].choice.flags(given):
        return offered[0]  # The user has said all that there is to say.
    raise UnclearFileError(_question(offered), offered, given)


def _question(readings: list[Account]) -> Words:
    choices = [reading.choice for reading in readings]
    if doubt := next((reading.doubt for reading in readings if reading.doubt), None):
        return doubt
    if len({choice.sheet for choice in choices}) > 1:
        return problems.SEVERAL_SHEETS
    if len({choice.form for choice in choices}) > 1:
        if any(sum(reading.counts) != 6 for reading in readings if reading.choice.form == "rolls"):
            return problems.LIST_OR_COUNTS
        is_numbered = readings[0].ledger.parts or readings[0].ledger.times["label"]
        return problems.NUMBERED_OR_COUNTS if is_numbered else problems.ROLLS_OR_COUNTS
    single = [reading.rival for reading in readings if reading.rival]
    if len(single) < 2:
        return problems.NUMBERING_OR_ROLLS
    what = Words("counts", "回数") if choices[0].form == "counts" else Words("faces", "出目")
    return problems.SEVERAL_COLUMNS.fill(columns=listed(map(as_typed, single)), what=what)
