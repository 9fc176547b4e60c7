"""Finds the commands and exact phrases that lead away from an open question."""

from ...definitions import Dialog
from ...definitions.input_types import WORD_TYPES
from ...language import Command
from ..child.lifecycle import TaskStage
from ..parent.choosing import (
    BY_PHRASE,
    exact_matches,
)
from ..stack import running
from . import manners
from .decisions import (
    Decision,
    Digression,
    Obey,
)
from .open_question import OpenQuestion


def way_out(question: OpenQuestion) -> Decision | None:
    """The engine's own ways out come before a phrase; help and the like are the bot's to define."""
    run, text = question.run, question.text
    command = run.reader.command(text, whole=True)
    if command not in ("cancel", "skip", "repeat"):
        matches = [(dialog, text) for dialog in exact_matches(run, text) if question.may_interrupt(dialog)]
        if matches and not _is_a_value_there_too(question, matches[0][0]):
            return Digression(matches, BY_PHRASE)
    # "Cancel my complaint" is no complaint.
    takes_words = question.item and question.item.type in WORD_TYPES
    if command is None and " " in text and takes_words and manners.has_manners(question):
        command = run.reader.command(text, whole=True, phrases=question.task.definition.names)
    return (manners.yes_about_a_command(question) if command else None) or obey(question, command)


def _is_a_value_there_too(question: OpenQuestion, dialog: Dialog) -> bool:
    """Whether a dialog's phrase is only a value for it, as "Lisbon" is for a forecast and "weather" is not."""
    item, key = question.item, question.run.reader.key
    if item is None or item.type not in WORD_TYPES or all(own.type != item.type for own in dialog.inputs):
        return False
    said, reading = key(question.text), question.read()
    is_proper_name = any(phrase.istitle() and key(phrase) == said for phrase in dialog.phrases)
    is_its_subject = said in key(f"{dialog.name} {dialog.description}")
    return is_proper_name and not is_its_subject and reading is not None and reading.plain


def obey(question: OpenQuestion, command: Command | None) -> Decision | None:
    is_for_the_model = question.frame.stage is TaskStage.EXECUTING and command in ("skip", "help")
    return None if command is None or is_for_the_model else Obey(command)


def has_rivals(question: OpenQuestion) -> bool:
    busy = running(question.run)
    return any(dialog.name not in busy for dialog in question.run.program.routable)
