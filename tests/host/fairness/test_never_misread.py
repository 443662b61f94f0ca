"""Known rolls, in many shapes, languages and encodings: the result is exact or a question, never wrong."""

import io
import random

import pytest

from ejd.fairness.rollfile import Choice, RollFileError, UnclearFileError, read_file
from tests.host.fairness.shapes import SHAPES, written

FILES_OF_EACH_SHAPE = 80
FLAGS = {"--column": "column", "--as": "form", "--notes": "notes", "--sheet": "sheet"}


def followed(advice):
    """What each line of the terminal's advice says to add, and the counts that it promises."""
    for line in advice.splitlines()[1:]:
        flags, promise = line.strip().split("  ", 1)
        words = flags.split()
        counts = promise.split("faces 1-6: ")[1].split(" (")[0]
        options = {FLAGS[flag]: value for flag, value in zip(words[::2], words[1::2], strict=True)}
        yield Choice(**options), [int(count) for count in counts.split(", ")]


def outcome(shape, seed):
    """One of: exact, asked, or what went wrong; and the file's text."""
    chance = random.Random(f"{shape.__name__} {seed}")
    weights = chance.choice([[1] * 6] * 3 + [[1, 1, 1, 1, 1, 4]])
    faces = chance.choices(
        range(1, 7), weights, k=chance.choice([12, 20, 30, 36, 60, 100, chance.randint(7, 150)])
    )
    truth = [faces.count(face) for face in range(1, 7)]
    data, text, plain = written(shape, faces, chance)
    try:
        account = read_file(io.BytesIO(data), "f", Choice())
        in_order = account.sets[0].table or list(account.sets[0].faces) == faces
        return "exact" if account.counts == truth and in_order else "misread", text
    except UnclearFileError as question:
        offers = list(followed(question.hint))
        for choice, promised in offers:
            try:
                if read_file(io.BytesIO(data), "f", choice).counts != promised:
                    return f"{choice} gives other counts than it promised", text
            except RollFileError as error:
                return f"{choice} is refused: {error}", text
        if truth not in [promised for _, promised in offers]:
            return f"no answer is right: {question}", text
        return f"plain, but asked: {question}" if plain else "asked", text
    except RollFileError as error:
        return f"refused: {error}", text


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.__name__)
def test_exact_or_a_question_whose_advice_works(shape):
    found = [outcome(shape, seed) for seed in range(FILES_OF_EACH_SHAPE)]
    assert [one for one in found if one[0] not in ("exact", "asked")] == []
    assert sum(result == "exact" for result, _ in found) > FILES_OF_EACH_SHAPE / 3
