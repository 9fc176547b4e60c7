"""Decides on a message where any words could be the value."""

from ..parent.choosing import (
    route_request,
)
from . import manners
from .decisions import (
    AskAgain,
    ConsultRouter,
    Correction,
    Decision,
    Obey,
    ReplyToModel,
)
from .offered_values import answer
from .open_question import OpenQuestion
from .unread import unrecognised
from .ways_out import has_rivals


def takes_any_text(question: OpenQuestion) -> bool:
    item, settings = question.item, question.run.program.bot.settings
    if item is None or item.many:
        return False
    return item.type in ("text", "any") or (item.type == "term" and settings.terms_take_any_text)


def not_a_text(question: OpenQuestion) -> Decision | None:
    """A bare no to an optional text, or a correction that says nothing else, is not meant as the text."""
    item, reader, text = question.item, question.run.reader, question.text
    if item is None or not manners.has_manners(question):
        return None
    if (
        not item.required
        and text.count(" ") < 3
        and reader.yes_no(text) is False
        and not reader.says_more_than_no(text)
    ):
        return Obey("skip")
    if not reader.opens_as_correction(text):
        return None
    changes = question.corrections()
    is_plain = changes and all(reading.plain for reading in changes.values())
    return Correction(changes) if is_plain else None


def free_text(question: OpenQuestion) -> Decision:
    return _other_task_in_text(question) or whole_message(question)


def _other_task_in_text(question: OpenQuestion) -> Decision | None:
    """The router alone decides this, so that an answer in free text costs no call of a model."""
    run, item = question.run, question.item
    may_yield = run.program.bot.settings.interrupts_free_text and item and item.interruptions
    if not (item and may_yield and not item.sensitive and has_rivals(question)):
        return None
    request = route_request(run, question.text, interrupting=True)
    return ConsultRouter(request) if request else None


def whole_message(question: OpenQuestion) -> Decision:
    text = question.text.strip()
    if question.item is None:
        return ReplyToModel() if text else AskAgain("empty")
    if question.item.type == "term" and (reading := question.read()):
        # A reply that says more than its term, such as "my laptop is broken", is kept whole.
        rest = text.replace(str(reading.value), "", 1)
        if question.run.reader.is_padding(rest):
            return answer(question, reading.value, reading)
    return answer(question, text) if text else unrecognised(question)
