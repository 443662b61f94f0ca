"""ja.po agrees with the code, the check that says so can fail, and English never waits for Japanese."""

import subprocess
import sys

import polib
import pytest

from ejd.core.messages import Plural, msg, script_translations
from tools import messages

PYTHON = 'from ejd.core.messages import msg\nTURN = msg("Turn {turn}")\n'
SCRIPT = 'import { msg } from "./messages.js";\nconst turn = msg("Turn {turn}");\n'
ENTRY = '#: a.py\nmsgid "Turn {turn}"\nmsgstr "第{turn}ターン"\n'


def problems(po, code):
    return list(messages.problems(polib.pofile(f'msgid ""\nmsgstr ""\n\n{po}'), code))


def run(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_catalogue_agrees_with_the_code():
    catalogue = messages.read()
    assert len(catalogue) > 1000
    assert list(messages.problems(catalogue, messages.sources())) == []


@pytest.mark.parametrize(
    ("po", "code", "expected"),
    [
        ("", {"a.py": PYTHON}, "is missing"),
        ("", {"a.js": SCRIPT}, "is missing"),
        (ENTRY, {}, "is stale"),
        (ENTRY, {"a.py": PYTHON, "a.js": SCRIPT}, "stale references"),
        (f"#, fuzzy\n{ENTRY}", {"a.py": PYTHON}, "fuzzy"),
        (ENTRY.replace("第{turn}ターン", ""), {"a.py": PYTHON}, "no translation"),
        (ENTRY.replace("第{turn}", "第"), {"a.py": PYTHON}, "placeholders: turn"),
        (ENTRY.replace("第", "{side}"), {"a.py": PYTHON}, "placeholders: side"),
        (ENTRY.replace("ターン", "}"), {"a.py": PYTHON}, "unmatched brace"),
        ("", {"a.py": 'print("保存しました")'}, "a.py:1 has a Japanese message"),
        ("", {"a.py": 'CLOSE = Words("Close", "閉じる")'}, "a.py:1 has a Japanese message"),
        ("", {"a.js": 'const close = ["Close", "閉じる"];'}, "a.js:1 has a Japanese message"),
    ],
)
def test_the_check_names_each_kind_of_fault(po, code, expected):
    [problem] = problems(po, code)
    assert expected in problem


def test_names_and_recognised_words_may_stay_in_the_code():
    data = 'SIDES = {"左": "left"}\nARMY = Words(en="Heike", ja="平家")\n'
    assert problems(ENTRY, {"a.py": PYTHON + data}) == []


def test_an_update_keeps_translations_adds_new_messages_and_drops_stale_ones():
    before = polib.pofile(f'msgid ""\nmsgstr ""\n\n{ENTRY}\nmsgid "Gone"\nmsgstr "なし"\n')
    code = {"b.py": PYTHON + 'Plural("{count} ship", "{count} ships", context="fleet")\n', "a.js": SCRIPT}
    turn, ships = messages.updated(before, messages.extract(code))
    assert (turn.msgstr, turn.occurrences) == ("第{turn}ターン", [("a.js", ""), ("b.py", "")])
    assert (ships.msgctxt, ships.msgid_plural, ships.translated()) == ("fleet", "{count} ships", False)


def test_contexts_and_counts():
    assert (msg("No").ja, msg("No", context="declining an offer").ja) == ("いいえ", "断る")
    points = Plural("{count} point", "{count} points")
    assert (points.of(1), points.of(1200)) == (("1 point", "1点"), ("1,200 points", "1,200点"))


def test_the_page_gets_only_the_messages_of_its_scripts():
    sent = script_translations()
    assert sent["Close"] == "閉じる"
    assert "{count} point" not in sent


def test_judging_in_english_does_not_read_the_catalogue():
    run("""
import sys
from ejd.cli import main

sys.argv = ["ejd", "judge", "heike", "yoshitsune", "--roll", "3"]
try:
    main()
except SystemExit as end:
    assert not end.code
assert "polib" not in sys.modules
""")


def test_a_message_made_before_the_catalogue_is_read_is_a_pair_of_strings():
    run(r"""
import copy, dataclasses, json, pickle, sys
from ejd.core.messages import Words, listed, msg

words = listed([msg("Turn {turn}").fill(turn=2), msg("No")])
assert words.en == "Turn 2, No" and "polib" not in sys.modules
pair = ("Turn 2, No", "\u7b2c2\u30bf\u30fc\u30f3\u3001\u3044\u3044\u3048")
held = dataclasses.asdict(dataclasses.make_dataclass("Held", ["words"])(words))
for same in (words, copy.deepcopy(words), pickle.loads(pickle.dumps(words)), held["words"]):
    assert same == pair == Words(*same) == (same[0], same[1]) and not same != pair and same in {pair}
    assert json.dumps(same) == json.dumps(pair) and json.dumps(same, indent=1) == json.dumps(pair, indent=1)
""")
