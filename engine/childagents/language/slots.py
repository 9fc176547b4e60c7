"""What a question asks for, and what was read in answer."""

from typing import Any, NamedTuple

import attrs


class Label(NamedTuple):
    """One option of a choice."""

    text: str
    synonyms: tuple[str, ...] = ()


@attrs.frozen(kw_only=True, cache_hash=True)
class Slot:
    """An input as the reader sees it. Build it once: what is worked out from it is kept with it."""

    name: str
    type: str
    display_name: str = ""
    description: str = ""
    prompt: str = ""
    choices: tuple[Label, ...] = ()
    currency: str | None = None
    pattern: str | None = None
    numbered: bool = False
    """Positions were shown, so "2" or "the second" may pick a choice."""
    counts_from: str = ""
    """For the end of a period, the day on which it starts, in ISO form."""
    held: str = ""
    """For a date or a datetime that has a value, its ISO form. A reply may change one part of that."""
    part_of_day: str = ""
    """For a time, the part of the day that the user has named before, such as "evening"."""
    is_asked_for: bool = True
    """If no message gives its value, the bot asks."""
    derived: dict[tuple[str, str], Any] = attrs.field(factory=dict, init=False, repr=False, eq=False)


class Reading(NamedTuple):
    """A value found in a message. For a choice it is the index of the option."""

    value: Any
    currency: str | None = None
    plain: bool = False
    """The message holds nothing else but politeness and filler, so it cannot be another request."""
    words: str = ""
    """The words that the learned reader picked for it. Empty if the rules chose."""
    typed: str = ""
    """The words that the rules read it from, where the message holds others too."""
    replaces: bool = False
    """The message also names the earlier value, as the one to give up."""


class Item(NamedTuple):
    """One value of a list, and the slot that read it."""

    slot: Slot
    reading: Reading


class ListChange(NamedTuple):
    """What a message does to a list."""

    added: list[Item]
    removed: list[Item]
    is_edit: bool
    """It changes the list that there is, as "add Carol" does. Otherwise it gives a whole one."""
    plain: bool
    is_marked: bool = False
    """It says that it replaces a list, as "only Ada" and "change the names to Ada" do."""
