"""The reader. Plain answers are settled here by look-ups; the grammar is imported for the first other one."""

import re
from collections.abc import Iterable, Mapping, Sequence, Set
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, cast

from ..definitions.input_types import NUMBER_TYPES, TIME_TYPES, types_where
from .packs import UNKNOWN, languages
from .slots import Item, ListChange, Reading, Slot
from .text.conventions import TIMELESS, Conventions
from .text.folding import READ_CHARACTERS, abridged, fold, key
from .text.lexicon import lexicon
from .understanding import MOST_CHARACTERS, Situation, Understood

if TYPE_CHECKING:
    from .text.message import Message

Command = Literal["cancel", "skip", "repeat", "help", "person", "restart"]
Manner = Literal["stall", "greeting", "thanks", "farewell", "acknowledgement", "hesitation"]

_COUNTED = types_where(lambda row: row.bare_number)
_PADDING = frozenset({"function", "filler", "polite", "lead_in", "speaker", "wanting"})
_SPELT = NUMBER_TYPES | TIME_TYPES | {"email", "url", "phone"}
_LONGEST_MANNER = 300
_MANNER_WORD = re.compile(r"\d+|[^\d\s]+")
_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


class Reader:
    """Reads the messages of one locale. It may be shared between threads."""

    def __init__(self, locale: str) -> None:
        self.locale = locale
        self._conventions = Conventions(locale)
        self.language = self._conventions.language
        self.known = self._conventions.language in languages()
        """Whether the language has data. Without it, digits, choices and English commands are still read."""
        self._lexicon = lexicon(self._conventions.language if self.known else UNKNOWN)
        self._tokenised = lru_cache(256)(self._cut)
        self._tokenised_long = lru_cache(2)(lambda text: self._cut(abridged(text)))

    key = staticmethod(key)

    def message(self, text: str, now: datetime = TIMELESS) -> "Message":
        """One turn puts many questions to the same text, so the latest few stay cut into tokens."""
        return (self._tokenised if len(text) <= MOST_CHARACTERS else self._tokenised_long)(text).afresh(now)

    def _cut(self, text: str) -> "Message":
        from .text.message import Message

        return Message(text, self._lexicon, self._conventions, TIMELESS)

    @cached_property
    def learned_weights(self) -> tuple[str, ...]:
        """The weights of the learned reader that read this language better than its rules do alone."""
        return tuple(self._lexicon.grammar.get("learned_weights", ()))

    def picked(
        self,
        situation: Situation,
        understood: Understood,
        text: str,
        now: datetime,
        subject: Set[str] = frozenset(),
    ) -> dict[str, Reading]:
        """The values of the words that the learned reader picked, by slot name."""
        from .selection.picks import picked_readings

        return picked_readings(self.message(text, now), situation, understood, subject)

    def roots_in(self, texts: Iterable[str]) -> set[str]:
        """The forms under which the telling words of these texts or names match their inflections."""
        from .text.cues import phrase_roots, spaced

        return set(phrase_roots(self.message(""), map(spaced, texts)))

    def has_word_among(self, text: str, roots: set[str], *, but: set[str]) -> bool:
        message = self.message(text)
        words = map(message.roots, filter(message.is_content, range(message.size)))
        return any(not roots.isdisjoint(word) and but.isdisjoint(word) for word in words)

    def says_more_than_no(self, text: str) -> bool:
        """Whether a refusal has a word that could be a value."""
        if " " not in text:
            return False
        from .intent.yes_no import says_more_than_no

        return says_more_than_no(self.message(text))

    def may_be_assent(self, text: str, prompt: str) -> bool:
        """Whether the rules find nothing in a reply that stands against a yes, though they cannot read it as one."""
        from .intent.yes_no import may_be_assent

        return len(text) <= READ_CHARACTERS and may_be_assent(self.message(text), self.message(prompt))

    def answer(self, slot: Slot, text: str, now: datetime) -> Reading | None:
        """The answer to a question about this slot; None if there is none, or it is negated or unclear."""
        kind = slot.type
        if kind == "text":
            text = text.strip()
            return Reading(text, None, True) if text else None
        if kind in _COUNTED:
            if text.isdecimal() and len(text) < 28:
                return Reading(Decimal(text), slot.currency, True)
            if re.fullmatch(r"\d{1,20}[.,]\d\d?", text):  # no locale groups fewer than three digits
                return Reading(Decimal(text.replace(",", ".")), slot.currency, True)
        elif kind == "name":
            if fold(text) in self._lexicon.given_names:
                return Reading(text, None, True)
        elif kind == "boolean":
            if (said := self._bare_assent(fold(text), slot.prompt)) is not None:
                return Reading(said, None, True)
            if len(text) > READ_CHARACTERS:
                return None
        elif kind == "choice" and (option := _option_typed(slot, text)) is not None:
            return Reading(option, None, True)
        from .selection.answers import answer

        return answer(self.message(text, now), slot)

    def evident_answer(
        self, slot: Slot, others: Sequence[Slot], text: str, now: datetime, *, own: set[str]
    ) -> Reading | None:
        """The answer in a sentence that can hold nothing else. `own` are the task's words, from `roots_in`."""
        from .selection.evident import evident_answer

        return evident_answer(self.message(text, now), slot, others, own)

    def list_change(self, slots: Sequence[Slot], text: str, now: datetime) -> ListChange | None:
        """A reply that lists values of these slots, or edits such a list; None if any item is unclear."""
        if (
            len(slots) == 1
            and slots[0].type == "choice"
            and (option := _option_typed(slots[0], text)) is not None
        ):
            return ListChange([Item(slots[0], Reading(option, None, True))], [], False, True)
        from .selection.list_pieces import spaced
        from .selection.lists import read_list

        apart = spaced(text, slots, self._conventions.decimal_mark)
        return None if apart is None else read_list(self.message(apart, now), slots)

    def halves(self, text: str) -> list[tuple[str, str]]:
        """Each way to part a message into a list and the rest. The longest list comes first, so no item is lost."""
        from .selection.list_pieces import halves

        return halves(self.message(text))

    def list_within(self, slot: Slot, rivals: Sequence[Slot], text: str, now: datetime) -> list[Reading]:
        """The list that a longer message offers for a slot, where `rivals` are open too."""
        from .selection.lists import list_within

        return list_within(self.message(text, now), slot, rivals)

    def rejects_options(self, text: str) -> bool:
        """Whether a reply is "none of those" or the like, and no more."""
        from .selection.answers import rejects_options

        return rejects_options(self.message(text))

    def points_by_order(self, slot: Slot, text: str) -> bool:
        """Whether a reply such as "the second one" picks an option by its place, and names none."""
        if _option_typed(slot, text) is not None:
            return False
        from .selection.positions import points_by_order

        return points_by_order(self.message(text), slot)

    def is_not_on_offer(self, slot: Slot, text: str, now: datetime) -> bool:
        """Whether a reply asks for a time of day that none of the options has."""
        from .values.timed_choices import is_not_on_offer

        return is_not_on_offer(self.message(text, now), slot)

    def is_open_to_meaning(self, slot: Slot, text: str) -> bool:
        """Whether a reply that names no option is a short, sure statement, so that its meaning may pick one."""
        from .selection.answers import is_open_to_meaning

        return is_open_to_meaning(self.message(text), slot)

    def fill(
        self,
        slots: Sequence[Slot],
        text: str,
        now: datetime,
        *,
        asked: Slot | None = None,
        phrases: Sequence[str] = (),
    ) -> dict[str, Reading]:
        """Every value that a message clearly offers, by slot name. `asked` has first claim."""
        if asked is None and self.offers_nothing(slots, text):
            return {}
        if asked is not None and asked.type == "text":
            reading = self.answer(asked, text, now)
            return {asked.name: reading} if reading else {}
        from .selection.filling import fill

        return fill(self.message(text, now), slots, asked, phrases)

    def is_padding(self, text: str) -> bool:
        """Whether it holds only the small words that stand around an answer, as in "I'd like ..., please"."""
        kinds = (self._lexicon.entries.get(word, {}) for word in self.key(text).split())
        return all(not _PADDING.isdisjoint(kind) and "negator" not in kind for kind in kinds)

    def offers_nothing(self, slots: Sequence[Slot], text: str) -> bool:
        """A quick test, which spares "book a table" the loading of the grammar."""
        types = {slot.type for slot in slots} - {"text"}
        if not types:
            return True
        words = fold(text).split()
        is_wordy = self.known and types <= _SPELT and "".join(words).isalpha()
        return is_wordy and not self._lexicon.may_spell_value(words)

    def correction(
        self,
        slots: Sequence[Slot],
        text: str,
        now: datetime,
        *,
        asked: Slot | None,
        current: Mapping[str, object] | None = None,
    ) -> dict[str, Reading]:
        """New values for slots already filled. With no `asked`, a confirmation is open, so a bare one counts."""
        if not slots or fold(text) in self._lexicon.assent:
            return {}
        from .selection.corrections import correction

        return correction(self.message(text, now), slots, asked, current or {})

    def revised(
        self, found: dict[str, Reading], slots: Sequence[Slot], text: str, current: Mapping[str, object]
    ) -> dict[str, Reading]:
        """These changes, and those that are told by the value they replace: "Reid, not Reed", "no, pm"."""
        message = self.message(text)
        if not message.has("contrastive", "omitting", "daypart", "meridiem", "name_part"):
            return found
        from .selection.revisions import revisions

        told = revisions(message, slots, current).items()
        return found | {name: reading for name, reading in told if name not in found or reading.typed}

    def names_slot(
        self, slots: Sequence[Slot], text: str, now: datetime = TIMELESS, current: Mapping[str, object] = {}
    ) -> Slot | None:
        """The slot that "change the amount", "wrong name" or "not Friday" asks to give again."""
        from .selection.corrections import names_slot

        return names_slot(self.message(text, now), slots, current)

    def wants_a_change(self, text: str) -> bool:
        from .selection.corrections import wants_a_change

        return wants_a_change(self.message(text))

    def does_without(self, slots: Sequence[Slot], text: str) -> Slot | None:
        """The slot that "no tip" or "drop the tip" asks to leave out."""
        from .selection.corrections import does_without

        return does_without(self.message(text), slots)

    def opens_as_correction(self, text: str) -> bool:
        """A quick test for "oops, ..." or "change ...", which spares free text the loading of the grammar."""
        words = key(text[:40]).split()
        kinds = (self._lexicon.entries.get(" ".join(words[:count]), {}) for count in (1, 2))
        return len(words) > 2 and any("repair" in kind or "change" in kind for kind in kinds)

    def may_be_whole(self, slot: Slot, text: str) -> bool:
        """Whether all of a reply could be a term or an address, though the rules do not know it."""
        from .selection.answers import may_be_whole

        return may_be_whole(self.message(text), slot)

    def fragment(self, text: str) -> str:
        """What a reply surely gives of a date or a time."""
        from .selection.fragments import fragment

        return fragment(self.message(text))

    def completion(self, slot: Slot, fragment: str, text: str, now: datetime) -> Reading | None:
        """The value that a reply makes together with an earlier fragment: "next week", and then "Friday"."""
        from .selection.fragments import completion

        return completion(self.message(text, now), slot, fragment)

    def part_of_day(self, text: str) -> str:
        message = self.message(text)
        if not message.has("daypart"):
            return ""
        from .values.datetimes import part_of_day

        return part_of_day(message)

    def periods(self, dates: Sequence[Slot]) -> dict[str, str]:
        """For each of these slots that ends a period, the name of the one that starts it."""
        from .values.dates import periods

        return periods(self.message(""), dates)

    def yes_no(self, text: str, prompt: str = "") -> bool | None:
        """The answer to a confirmation. Doubt, a condition, a question or a reservation is None."""
        said = self._bare_assent(fold(text), prompt)
        if said is None and not text.endswith(".."):
            said = self._bare_assent(fold(text).strip().rstrip(".!"), prompt)
        # The part of a long message that is not read may take back the rest.
        if said is not None or len(text) > READ_CHARACTERS:
            return said
        from .intent.yes_no import strict

        return strict(self.message(text), self.message(prompt))

    def _bare_assent(self, folded: str, prompt: str) -> bool | None:
        """A listed yes or no. Only the language's own "yes" is sure to be one after "Anything else?"."""
        lexicon = self._lexicon
        said = lexicon.assent.get(folded)
        if said and folded != fold(lexicon.wording["yes"]):
            asked = fold(prompt)
            return None if any(offer in asked for offer in lexicon.offers_of_more) else said
        return said

    def command(self, text: str, *, whole: bool = False, phrases: Sequence[str] = ()) -> Command | None:
        """The command that a message gives. With `whole`, it must say nothing else.

        `phrases` are the running agent's, so that "cancel the transfer" cancels a transfer.
        """
        lexicon = self._lexicon
        if text.isalnum():
            return cast("Command | None", lexicon.commands.get(fold(text)))
        if text.replace(" ", "").isalnum() and lexicon.command_words.isdisjoint(fold(text).split()):
            return None
        from .intent.commands import command

        return cast("Command | None", command(self.message(text), whole=whole, phrases=phrases))

    def may_be_manner(self, text: str) -> bool:
        """A quick test, which spares a plain answer the loading of the grammar."""
        if text.isalnum():
            return not text.isdigit() and fold(text) in self._lexicon.manner_words
        return len(text) < _LONGEST_MANNER and not self._lexicon.manner_words.isdisjoint(
            _MANNER_WORD.findall(key(text))
        )

    def manner(self, text: str) -> Manner | None:
        """What a message is if it is nothing but a stall, a greeting, thanks or the like."""
        if not self.may_be_manner(text):
            return None
        from .intent.manners import manner

        return cast("Manner | None", manner(self.message(text)))

    def beside_keeping(self, text: str) -> str | None:
        """The text without phrases such as "keep it as it was"; None if it has none."""
        if not self.may_be_manner(text):
            return None
        from .intent.manners import beside_keeping

        return beside_keeping(self.message(text))

    def after_stall(self, text: str) -> str | None:
        """What follows "one sec" or the like; None if the text has no stall."""
        if not self.may_be_manner(text):
            return None
        from .intent.manners import after_stall

        return after_stall(self.message(text))

    def is_enquiry(self, text: str) -> bool:
        """Whether the user asks about something."""
        from .intent.manners import is_enquiry

        return is_enquiry(self.message(text))

    @cached_property
    def _asking_why(self) -> tuple[str, ...]:
        return tuple(self._lexicon.listed("asking_why"))

    def asks_why_it_is_asked(self, text: str) -> bool:
        """Whether it is "why do you ask?" or the like."""
        if not fold(text[:24]).lstrip("¿").startswith(self._asking_why):
            return False
        from .intent.manners import asks_why_it_is_asked

        return asks_why_it_is_asked(self.message(text))

    def is_yes_about_a_command(self, text: str) -> bool:
        """Whether it agrees, and then asks about cancelling or starting again."""
        from .intent.manners import is_yes_about_a_command

        return is_yes_about_a_command(self.message(text))

    def subjects(self, given: Sequence[Slot], asked: Slot | None, text: str) -> list[Slot]:
        """The slots that a question asks about."""
        from .intent.manners import subjects

        return subjects(self.message(text), given, asked)

    def is_about(self, slots: Sequence[Slot], text: str) -> bool:
        """Whether a text holds nothing but names and values of these slots, and little words."""
        from .intent.manners import is_about

        return is_about(self.message(text), slots)

    def requests(self, text: str) -> tuple[str, ...]:
        """The clauses that may be separate tasks, in order, without those that forbid something."""
        from .intent.requests import requests

        return requests(self.message(text), text)

    def offers_alternatives(self, text: str) -> bool:
        """Whether its requests are joined by "or"."""
        from .intent.requests import offers_alternatives

        return offers_alternatives(self.message(text))

    def repetitions(
        self, slots: Sequence[Slot], text: str, now: datetime, *, phrases: Sequence[str] = ()
    ) -> list[str]:
        """A text for each time that a message asks for one task, with other values each time."""
        from .intent.repetitions import repetitions

        return repetitions(
            self.message(text), slots, lambda piece: self.fill(slots, piece, now, phrases=phrases)
        ) or [text]

    def asks_for_one_more(
        self, slots: Sequence[Slot], text: str, now: datetime, *, phrases: Sequence[str]
    ) -> bool:
        """Whether it asks for a task once more, and does not correct the open one."""
        from .intent.repetitions import asks_for_one_more

        own = self.message(". ".join(phrases))
        return asks_for_one_more(
            self.message(text), own, lambda: len(self.fill(slots, text, now, phrases=phrases))
        )

    def is_unsure(self, text: str) -> bool:
        """Whether it voices doubt, hedges or sets a condition."""
        from .text.clauses import is_unsure

        return is_unsure(self.message(text))

    def has_negated_request(self, text: str) -> bool:
        from .intent.requests import has_negated_request

        return has_negated_request(self.message(text))

    def asks_user(self, text: str) -> bool:
        """Whether a reply waits for the user. A closing "anything else?" does not."""
        from .intent.requests import asks_user, requests_a_reply

        # A model may follow the user into another language.
        others = (reader(code) for code in sorted(languages() - {self._lexicon.code}))
        return asks_user(self.message(text)) or any(requests_a_reply(o.message(text)) for o in others)

    def wording(self, key: str) -> str:
        """One of the engine's own messages, with `str.format` holes. A type with no hint gets the general one."""
        wording = self._lexicon.wording
        return wording.get(key, wording["help_value"]) if key.startswith("help_") else wording[key]

    @property
    def all_wording(self) -> Mapping[str, str]:
        return self._lexicon.wording

    def join(self, items: Sequence[str], conjunction: str = "or") -> str:
        """ "a, b or c". The conjunction is "or", "and", or any word to use as it is."""
        if len(items) < 2:
            return "".join(items)
        word = self.wording(conjunction) if conjunction in ("or", "and") else conjunction
        return f"{', '.join(items[:-1])} {word} {items[-1]}"

    def show_duration(self, duration: timedelta) -> str:
        """ "1 hour 30 minutes"."""
        from babel.units import format_unit

        left = abs(Decimal(str(duration.total_seconds())))
        parts: list[str] = []
        for unit, seconds in _UNITS:
            count, left = divmod(left, seconds) if seconds > 1 else (left, Decimal(0))
            if count or (seconds == 1 and not parts):
                parts.append(
                    format_unit(count.normalize() + 0, f"duration-{unit}", locale=self._conventions.locale)
                )
        return "-" * (duration < timedelta(0)) + " ".join(parts)


def _option_typed(slot: Slot, text: str) -> int | None:
    """The option whose label or synonym is the whole text, as when a button was pressed."""
    labels: dict[str, int] | None = slot.derived.get(("labels", ""))
    if labels is None:
        options = list(enumerate(slot.choices))[::-1]
        labels = {fold(synonym): option for option, label in options for synonym in label.synonyms}
        labels |= {fold(label.text): option for option, label in options}
        labels |= {label.text: option for option, label in options}
        slot.derived["labels", ""] = labels
    return labels[text] if text in labels else labels.get(fold(text.strip()))


@lru_cache(maxsize=256)
def reader(locale: str) -> Reader:
    """The reader for a BCP 47 tag. One that names no known language gets a reader of digits and choices."""
    return Reader(locale if re.fullmatch(r"[\w.-]{1,64}", locale.strip(), re.ASCII) else UNKNOWN)
