"""Lines with words in them: `--match`, and the suggestions for it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from ejd.fairness.rollfile import cells, messages
from ejd.fairness.rollfile.outcome import Choice, Piece, Reading, RollFileError, UnclearFileError
from ejd.fairness.rollfile.source import Sheet, lines, plain
from ejd.fairness.sets import RollSet

_SAMPLE_LINES = 5000
_LINE_WIDTH = 300
_SHOWN = 5
_PLACEHOLDER = r"(?<!\d)(\d+(?:\.\d+)?)(?!\d)"
# Faces side by side, outside any time, date, decimal or name.
_GROUP = re.compile(
    r"(?<![\da-z#])(?<!\d[-:/.])[1-6](?:(?:, ?| ?\+ ?| )[1-6](?!\d))*(?![\da-z%]|[-:/.]\d)", re.I
)
_EXPRESSION = re.compile(rf"\(?{cells.DICE.pattern}(?:[^\s()]*\)|(?:[-+]\d+)*)", re.IGNORECASE)  # (1D6>=4)
_WORD = r"(?:[^\W\d\u3000-\uffff]+(?: [a-z]{1,2})?|[ぁ-ん]|[ァ-ー]+|[一-龥]+)"
_BEFORE = re.compile(rf"{_WORD}?([^\w]*)$")
_AFTER = re.compile(rf" ?{_WORD}|\S?")


def read_matches(sheet: Sheet, choice: Choice) -> Reading:
    patterns = ", ".join(map(cells.quoted, choice.match))
    rolls = RollSet("file")
    reading = Reading([rolls], messages.MATCHES.fill(patterns=patterns))
    # One expression, longest first, so that text which fits two patterns is counted once.
    regex = re.compile("|".join(map(_regex, sorted(choice.match, key=len, reverse=True))))
    names_its_die = all(map(cells.DICE.search, choice.match))
    may_name_other_die = re.compile(r"[dDbB](?!6\b)\d").search
    unmatched = 0
    for line, text in enumerate(lines(map(plain, sheet.blocks())), 1):
        if not (matches := regex.findall(text)):
            unmatched += bool(text.strip())
        elif not names_its_die and may_name_other_die(text) and cells.other_die(text):
            reading.left_out[messages.OTHER_DICE] += 1
        else:
            for cell in matches if regex.groups == 1 else [cell for one in matches for cell in one if cell]:
                if not (face := cells.FACES.get(cell) or cells.face(cell)):
                    raise RollFileError(messages.NOT_A_FACE.fill(cell=cells.quoted(cell)), line)
                rolls.faces.append(face)
    if not rolls.faces and not reading.left_out:
        raise RollFileError(messages.NO_MATCH.fill(patterns=patterns))
    reading.left_out[messages.OTHER_LINES] = unmatched
    return reading


def _regex(pattern: str) -> str:
    if "{}" not in pattern:
        raise RollFileError(messages.NO_PLACEHOLDER.fill(pattern=cells.quoted(pattern)))
    parts = [r"[ \t]+".join(map(re.escape, re.split(" +", part))) for part in plain(pattern).split("{}")]
    return r"(?<!\d)" * pattern[0].isdigit() + _PLACEHOLDER.join(parts) + r"(?!\d)" * pattern[-1].isdigit()


def question(sheet: Sheet, choice: Choice, line: int, text: str) -> RollFileError:
    """For a sheet in which this line has words."""
    with_digits = (
        one.strip()[:_LINE_WIDTH] for one in lines(map(plain, sheet.blocks())) if re.search(r"\d", one)
    )
    sample = list(islice(with_digits, _SAMPLE_LINES))
    if not sample:
        return RollFileError(messages.NO_ROLLS)
    of_dice: Counter[str] = Counter()  # where a dice bot puts its faces
    others: dict[str, list[str]] = {}
    examples: dict[tuple[str, ...], list[list[Piece]]] = {}
    for one in sample:
        found = [] if cells.other_die(one) else list(_suggestions(one))
        for group, patterns, is_of_dice in found:
            if is_of_dice:
                of_dice[patterns[0]] += 1
            for pattern in patterns:
                others.setdefault(pattern, []).append(group[0])
        kind = tuple(patterns[0] for _, patterns, _ in found)
        if found and len(examples.setdefault(kind, [])) < _SHOWN:
            examples[kind].append(_pieces(one, found))
    if not others and (die := next(filter(None, map(cells.other_die, sample)), None)):
        return RollFileError(messages.OTHER_DIE.fill(die=cells.quoted(die)))
    if not others and any(re.search(r"\([2-9]D6", one) for one in sample):
        return RollFileError(messages.ONLY_SUMS)
    if not any(map(_GROUP.search, sample)):
        remark = next(filter(cells.WORDS.search, cells.split(text)), text)
        return RollFileError(messages.REMARK.fill(text=cells.quoted(remark)), line)
    # Rolls vary more than players' numbers do.
    ranked = sorted(others, key=lambda one: (-min(len(set(others[one])), 5), -len(others[one]), -len(one)))
    suggested = [tuple(pattern for pattern, _ in of_dice.most_common(20))] if of_dice else []
    suggested += [(pattern,) for pattern in ranked[:4] if not of_dice]
    candidates = [choice._replace(match=match, form=None) for match in suggested]
    if 2 * sum(bool(cells.faces(one)) for one in sample) > len(sample):  # a list with remarks
        candidates = [choice._replace(form="list"), choice._replace(match=("{}",), form=None), *candidates]
    asked = UnclearFileError(messages.HAS_WORDS.fill(text=cells.quoted(text)), candidates, line)
    in_turn = filter(None, chain.from_iterable(zip_longest(*examples.values())))  # each kind of line first
    asked.lines = list(islice(in_turn, _SHOWN)) or [
        [Piece(cells.printable(one, 100))] for one in sample[:_SHOWN]
    ]
    return asked


_Suggestion = tuple[re.Match[str], list[str], bool]


def _suggestions(text: str) -> Iterator[_Suggestion]:
    """For each group of faces: the patterns that select it, and whether it is a dice bot's result."""
    dice = list(_EXPRESSION.finditer(text))
    # A bot repeats the player's command in brackets. The results come after that.
    start = next((one.start() for one in dice if one[0][0] + one[0][-1] == "()"), 0)
    groups = [
        one
        for one in _GROUP.finditer(text, start)
        if not any(d.start() <= one.start() < d.end() for d in dice)
    ]
    bracketed = [one for one in groups if text[one.start() - 1 : one.end() + 1] == f"[{one[0]}]"]
    for group in groups:
        before, after = text[: group.start()], text[group.end() :]
        faces = re.sub(r"\d", "{}", group[0])
        die = next((one for one in reversed(dice) if one.end() <= group.start()), None)
        between = before[die.end() :] if die else ""
        if group in bracketed:
            yield group, [f"[{faces}]"], die is not None or before.endswith("2D:[")
        elif die and not re.search(r"\d", between):
            # The sum of several dice is not a face, and neither is a face with a bonus.
            is_sum = faces.count("{}") != int(die[1] or 1) or re.search(r"[-+*/]", die[0])
            if not is_sum and not after.startswith("["):
                yield group, [before[die.start() :] + faces], not bracketed
        elif not die and len(groups) == 1 and faces.count("{}") > 3:  # a list with a label
            yield group, ["{}"], False
        elif not die and (left := _BEFORE.search(before[-40:])) and (right := _AFTER.match(after)):
            if left[0].strip():
                closing = right[0] if right[0] in (")", "]") or not left[0].isascii() else ""
                marks = [left[1] + faces + closing] if left[1].strip() and left[1] != left[0] else []
                yield group, [left[0] + faces + closing, *marks], False
            elif right[0].strip():
                yield group, [faces + right[0]], False


def _pieces(text: str, found: list[_Suggestion]) -> list[Piece]:
    pieces, done = [], 0
    for group, patterns, _ in found:
        pieces += [Piece(text[done : group.start()]), Piece(group[0], patterns[0])]
        done = group.end()
    pieces.append(Piece(text[done:]))
    return [piece._replace(text=cells.printable(piece.text, _LINE_WIDTH)) for piece in pieces]
