"""Acts on what a message means. The message's plan lies on the stack just above the frame that asked."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from ...definitions import limits
from ...definitions.input_types import TIME_TYPES
from ..child.agreement import asks_yes_or_no, is_covered
from ..child.collecting import leave_out, note_correction, unsettle_misfits
from ..child.context import note_part_of_day
from ..child.lifecycle import TaskEvent, TaskStage
from ..child.lists import UNCLEAR
from ..child.values import labels_of, offer, offer_readings, shown_value
from ..messages import send, tell
from ..model.tables import ReplyStage
from ..parent.choosing import BY_PHRASE, choose
from ..parent.table import PlanEvent, PlanStage
from ..privacy import heard_secret, suspect_codes
from ..protocol import Read
from ..reasons import note_filled, note_understood, why_unanswered
from ..run import Run
from ..secrets import HIDDEN
from ..stack import asker, callers_of, drop, drop_all, pop, push, running
from ..state import HandoffReason, Plan, Queued, ReplyFrame, Source, TaskFrame, Wording
from ..table import Removal
from . import decisions, interpret
from .manners import has_manners
from .open_question import OpenQuestion

# Python 3.11 is slow to find a member on its enum, and every turn needs these.
_STALLED, _ANSWERED, _ANSWER, _AS_ANSWER = (
    TaskStage.STALLED,
    PlanEvent.ANSWERED,
    TaskEvent.ANSWER,
    Source.ANSWER,
)
_FRESH_STARTS = {TaskEvent.CORRECT, TaskEvent.CANCEL}
_INCONCLUSIVE = {decisions.Unrecognised, decisions.AskAgain, decisions.Correction, decisions.OtherValues}
_FAILURES = {TaskEvent.UNRECOGNISED, TaskEvent.UNCLEAR}
_AFTER_CONSULTING: Mapping[PlanStage, Callable[[OpenQuestion, Any], decisions.Decision]] = {
    PlanStage.CONSULTING_HOST: interpret.after_host,
    PlanStage.CONSULTING_READER: interpret.after_reader,
    PlanStage.CONSULTING_MODEL: interpret.after_model,
    PlanStage.CONSULTING_ROUTER: interpret.after_router,
}


def hear(run: Run, plan: Plan, frame: TaskFrame) -> None:
    """`frame` is the one that asked."""
    run.effects.handled = True
    question = OpenQuestion(run, frame, plan.text)
    apply(question, plan, interpret.interpret(question))


def go_on_hearing(run: Run, plan: Plan) -> None:
    """Whoever was consulted about the message has answered."""
    frame = asker(run)
    assert frame is not None
    run.effects.handled = True
    question, resume = OpenQuestion(run, frame, plan.text), _AFTER_CONSULTING[plan.stage]
    question.understood = plan.understood or question.understood
    if resume is interpret.after_reader:
        note_understood(run, frame.name, run.incoming)
    apply(question, plan, resume(question, run.take()))


def apply(question: OpenQuestion, plan: Plan, decision: decisions.Decision) -> None:
    run, frame = question.run, question.frame
    if frame.stage is _STALLED:
        decision = _when_stalled(question, decision)
    if _is_yes(decision) and asks_yes_or_no(question.task):
        run.turn.agreed = is_covered(question.task)
        if not run.turn.agreed:
            decision = decisions.AskAgain("changed")
    if type(decision) in _INCONCLUSIVE and has_manners(question) and not question.task.definition.sensitive:
        # A correction that is made twice was refused the first time, and must not go round for ever.
        if (
            isinstance(decision, decisions.Correction | decisions.OtherValues)
            and question.item
            and question.is_said_again()
        ):
            decision = decisions.Unrecognised()
        frame.last_reply = question.checksum
    run.note("decision", frame.name, _NAMES[type(decision)], frame.input)
    _ACTIONS[type(decision)](question, plan, decision)
    if question.understood.kinds:
        plan.understood = question.understood if run.effects.request else None


def _when_stalled(question: OpenQuestion, decision: decisions.Decision) -> decisions.Decision:
    """Trying again does no harm, so whatever means nothing else asks for it."""
    if decision == decisions.Confirmation(False):
        return decisions.Obey("cancel")
    if isinstance(decision, decisions.Digression):
        is_again = all(dialog.name in running(question.run) for dialog, _ in decision.dialogs)
    else:
        is_again = isinstance(decision, decisions.Confirmation | decisions.Unrecognised)
    return decisions.TryAgain() if is_again or decision == decisions.Obey("repeat") else decision


def _is_yes(decision: decisions.Decision) -> bool:
    if type(decision) is decisions.Answer:
        return decision.value is True
    return type(decision) is decisions.Confirmation and decision.agreed


def refuse_old_press(run: Run, plan: Plan, token: str, dialog: str) -> None:
    """A second click on the same button deserves no remark; an old button does."""
    run.note("repair", dialog, "stale")
    run.effects.handled = True
    if token == run.state.pressed:
        _end_plan(run, plan)
    else:
        tell(run, "stale_answer")
        run.move(plan, PlanEvent.SETTLED)


def _end_plan(run: Run, plan: Plan) -> None:
    run.move(plan, _ANSWERED)
    pop(run)


def _resolve(question: OpenQuestion, plan: Plan, event: TaskEvent) -> None:
    """Ends the message's plan, so that the task goes on."""
    task, frame = question.task, question.frame
    if task.definition.sensitive:
        is_value = event is TaskEvent.ANSWER and question.item and question.item.type != "boolean"
        if not (is_value or event in (TaskEvent.CORRECT, TaskEvent.YES)):
            suspect_codes(question.run, question.text)
    _end_plan(question.run, plan)
    if event in _FRESH_STARTS:
        frame.wording = Wording.FIRST
    if event in _FAILURES:
        frame.idle_turns += 1
    else:
        frame.idle_turns, frame.fragment = 0, ""
    task.move(event)


def _repeat(question: OpenQuestion, plan: Plan, why: str) -> None:
    """Closing the plan has the question asked again."""
    question.run.note("repair", question.frame.name, why)
    question.run.move(plan, PlanEvent.SETTLED)


def _wait(question: OpenQuestion, plan: Plan, why: str) -> None:
    """Asks again at no cost in reprompts, until so many turns have led nowhere that the user may be stuck."""
    frame = question.frame
    if question.task.definition.sensitive:
        suspect_codes(question.run, question.text)
    if frame.idle_turns + 1 < limits.IDLE_TURNS or not has_manners(question):
        frame.idle_turns += 1
        _repeat(question, plan, why)
    else:
        question.run.note(
            "unanswered", frame.name, frame.input, f"{limits.IDLE_TURNS} turns or more led nowhere"
        )
        frame.wording = Wording.RETRY
        _resolve(question, plan, TaskEvent.UNRECOGNISED if question.item else TaskEvent.UNCLEAR)


def _stall(question: OpenQuestion, plan: Plan, _: decisions.Stall) -> None:
    if question.frame.idle_turns + 1 < limits.IDLE_TURNS:
        tell(question.run, "stall")
    _wait(question, plan, "stall")


def _answer_enquiry(question: OpenQuestion, plan: Plan, enquiry: decisions.Enquiry) -> None:
    run, task = question.run, question.task
    if enquiry.about_the_answer:
        _help(question)
    elif enquiry.inputs:
        values = (
            f"{task.inputs[name].label}: {shown_value(task, task.inputs[name])}" for name in enquiry.inputs
        )
        tell(run, "values_so_far", values=", ".join(values))
    elif not enquiry.sources:
        tell(run, "cannot_answer")
    _wait(question, plan, "question")
    if enquiry.sources:
        search = ReplyFrame(ReplyStage.PREPARING, run.wording("cannot_answer"), query=question.text)
        search.sources, search.agent = list(enquiry.sources), enquiry.agent
        push(run, search)


def _answer(question: OpenQuestion, plan: Plan, answer: decisions.Answer) -> None:
    item, frame, text = question.item, question.frame, question.text
    assert item is not None
    if answer.others:
        offer_readings(question.task, answer.others, Source.OFFER, text)
    if item.sensitive:
        heard_secret(question.run, frame.name, item, answer.value, text)
    note_filled(question.run, frame.name, item, answer.reading, text)
    note_part_of_day(question.task, item, text)
    offer(frame, item.name, answer.value, _AS_ANSWER, answer.currency)
    frame.last_reply = 0
    _resolve(question, plan, _ANSWER)


def _confirm(question: OpenQuestion, plan: Plan, confirmation: decisions.Confirmation) -> None:
    if confirmation.agreed:
        # Time has passed and other tasks may have run, so what was valid when asked may not be now.
        _resolve(question, plan, TaskEvent.CORRECT if unsettle_misfits(question.task) else TaskEvent.YES)
    else:
        question.frame.declined = True
        _resolve(question, plan, TaskEvent.NO)


def _correct(question: OpenQuestion, plan: Plan, correction: decisions.Correction) -> None:
    offer_readings(question.task, correction.changed, Source.CORRECTION, question.text)
    offer_readings(question.task, correction.others, Source.OFFER, question.text)
    question.run.note("repair", question.frame.name, "correction")
    _resolve(question, plan, TaskEvent.CORRECT)


def _reopen(question: OpenQuestion, plan: Plan, reopening: decisions.Reopening) -> None:
    del question.frame.done[reopening.input]
    note_correction(question.task, reopening.input)
    question.run.note("repair", question.frame.name, "correction")
    _resolve(question, plan, TaskEvent.CORRECT)


def _withdraw(question: OpenQuestion, plan: Plan, withdrawal: decisions.Withdrawal) -> None:
    leave_out(question.task, question.task.inputs[withdrawal.input])
    note_correction(question.task, withdrawal.input)
    question.run.note("repair", question.frame.name, "correction")
    _resolve(question, plan, TaskEvent.CORRECT)


def _go_back(question: OpenQuestion, plan: Plan, back: decisions.GoBack) -> None:
    from ..topic.active import ActiveTopic
    from ..topic.trail import go_back

    run = question.run
    run.note("repair", question.frame.name, "correction")
    _end_plan(run, plan)
    go_back([ActiveTopic(run, frame) for frame in callers_of(run, question.frame)], back.wrong, back.right)


def _too_late(question: OpenQuestion, plan: Plan, late: decisions.TooLate) -> None:
    tell(question.run, "cannot_change", name=late.label)
    _wait(question, plan, "too late to correct")


def _not_in_list(question: OpenQuestion, plan: Plan, missing: decisions.NotInList) -> None:
    item = question.task.inputs[missing.input]
    values = HIDDEN if item.sensitive else shown_value(question.task, item)
    is_unclear = question.list_edits()[item.name] == UNCLEAR
    tell(question.run, "unclear_edit" if is_unclear else "not_listed", values=values, name=item.label)
    _wait(question, plan, "not in the list")


def _try_again(question: OpenQuestion, plan: Plan, _: decisions.TryAgain) -> None:
    _resolve(question, plan, TaskEvent.RETRY)


def _take_others(question: OpenQuestion, plan: Plan, others: decisions.OtherValues) -> None:
    offer_readings(question.task, others.values, Source.OFFER, question.text)
    _resolve(question, plan, TaskEvent.CORRECT)


def _obey(question: OpenQuestion, plan: Plan, obey: decisions.Obey) -> None:
    run, item, command = question.run, question.item, obey.command
    if command in ("repeat", "help"):
        if command == "help":
            _help(question)
        _wait(question, plan, command)
    elif command == "skip" and (item is None or item.required):
        tell(run, "cannot_skip")
        _wait(question, plan, command)
    else:
        run.note("repair", question.frame.name, command)
        if command == "person":
            question.frame.reason = HandoffReason.REQUESTED
        _resolve(question, plan, TaskEvent.CANCEL if command == "restart" else TaskEvent(command))
        if command == "restart":
            drop_all(run, Removal.RESTART)
            run.state.handoff = None
            tell(run, "restarted")


def _help(question: OpenQuestion) -> None:
    run, kind = question.run, question.item.type if question.item else "boolean"
    if kind == "choice":
        tell(run, "help_choices", options=run.reader.join(labels_of(question.task, question.item)))
    else:
        key = {"boolean": "help_yes_no", "card": "use_card"}.get(kind, f"help_{kind}")
        tell(run, key if key in run.reader.all_wording else "help_value")


def _digress(question: OpenQuestion, plan: Plan, digression: decisions.Digression) -> None:
    question.run.note("repair", question.frame.name, "digression")
    if len(digression.dialogs) > 1 and (
        digression.why == BY_PHRASE or question.run.reader.offers_alternatives(question.text)
    ):
        # Several dialogs share the phrase, or the user said "or", and routing asks which is meant.
        question.run.move(plan, PlanEvent.ROUTE)
    else:
        choose(question.run, plan, digression.dialogs, digression.why)


def _put_off(question: OpenQuestion, plan: Plan, put_off: decisions.PutOff) -> None:
    if put_off.again:
        below = next(each for each in reversed(question.run.stack) if type(each) is Plan and each is not plan)
        below.queue.append(Queued(question.frame.name, "it was asked for again", question.text))
    tell(question.run, "finish_first")
    _wait(question, plan, "not now")


def _ask_again(question: OpenQuestion, plan: Plan, again: decisions.AskAgain) -> None:
    (_repeat if again.why in ("changed", "stale") else _wait)(question, plan, again.why)


def _reply_to_model(question: OpenQuestion, plan: Plan, _: decisions.ReplyToModel) -> None:
    from ..model.instructions import take_reply

    _end_plan(question.run, plan)
    take_reply(question.task, question.text)


def _answer_earlier(question: OpenQuestion, plan: Plan, earlier: decisions.EarlierAnswer) -> None:
    drop(question.run, Removal.REPLACEMENT, slice(earlier.depth, -1))
    question.run.move(plan, PlanEvent.REREAD)


def _unrecognised(question: OpenQuestion, plan: Plan, unrecognised: decisions.Unrecognised) -> None:
    item = question.item
    send(question.run, {"type": "message", "text": unrecognised.complaint})
    if item and item.sensitive:
        heard_secret(question.run, question.frame.name, item, None, question.text)
    if item and item.type in TIME_TYPES and not (item.sensitive or item.many) and has_manners(question):
        note_part_of_day(question.task, item, question.text)
        question.frame.fragment = question.run.reader.fragment(question.text) or question.frame.fragment
    question.run.note("unanswered", question.frame.name, question.frame.input, why_unanswered(item))
    question.frame.wording = Wording.RETRY
    _resolve(question, plan, TaskEvent.UNRECOGNISED if item else TaskEvent.UNCLEAR)


def _press(question: OpenQuestion, plan: Plan, press: decisions.Press) -> None:
    frame, state, meaning = question.frame, question.run.state, press.meaning
    # A press is tied to its question, so whatever was said in between cannot have been meant.
    frame.overtaken, state.pressed = False, press.token or state.pressed
    # A form that is refused may be put right and sent again.
    frame.token = frame.token if frame.form else ""
    if isinstance(meaning, str):
        question.text = plan.text = meaning
        meaning = interpret.interpret_text(question)
    apply(question, plan, meaning)


def _old_press(question: OpenQuestion, plan: Plan, press: decisions.OldPress) -> None:
    refuse_old_press(question.run, plan, press.token, question.frame.name)


def _consult_host(question: OpenQuestion, plan: Plan, consult: decisions.ConsultHost) -> None:
    question.run.move(plan, PlanEvent.ASK_HOST)
    question.run.effects.request = Read(consult.type, question.text, question.run.locale)


def _consult_reader(question: OpenQuestion, plan: Plan, consult: decisions.ConsultReader) -> None:
    question.run.move(plan, PlanEvent.ASK_READER)
    question.run.effects.request = consult.request


def _consult_model(question: OpenQuestion, plan: Plan, _: decisions.ConsultModel) -> None:
    from ..model.reading import ask_to_read

    question.run.move(plan, PlanEvent.ASK_MODEL)
    ask_to_read(question)


def _consult_router(question: OpenQuestion, plan: Plan, consult: decisions.ConsultRouter) -> None:
    question.run.move(plan, PlanEvent.ASK_ROUTER)
    question.run.effects.request = consult.request


_ACTIONS: Mapping[type[decisions.Decision], Callable[[OpenQuestion, Plan, Any], None]] = {
    decisions.Answer: _answer,
    decisions.Confirmation: _confirm,
    decisions.Correction: _correct,
    decisions.Reopening: _reopen,
    decisions.Withdrawal: _withdraw,
    decisions.GoBack: _go_back,
    decisions.TooLate: _too_late,
    decisions.NotInList: _not_in_list,
    decisions.TryAgain: _try_again,
    decisions.OtherValues: _take_others,
    decisions.Obey: _obey,
    decisions.Digression: _digress,
    decisions.PutOff: _put_off,
    decisions.AskAgain: _ask_again,
    decisions.Stall: _stall,
    decisions.Enquiry: _answer_enquiry,
    decisions.ReplyToModel: _reply_to_model,
    decisions.EarlierAnswer: _answer_earlier,
    decisions.Unrecognised: _unrecognised,
    decisions.Press: _press,
    decisions.OldPress: _old_press,
    decisions.ConsultHost: _consult_host,
    decisions.ConsultReader: _consult_reader,
    decisions.ConsultModel: _consult_model,
    decisions.ConsultRouter: _consult_router,
}
_NAMES = {kind: re.sub(r"\B(?=[A-Z])", " ", kind.__name__).lower() for kind in _ACTIONS}
