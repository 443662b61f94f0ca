"""Lines with words in them: `--match`, and the suggestions for it."""

import re
from collections import defaultdict
from itertools import chain, islice

from ejd.core.messages import as_typed, msg
from ejd.fairness.rollfile import cells, outcome
from ejd.fairness.rollfile.outcome import Choice, Reading, RollFileError, UnclearFileError
from ejd.fairness.rollfile.source import Sheet, lines, plain

_NO_PLACEHOLDER = msg("{pattern} does not say where the face is. Put {{}} in its place.")
_REMARK = msg("{text} is neither a face nor a count. Remove it, or put # before it.")
_PLACEHOLDER = r"(?<!\d)(\d+(?:\.\d+)?)(?!\d)"
# Faces side by side, outside any time, date, decimal or name.
_GROUP = re.compile(r"(?i)(?<![\da-z#])(?<!\d[-:/.])[1-6](?:(?:[,、] ?| ?\+ ?| )[1-6])*(?![\da-z%]|[-:/.]\d)")
_DICE_BEFORE = re.compile(rf"(?i)\(?{cells.DICE.pattern}(?:[<>=]+\d+\))?(?![-+*/<>])\D*$")  # (1D6>=4) >
_HAS_MORE = re.compile(r"\[|.*\(\d*[DB]\d")  # the faces in brackets, or a bot's own copy of the command
_WORD = r"(?:[^\W\d\u3000-\uffff]+(?: [a-z]{1,2})?|[ぁ-ん]|[ァ-ー]+|[一-龥]+)"
_BEFORE, _AFTER = re.compile(rf"{_WORD}?\W*$"), re.compile(rf" ?{_WORD}|\S?")


def read_matches(sheet: Sheet, choice: Choice, reading: Reading) -> None:
    # One expression, longest first, so that text which fits two patterns is counted once.
    regex = re.compile("|".join(map(_regex, sorted(choice.match, key=len, reverse=True))))
    names_its_die = all(map(cells.DICE.search, choice.match))
    may_name_other_die = re.compile(r"[dDbB](?!6\b)\d").search
    unmatched = 0
    for line, text in enumerate(lines(map(plain, sheet.blocks())), 1):
        if not (matches := regex.findall(text)):
            unmatched += bool(text.strip())
        elif not names_its_die and may_name_other_die(text) and cells.other_die(text):
            reading.left_out["dice"] += 1
        else:
            for cell in matches if regex.groups == 1 else filter(None, chain.from_iterable(matches)):
                if not (face := cells.faces_in_cell(cell)):
                    raise RollFileError(outcome.NOT_A_FACE, line, cell=cell)
                reading.rolls.faces += face
    patterns = as_typed(", ".join(map(repr, choice.match)))
    if not (reading.rolls.faces or reading.left_out):
        raise RollFileError(msg("no line holds {patterns}."), patterns=patterns)
    reading.left_out["lines"] += unmatched
    reading.forms.append(msg("the faces in {patterns}").fill(patterns=patterns))


def _regex(pattern: str) -> str:
    if "{}" not in pattern:
        raise RollFileError(_NO_PLACEHOLDER, pattern=pattern)
    parts = [r"[ \t]+".join(map(re.escape, re.split(" +", part))) for part in plain(pattern).split("{}")]
    return r"(?<!\d)" * pattern[0].isdigit() + _PLACEHOLDER.join(parts) + r"(?!\d)" * pattern[-1].isdigit()


def suggest(sheet: Sheet, question: UnclearFileError) -> None:
    """Give the question some patterns to try, and a sample line of each kind."""
    with_digits = filter(re.compile(r"\d").search, lines(map(plain, sheet.blocks())))
    sample = [_pieces(one.strip()[:300]) for one in islice(with_digits, 2000)]
    found = defaultdict[str, list[str]](list)  # each pattern's faces
    for faces, pattern in chain.from_iterable(sample):
        if pattern:
            found[pattern].append(faces)
    whole = " ".join(text for pieces in sample for text, _ in pieces)
    if not found and (die := cells.other_die(whole)):
        raise RollFileError(outcome.OTHER_DIE, die=die)
    if not found and re.search(r"\([2-9]D6", whole):
        raise RollFileError(msg("it shows only sums of several dice, not each die's face."))
    if not _GROUP.search(whole) and (remark := next(filter(cells.WORDS.search, whole.split()), None)):
        raise RollFileError(_REMARK, question.line, text=remark)
    # Rolls vary more than players' numbers do.
    patterns = sorted(found, key=lambda one: (-min(len(set(found[one])), 5), -len(found[one])))[:20]
    of_dice = tuple(pattern for pattern in patterns if pattern[0] == "[" or cells.DICE.search(pattern))
    for_anyone = [re.sub(r"^\w+(?=[:=])", "", pattern) for pattern in patterns[:1]]  # "Ann: {}" as ": {}"
    matches = [of_dice] if of_dice else [(pattern,) for pattern in patterns[:4] + for_anyone]
    question.candidates = [*question.candidates, *(Choice(match=match) for match in matches)]
    kinds = {tuple(pattern for _, pattern in pieces): pieces for pieces in reversed(sample)}
    others = [pieces for kind, pieces in kinds.items() if any(kind) and pieces not in sample[:3]]
    question.lines = sample[:3] + sorted(others, key=sample.index)[:3]


def _pieces(text: str) -> list[tuple[str, str | None]]:
    """The line, cut so that each group of faces has the pattern that selects it."""
    pieces: list[tuple[str, str | None]] = []
    done = 0
    for group in () if cells.other_die(text) else _GROUP.finditer(text):
        if pattern := _pattern(text[: group.start()], re.sub(r"\d", "{}", group[0]), text[group.end() :]):
            pieces += [(text[done : group.start()], None), (group[0], pattern)]
            done = group.end()
    return [*pieces, (text[done:], None)]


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
