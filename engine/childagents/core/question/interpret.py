"""Decides what a message means while a question is open. Nothing here changes the conversation.

In order: a press of a button or card; a plain answer; a whole-message command or an exact phrase; a command;
a clear request for another task; a correction; a value somewhere in the message. Where that takes the host, the
learned reader, a model or the router, the decision is to consult it, and an `after_` function goes on from its result.
"""

from ...definitions.input_types import TYPES, WORD_TYPES
from ...language import Situation, Understood
from ...language.understanding import FAMILIES
from ..child.lifecycle import TaskStage
from ..child.understanding import names_another_task, own_words
from ..child.values import labels_of, options_of
from ..parent.choosing import (
    BY_ROUTER,
    route_request,
    routed_dialogs,
    searches_knowledge,
)
from ..protocol import NO_MODEL, Failed, ModelReply, Returned, Routed
from ..stack import running
from . import manners
from .buttons import meaning_of_submission
from .decisions import (
    Answer,
    Confirmation,
    ConsultHost,
    ConsultModel,
    ConsultReader,
    ConsultRouter,
    Decision,
    Digression,
    Obey,
    PutOff,
)
from .free_text import free_text, not_a_text, takes_any_text, whole_message
from .offered_values import answer, correction, offered_values, plain_answer
from .open_question import OpenQuestion
from .unread import unrecognised
from .ways_out import has_rivals, obey, way_out

# A message that is this surely about the open task is put to the router only if it has another task's words.
_SURELY = 0.9
# Any words may answer a question for free text, so only a route that is this likely takes them from it, or from
# an answer that the learned reader is sure of.
_BEYOND_DOUBT = 0.985


def interpret(question: OpenQuestion) -> Decision:
    activity = question.run.activity
    is_submission = activity.get("value") is not None or activity.get("attachments")
    return (meaning_of_submission(question) if is_submission else None) or interpret_text(question)


def interpret_text(question: OpenQuestion) -> Decision:
    """Where any words could be the value, the ways out come first. Elsewhere a plain answer does."""
    item = question.item
    if question.is_said_again() and (decision := manners.insistence(question)):
        return decision
    if question.frame.stage is TaskStage.EXECUTING or takes_any_text(question):
        decision = way_out(question) or manners.courtesy_for_a_text(question) or not_a_text(question)
        request = question.request_for_reader() if not decision and item and item.type == "term" else None
        return decision or (ConsultReader(request) if request else free_text(question))
    if item and item.type not in TYPES:
        return way_out(question) or ConsultHost(item.type)
    if item and item.type in WORD_TYPES:
        decision = way_out(question) or manners.courtesy(question) or manners.keeping(question)
        return decision or _answer_at_sight(question) or _reconsider(question)
    decision = _answer_at_sight(question) or manners.keeping(question) or way_out(question)
    return decision or _reconsider(question)


def after_host(question: OpenQuestion, result: Returned | Failed) -> Decision:
    value = result.value if isinstance(result, Returned) else None
    return _reconsider(question) if value is None else answer(question, value)


def after_reader(question: OpenQuestion, understood: Understood) -> Decision:
    question.understood = understood
    if takes_any_text(question):
        return free_text(question)
    if decision := plain_answer(question):
        return decision
    if enquiry := manners.yes_with_a_question(question):
        return correction(question, plain_only=False) or enquiry
    is_settled = _is_surely_an_answer(question) and (
        len(question.picked()) > 1 or not names_another_task(question.task, question.text)
    )
    return (offered_values(question) if is_settled else None) or _weigh(question)


def _is_surely_an_answer(question: OpenQuestion) -> bool:
    return question.understood.chance("answer", "correction", "assent", "refusal") >= _SURELY


def after_model(question: OpenQuestion, result: ModelReply | Failed) -> Decision:
    """What the engine itself finds in the message comes before what the model proposes."""
    from ..model.reading import proposed, tasks_named

    run = question.run
    if isinstance(result, Failed):
        if result.code != NO_MODEL:
            run.note("error", "", result.code, "the message was read without the language model")
        return _consult_router(question) if run.program.bot.router == "model" else unrecognised(question)
    if (routed := tasks_named(question, result)).tasks:
        return after_router(question, routed)
    return offered_values(question) or proposed(question, result) or unrecognised(question)


def after_router(question: OpenQuestion, routed: Routed) -> Decision:
    busy, item = running(question.run), question.item
    others = [
        (dialog, text) for dialog, text in routed_dialogs(question.run, routed) if dialog.name not in busy
    ]
    if routed.passage_needed == 0 and searches_knowledge(question.run):
        others = []
    if others and _may_be_a_reply(question):
        others = [
            (dialog, text) for dialog, text in others if routed.scores.get(dialog.name, 1) >= _BEYOND_DOUBT
        ]
    if allowed := [(dialog, text) for dialog, text in others if question.may_interrupt(dialog)]:
        return Digression(allowed, BY_ROUTER)
    if takes_any_text(question):
        return whole_message(question)
    if others:
        # To Copilot Studio, asking for a task that may not interrupt is a failed answer.
        return PutOff() if question.run.program.bot.settings.built_in_replies else unrecognised(question)
    if decision := offered_values(question):
        return decision
    if item and routed.choice is not None:
        return answer(question, options_of(question.task, item)[routed.choice][1])
    return unrecognised(question)


def _may_be_a_reply(question: OpenQuestion) -> bool:
    """Free text, a value that the learned reader is sure of, or doubt about what is to be confirmed."""
    if question.frame.stage is TaskStage.CONFIRMING and question.run.reader.is_unsure(question.text):
        return True
    return takes_any_text(question) or bool(_is_surely_an_answer(question) and question.picked())


def _answer_at_sight(question: OpenQuestion) -> Decision | None:
    """A plain answer, unless the rules may be missing part of it.

    "No, I want Transit" corrects and does not refuse, and the little word in "Before Sunrise" is part of a term.
    """
    decision, text = plain_answer(question), question.text
    if isinstance(decision, Confirmation):
        may_say_more = not decision.agreed and question.run.reader.says_more_than_no(text)
    else:
        is_term = question.item and FAMILIES.get(question.item.type) == "term"
        may_say_more = bool(is_term and isinstance(decision, Answer) and decision.value != text.strip(" .!"))
    request = question.request_for_reader() if may_say_more else None
    return ConsultReader(request) if request else decision


def _reconsider(question: OpenQuestion) -> Decision:
    """The message is no plain answer, so it may be a command or a request for another task."""
    run, item, text, definition = question.run, question.item, question.text, question.task.definition
    if decision := manners.yes_about_a_command(question):
        return decision
    command = run.reader.command(text, phrases=definition.names)
    # "I don't have one" skips most questions, but answers a yes/no one; and so does "yes, that would help".
    answers = command in ("skip", "help") and item and item.type == "boolean" and question.read()
    if not answers and (decision := obey(question, command)):
        return decision
    if decision := manners.courtesy(question):
        return decision
    request = question.request_for_reader()
    if request is None:
        return _weigh(question)
    return _evident_answer(question, request.situation) or ConsultReader(request)


def _evident_answer(question: OpenQuestion, situation: Situation) -> Decision | None:
    """Spares the encoder where the rules leave it nothing to choose."""
    run, task, asked = question.run, question.task, question.slot()
    # A topic's earlier answers may be what the message corrects.
    if asked is None or len(question.frame.nodes) > 1 or task.definition.lists:
        return None
    others = [slot for slot in situation.slots if slot.name != asked.name]
    reading = run.reader.evident_answer(asked, others, question.text, run.local_now, own=own_words(task))
    if reading is None or names_another_task(task, question.text):
        return None
    return answer(question, reading.value, reading)


def _weigh(question: OpenQuestion) -> Decision:
    """The message is no command, so it may be a correction, a request for another task or a longer answer."""
    run, item, text, definition = question.run, question.item, question.text, question.task.definition
    if decision := correction(question, plain_only=True):
        return decision
    if item and not item.required and run.reader.yes_no(text) is False:
        return Obey("skip")
    if run.program.bot.router == "model" and has_rivals(question) and not definition.sensitive:
        from ..model.planner import can_plan

        if can_plan(run) and text.strip():
            return ConsultModel()
    return _consult_router(question)


def _consult_router(question: OpenQuestion) -> Decision:
    run, slot = question.run, question.slot()
    is_list = question.item and question.item.many
    by_meaning = (
        slot and not is_list and slot.type == "choice" and run.reader.is_open_to_meaning(slot, question.text)
    )
    choices = labels_of(question.task, question.item) if by_meaning and not question.read() else []
    if (choices or has_rivals(question)) and (
        request := route_request(run, question.text, interrupting=True, choices=choices)
    ):
        return ConsultRouter(request)
    return offered_values(question) or unrecognised(question)
