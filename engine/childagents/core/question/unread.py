"""Decides on a message in which neither a value nor a request was found."""

from ..child.lifecycle import TaskStage
from ..state import Plan, TaskFrame
from . import manners
from .decisions import (
    AskAgain,
    ConsultModel,
    Decision,
    EarlierAnswer,
    Enquiry,
)
from .open_question import OpenQuestion


def unrecognised(question: OpenQuestion) -> Decision:
    if question.item is None and question.frame.stage is TaskStage.ASKING:
        return AskAgain("changed")
    stack = question.run.stack
    for depth, plan in enumerate(stack):
        earlier = stack[depth - 1] if depth and isinstance(plan, Plan) and plan.by_timer else None
        if isinstance(earlier, TaskFrame) and earlier.stage is TaskStage.ASKING:
            reading = OpenQuestion(question.run, earlier, question.text).read()
            if reading and reading.plain and not isinstance(reading.value, bool):
                return EarlierAnswer(depth)
    decision = manners.when_unread(question)
    # "Could I have the cheaper one?" answers a question, though it asks one.
    may_answer = decision is None or (isinstance(decision, Enquiry) and question.item and not decision.inputs)
    return (
        ConsultModel()
        if may_answer and _may_ask_model(question)
        else decision or manners.failed_answer(question)
    )


def _may_ask_model(question: OpenQuestion) -> bool:
    """One message costs at most one call."""
    turn = question.run.turn
    if not (turn.has_model and question.text.strip()) or turn.model_calls:
        return False
    from ..model.reading import may_be_shown

    return may_be_shown(question)
