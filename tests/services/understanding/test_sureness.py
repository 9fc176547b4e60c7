"""What the engine does with a pick, by how sure the learned reader is. The reader's result is given, not fitted."""

from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from childagents import Bot, ChildAgent, Input, SyncEngine
from childagents.language import Pick, Situation, Slot, Understood, reader
from childagents.services.understanding.service import Understanding

NOW = datetime(2027, 3, 1, 8, tzinfo=UTC)
BOOKED = {"show": "Hamlet", "town": "Paris", "day": date(2027, 3, 2), "seats": None, "row": None}
TO_CONFIRMATION = ("book a show", "Hamlet", "Paris", "tomorrow")


@pytest.fixture
def talk(monkeypatch):
    """Plays texts, each alone or with the kind of turn and the picks that the reader finds in it."""
    inputs = [
        Input("show", "term", prompt="Which show?"),
        Input("town", "city", description="City of the theatre", prompt="Where?"),
        Input("seats", "number", required=False, ask=False),
        Input("row", "choice", choices=["Stalls", "Circle"], required=False, ask=False),
        Input("day", "date", prompt="Which day?"),
    ]
    book = ChildAgent("Book", phrases=["book a show"], inputs=inputs, confirm="Go ahead?", run="keep")

    def play(*turns):
        read = {turn[0]: Understood({turn[1]: 1.0}, turn[2]) for turn in turns if isinstance(turn, tuple)}
        monkeypatch.setattr(Understanding, "understand", lambda _, asked: read.get(asked.text, Understood()))
        calls = []
        tools = {"keep": lambda **values: calls.append(values)}
        with SyncEngine(Bot("Theatre", [book]), store="memory", tools=tools) as engine:
            for turn in turns:
                last = engine.send("ada", turn[0] if isinstance(turn, tuple) else turn, now=NOW)
        return calls, last

    return play


@pytest.mark.parametrize(("probability", "question"), [(0.7, "Where?"), (0.95, "Which day?")])
def test_an_unsure_value_waits_for_its_own_question(talk, probability, question):
    picks = {"show": Pick("Hamlet"), "town": Pick("Verona", probability=probability)}
    assert talk("book a show", ("we want Hamlet of Verona", "answer", picks))[1].texts == [question]


def test_the_same_doubt_does_not_lose_a_value_that_is_never_asked_for(talk):
    picks = {"show": Pick("Hamlet"), "seats": Pick("3", probability=0.7)}
    calls, _ = talk("book a show", ("we want Hamlet for 3", "answer", picks), "Paris", "tomorrow", "yes")
    assert calls == [BOOKED | {"seats": Decimal(3)}]


def test_a_term_whose_ends_are_unsure_is_asked_for_again(talk):
    reply = ("I fancy Rent for Snrs", "answer", {"show": Pick("Rent", probability=0.65)})
    assert talk("book a show", reply)[1].texts[-1] == "Which show?"


def test_a_lone_one_counts_nothing_unless_the_reader_is_sure(talk):
    picks = {"show": Pick("Hamlet"), "seats": Pick("one", probability=0.7)}
    calls, _ = talk(
        "book a show", ("we like Hamlet, find me one", "answer", picks), "Paris", "tomorrow", "yes"
    )
    assert calls == [BOOKED]


@pytest.mark.parametrize(
    ("text", "picks", "changes"),
    [
        ("Hold on. Can we have the circle?", {"row": Pick("circle", option=1)}, {"row": "Circle"}),
        ("Sorry, I can't go until March 13th", {"day": Pick("March 13th")}, {"day": date(2027, 3, 13)}),
        ("No, let me check in on March 13th", {"day": Pick("March 13th")}, {"day": date(2027, 3, 13)}),
        ("The same but a day later", {"day": Pick("a day later")}, {"day": date(2027, 3, 3)}),
        ("No, we are going to Mexico city", {"town": Pick("Mexico city")}, {"town": "Mexico city"}),
        ("No, we are going to Phoenix city", {"town": Pick("Phoenix city")}, {"town": "Phoenix"}),
        (
            "No, Donna is coming, make it 3",
            {"town": Pick("Donna"), "seats": Pick("3")},
            {"seats": Decimal(3)},
        ),
        ("No, take 3 of us there", {"town": Pick("there"), "seats": Pick("3")}, {"seats": Decimal(3)}),
        ("We'd like 3 seats", {"day": Pick("We'd"), "seats": Pick("3")}, {"seats": Decimal(3)}),
    ],
)
def test_a_correction_changes_what_it_names_and_no_more(talk, text, picks, changes):
    assert talk(*TO_CONFIRMATION, (text, "correction", picks), "yes")[0] == [BOOKED | changes]


@pytest.mark.parametrize("again", ["No, it's for 1 person", "Sorry, make the seats 1 instead"])
def test_a_value_given_again_is_kept(talk, again):
    turns = [(text, "correction", {"seats": Pick("1")}) for text in ("No, we need just 1 seat", again)]
    assert talk(*TO_CONFIRMATION, *turns, "yes")[0] == [BOOKED | {"seats": Decimal(1)}]


@pytest.mark.parametrize(
    ("text", "picks"),
    [
        ("Yes and who is in it and what is the name of the show?", {}),
        ("That is fine for me. Is the circle high up?", {"row": Pick("circle", option=1)}),
    ],
)
def test_a_question_after_a_yes_changes_nothing(talk, text, picks):
    assert talk(*TO_CONFIRMATION, (text, "assent_and_question", picks), "yes")[0] == [BOOKED]


def test_also_adds_a_first_value_and_starts_no_second_task(talk):
    picks = {"day": Pick("March 2nd"), "seats": Pick("four")}
    reply = ("We go on March 2nd. I would also like to book four seats.", "answer", picks)
    assert talk(*TO_CONFIRMATION[:3], reply, "yes")[0] == [BOOKED | {"seats": Decimal(4)}]


def test_the_only_date_needs_little_sureness_unless_it_is_of_a_story(talk):
    for text, day, question in (
        ("Paris tmrw for us", "tmrw", "Go ahead?"),
        ("Paris for two on Friday", "Friday", "Go ahead?"),
        ("Paris, I was there on Monday", "Monday", "Which day?"),
    ):
        reply = (text, "answer", {"town": Pick("Paris"), "day": Pick(day, probability=0.3)})
        assert talk("book a show", "Hamlet", reply)[1].texts == [question]


def test_two_names_are_no_value_for_one_input():
    slots, text = [Slot(name="payee", type="name")], "send it to Ada and Bob"
    understood = Understood({"answer": 1.0}, {"payee": Pick("Ada")})
    assert reader("en").picked(Situation(slots, "payee"), understood, text, NOW) == {}


def test_a_date_is_not_moved_by_the_wait_that_leads_to_it():
    reading = reader("en").answer(Slot(name="day", type="date"), "a week later on the 13th of March", NOW)
    assert reading.value == date(2027, 3, 13)


@pytest.mark.parametrize(
    ("words", "show"),
    [
        ("the show Rent", "Rent"),
        ("Rent show", "Rent"),
        ("The Late Show", "The Late Show"),
        ("the quiz show", "the quiz show"),
    ],
)
def test_a_name_is_given_without_the_inputs_own_noun(talk, words, show):
    reply = (f"we would go to {words}", "answer", {"show": Pick(words)})
    assert talk("book a show", reply, "Paris", "tomorrow", "yes")[0] == [BOOKED | {"show": show}]


def test_a_reply_of_telling_words_is_the_term_when_its_ends_are_unsure(talk):
    reply = ("Baseball game", "answer", {"show": Pick("Baseball", probability=0.65)})
    assert talk("book a show", reply, "Paris", "tomorrow", "yes")[0] == [BOOKED | {"show": "Baseball game"}]


def test_a_year_before_a_quarter_is_no_fraction():
    slots, text = [Slot(name="takings", type="money")], "the 1988 quarter was our best"
    understood = Understood({"answer": 1.0}, {"takings": Pick("1988 quarter")})
    picked = reader("en").picked(Situation(slots, "takings"), understood, text, NOW)
    assert 497 not in (reading.value for reading in picked.values())


@pytest.mark.parametrize("reply", ["yes thanks, see you on Friday", ("great, until Friday", "goodbye", {})])
def test_a_farewell_changes_no_day(talk, reply):
    assert talk(*TO_CONFIRMATION, reply, "yes")[0] == [BOOKED]
