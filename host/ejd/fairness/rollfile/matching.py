"""Lines with words in them: `--match`, and the suggestions for it."""

import re
from itertools import chain, islice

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
_DICE_BEFORE = re.compile(rf"\(?{cells.DICE.pattern}(?:[<>=]+\d+\))?(?![-+*/<>])\D*$", re.I)  # (1D6>=4) >
_HAS_MORE = re.compile(r"\[|.*\(\d*[DB]\d")  # the faces in brackets, or the bot's own copy of the command
_WORD = r"(?:[^\W\d\u3000-\uffff]+(?: [a-z]{1,2})?|[ぁ-ん]|[ァ-ー]+|[一-龥]+)"
_BEFORE = re.compile(rf"{_WORD}?\W*$")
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


def question(sheet: Sheet, line: int, text: str) -> RollFileError:
    """For a sheet in which this line has words."""
    with_digits = filter(re.compile(r"\d").search, lines(map(plain, (sheet.json or sheet).blocks())))
    sample = [one.strip()[:_LINE_WIDTH] for one in islice(with_digits, _SAMPLE_LINES)]
    pieces = [_pieces(one) for one in sample if not cells.other_die(one)]
    found: dict[str, list[str]] = {}  # each pattern's faces
    for faces, pattern in chain.from_iterable(pieces):
        if pattern:
            found.setdefault(pattern, []).append(faces)
    if not found and (die := next(filter(None, map(cells.other_die, sample)), None)):
        return RollFileError(messages.OTHER_DIE.fill(die=cells.quoted(die)))
    if not found and any(re.search(r"\([2-9]D6", one) for one in sample):
        return RollFileError(messages.ONLY_SUMS)
    if not any(map(_GROUP.search, sample)):
        remark = cells.quoted(next(filter(cells.WORDS.search, cells.split(text)), text))
        return RollFileError(messages.REMARK.fill(text=remark) if sample else messages.NO_ROLLS, line)
    # Rolls vary more than players' numbers do.
    patterns = sorted(found, key=lambda one: (-min(len(set(found[one])), 5), -len(found[one])))[:20]
    of_dice = tuple(pattern for pattern in patterns if pattern[0] == "[" or cells.DICE.search(pattern))
    for_anyone = [re.sub(r"^\w+(?=[:=])", "", pattern) for pattern in patterns[:1]]  # "Ann: {}" as ": {}"
    matches = [of_dice] if of_dice else [(pattern,) for pattern in patterns[:4] + for_anyone]
    candidates = [Choice(match=match) for match in matches]
    if cells.mostly(cells.faces, sample):  # a list with remarks
        candidates = [Choice(form="list"), Choice(match=("{}",)), *candidates]
    asked = UnclearFileError(messages.HAS_WORDS.fill(text=cells.quoted(text)), candidates, line)
    kinds = {tuple(piece.match for piece in one if piece.match): one for one in reversed(pieces)}
    examples = [one for kind, one in kinds.items() if kind][:_SHOWN]  # so that each pattern can be tapped
    shown = [one for one in pieces[:_SHOWN] if one not in examples][: _SHOWN - len(examples)] + examples
    asked.lines = sorted(shown, key=pieces.index)
    return asked


def _pieces(text: str) -> list[Piece]:
    """The line, with a pattern for each group of faces in it."""
    text = cells.printable(text, _LINE_WIDTH)
    pieces, done = [], 0
    for group in _GROUP.finditer(text):
        if pattern := _pattern(text[: group.start()], re.sub(r"\d", "{}", group[0]), text[group.end() :]):
            pieces += [Piece(text[done : group.start()]), Piece(group[0], pattern)]
            done = group.end()
    return [*pieces, Piece(text[done:])]


def _pattern(before: str, faces: str, after: str) -> str | None:
    if before.endswith("[") and after.startswith("]") and before != "[":
        return f"[{faces}]"
    if cells.DICE.search(before + after) or "2D:[" in before:
        # Only the faces straight after the dice. A sum, or a face with a bonus, is not one.
        dice = _DICE_BEFORE.search(before)
        is_each_die = dice and faces.count("{}") == int(dice[1] or 1) and not _HAS_MORE.match(after)
        return dice[0] + faces if dice and is_each_die else None
    if faces.count("{}") > 3 and not re.search(r"\d", before):  # a list with a label
        return "{}"
    left, right = (found[0] if found else "" for found in (_BEFORE.search(before[-40:]), _AFTER.match(after)))
    if left.strip():
        return left + faces + (right if right in (")", "]") or not left.isascii() else "")
    return faces + right if right.strip() else None
