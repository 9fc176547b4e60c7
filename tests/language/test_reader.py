"""Locales, wording, folding, mentions, and what holds for any text."""

import random
import string
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from childagents.definitions.input_types import DATA_TYPES, TYPES
from childagents.language import Label, Slot, fold, languages, reader, strip_mention
from childagents.language.selection.filling import fill
from childagents.language.text.conventions import Conventions
from childagents.language.text.lexicon import lexicon
from childagents.language.text.message import Message

NOW = datetime(2027, 3, 10, 9, tzinfo=UTC)
SLOTS = [
    Slot(
        name=kind,
        type=kind,
        prompt="How many days from?",
        choices=(Label("3 months"), Label("Red")),
        pattern=r"\d+",
        numbered=True,
    )
    for kind in sorted(TYPES - DATA_TYPES)
]
SIGNS = [
    *"0123456789.,:;-/'\"%$€@()?!\n½²٣\x00\ud800",
    "1.5",
    "12:30",
    "2027",
    "31",
    "1e99",
    "9" * 50,
    "'de",
    "0/0",
    "999999999999",
]


def texts(code, count):
    """Seeded word salads, in which every kind of phrase is equally likely."""
    by_kind = {}
    for phrase, kinds in lexicon(code).entries.items():
        for kind in kinds:
            by_kind.setdefault(kind, []).append(phrase)
    pools = [
        *by_kind.values(),
        *[SIGNS] * 60,
        *[by_kind.get("cardinal", SIGNS)] * 20,
        *[by_kind.get("unit", SIGNS)] * 10,
    ]
    dice = random.Random(code)
    for _ in range(count):
        words = (
            dice.choice(dice.choice(pools)) + dice.choice(["", " ", " "]) for _ in range(dice.randint(0, 7))
        )
        yield "".join(word.title() if dice.random() < 0.2 else word for word in words)


@pytest.mark.parametrize("code", [*sorted(languages()), "und"])
def test_any_text_gives_readings_of_the_right_shape(code):
    read = reader(code)
    for text in texts(code, 250):
        answers = [read.answer(slot, text, NOW) for slot in SLOTS]
        filled = read.fill(SLOTS, text, NOW, asked=SLOTS[8])
        changed = read.correction(SLOTS, text, NOW, asked=None)
        assert all(
            reading.value is not None
            for reading in (*filter(None, answers), *filled.values(), *changed.values())
        )
        assert read.yes_no(text, "Send it?") in (True, False, None)
        assert read.command(text, whole=True) in (None, read.command(text))
        assert read.names_slot(SLOTS, text) in (None, *SLOTS)
        assert read.has_negated_request(text) or read.requests(text)


@pytest.mark.parametrize("code", sorted(languages()))
def test_the_quick_test_for_values_hides_none(code):
    for slot in (slot for slot in SLOTS if slot.type in ("number", "money", "date", "datetime", "duration")):
        for text in texts(code, 400):
            slowly = fill(Message(text, lexicon(code), Conventions(code), NOW), [slot], None, ())
            assert reader(code).fill([slot], text, NOW) == slowly


@pytest.mark.parametrize(
    ("tag", "known"),
    [
        ("en", True),
        ("EN_us", True),
        ("tr-TR", True),
        ("en-Latn-XX", True),
        ("it", False),
        ("", False),
        ("../en", False),
        ("x" * 999, False),
    ],
)
def test_any_tag_gives_a_reader_of_digits_and_english_commands(tag, known):
    assert reader(tag).known is known
    assert reader(tag).answer(Slot(name="n", type="number"), "1,250.5", NOW).value == 1250.5
    assert reader(tag).answer(Slot(name="d", type="date"), "5/5/2027", NOW).value.month == 5
    assert reader(tag).command("cancel") == "cancel"


def holes(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name}


@pytest.mark.parametrize("code", sorted(languages()))
def test_each_language_words_every_message_with_the_same_holes(code):
    assert set(lexicon(code).wording) == set(lexicon("en").wording)
    for key in lexicon("en").wording:
        assert holes(reader(code).wording(key)) == holes(reader("en").wording(key))


@pytest.mark.parametrize("code", sorted(languages()))
def test_the_engines_own_yes_and_no_are_understood(code):
    assert [reader(code).yes_no(reader(code).wording(word)) for word in ("yes", "no")] == [True, False]


def test_a_type_with_no_hint_gets_the_general_one():
    assert reader("tr").wording("help_color") == reader("tr").wording("help_value")


def test_lists_and_durations_are_shown_in_the_language():
    assert reader("en").join(["a", "b", "c"]) == "a, b or c"
    assert reader("tr").join(["a", "b"], "and") == "a ve b"
    assert reader("en").join(["a"]) == "a"
    assert reader("en").show_duration(timedelta(days=1, minutes=30)) == "1 day 30 minutes"
    assert reader("tr").show_duration(timedelta(hours=20, seconds=1.5)) == "20 saat 1,5 saniye"
    assert reader("en").show_duration(timedelta(0)) == "0 seconds"


def test_phrases_match_whatever_their_case_accents_and_punctuation():
    key = reader("tr").key
    assert key(" PARA  GÖNDER! ") == key("para gonder")
    assert key("İZMİR") == key("ızmır") == key("izmir")
    assert key("What’s my balance?") == key("whats my balance")
    assert key("👍") != key("👎")
    assert fold("Çağla, İ") == "cagla, i"


def mention(name):
    return {"type": "mention", "text": f"<at>{name}</at>", "mentioned": {"id": name.lower()}}


@pytest.mark.parametrize(
    ("text", "entities", "left"),
    [
        ("<at>Bot</at> yes", [mention("Bot")], "yes"),
        ("<at>Bot</at>, pay <at>Ada</at> 20", [mention("Bot"), mention("Ada")], "pay Ada 20"),
        ("pay <at>Bot</at>&nbsp;20", [mention("Bot")], "pay 20"),
        ("<at>Bot</at> yes", [None, {"type": "mention"}], "<at>Bot</at> yes"),
        (None, None, ""),
    ],
)
def test_only_the_bots_own_mention_is_removed(text, entities, left):
    assert strip_mention({"text": text, "entities": entities, "recipient": {"id": "bot"}}) == left


def test_plain_answers_load_no_heavy_library_and_no_grammar():
    program = """
import sys
from childagents.definitions.input_types import DATA_TYPES, TYPES
from childagents.language import Slot, reader
read, guests = reader("en"), Slot(name="guests", type="number")
read.fill([guests], "book a table", None), read.answer(guests, "40", None), read.yes_no("Yes!")
read.answer(Slot(name="name", type="name"), "Ada", None), read.command("Ada Lovelace", whole=True)
print(*sys.modules)
"""
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout.split()
    assert {"babel", "regex", "rapidfuzz", "phonenumbers", "childagents.language.text.message"}.isdisjoint(
        loaded
    )
