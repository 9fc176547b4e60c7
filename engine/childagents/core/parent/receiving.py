"""The start of a turn: what an incoming activity changes, and which triggers it wakes."""

from ...language import strip_mention
from ...powerfx import from_json
from ..changes import adapt
from ..messages import token_in
from ..privacy import remember, screen
from ..program import Program
from ..protocol import Json, Received
from ..run import Run
from ..secrets import HIDDEN
from ..stack import drop_all, turn_to
from ..starting import enqueue
from ..state import LastMessage, Plan, State
from ..system import record_in
from ..table import Removal
from ..topic.assignments import apply_defaults, forget_conversation
from ..variables import variables_of
from . import timers
from .table import PlanStage

_ABOUT_THE_CLIENT = frozenset({"channelId", "locale", "localTimezone", "from"})
_UNDERSTANDING = PlanStage.UNDERSTANDING
_SETS_CONTEXT = ("startConversation", "pvaSetContext")


def as_heard(activity: Json) -> Json:
    """Teams sends the press of a question's Action.Execute as an invoke. It is an answer like any other."""
    if activity["type"] != "invoke" or activity.get("name") != "adaptiveCard/action":
        return activity
    value = record_in(activity.get("value"))
    data = None if value.get("trigger") == "automatic" else record_in(value.get("action")).get("data")
    return activity | {"type": "message", "value": data} if token_in(data) else activity


def note_client(program: Program, state: State, activity: Json) -> None:
    if _ABOUT_THE_CLIENT.isdisjoint(activity):
        return
    state.channel = _text_in(activity, "channelId") or state.channel
    locale = _text_in(activity, "locale") or state.client_locale
    if program.languages and locale != state.client_locale:
        program.languages.follow_the_client(state, locale)
    state.client_locale = locale
    state.time_zone = _text_in(activity, "localTimezone") or state.time_zone
    # An event from the host or from a person's desk does not change who the user is.
    if activity["type"] == "message" or state.user is None:
        state.user = record_in(activity.get("from")) or state.user


def _text_in(record: Json, key: str) -> str:
    value = record.get(key)
    return value if isinstance(value, str) else ""


def receive(run: Run, event: Received) -> None:
    run.turn.has_model = event.has_model
    plan = _plan_for_message(run) if run.turn.from_user else _plan_for_other(run)
    if plan is None:
        run.note("repair", "", "with a person")
        return
    # Past the limit on nesting, if need be: a deep stack must not keep the user from cancelling.
    run.stack.append(plan)
    if run.program.bot.variables:
        _load_variables(run, event)
    if run.program.bus.kinds:
        activity, state = run.activity, run.state
        joined = (
            not run.turn.from_user and (not state.joined or _starts_again(activity)) and _is_joining(activity)
        )
        state.joined |= joined
        enqueue(run, plan, run.program.bus.matching(activity, joined=joined), text=plan.text)


def _plan_for_message(run: Run) -> Plan | None:
    """None while a person has the conversation."""
    state, text = run.state, strip_mention(run.activity)
    if state.user and (speaker := str(state.user.get("id") or "")) not in ("", state.speaker):
        turn_to(run, speaker)
    if (languages := run.program.source.languages) and not state.with_person:
        languages.follow_the_user(run, text)
    question_is_gone = run.stack and adapt(run)
    if state.with_person:
        if run.program.sensitive_inputs:
            screen(run, text)
        return None
    _note_message(run, text)
    return Plan(PlanStage.ROUTING if question_is_gone else _UNDERSTANDING, text=text, mark=state.said)


def _plan_for_other(run: Run) -> Plan | None:
    activity, kind = run.activity, run.activity["type"]
    adapt(run)
    if kind == "event" and activity.get("name") == "handoff.status":
        _follow_handoff(run, record_in(activity.get("value")).get("state"))
    if run.state.with_person:
        return None
    if kind == "event":
        task = activity.get("text") or record_in(activity.get("value")).get("task")
        if isinstance(task, str) and task.strip():
            return Plan(PlanStage.ROUTING, text=task, mark=run.state.said)
    elif kind == "endOfConversation":
        drop_all(run, Removal.END)
        forget_conversation(run)
    return Plan(PlanStage.CLOSING, mark=run.state.said)


def _note_message(run: Run, text: str) -> None:
    state, program = run.state, run.program
    if state.maybe_waiting:
        run.turn.maybe_waiting, state.maybe_waiting = state.maybe_waiting, ""
    if program.inactive or state.timers:
        timers.restart(run)
    if program.keeps_last_message and text:
        state.last_message = LastMessage(run.activity.get("id"), text)
    if program.sensitive_inputs and screen(run, text):
        text = HIDDEN
    if program.keeps_history and text:
        remember(run, "user", text)


def _follow_handoff(run: Run, status: object) -> None:
    state = run.state
    if status == "accepted":
        state.with_person = run.effects.handled = True
        state.timers, state.parked = None, {}
        drop_all(run, Removal.ESCALATION)
    elif status in ("completed", "failed"):
        run.effects.handled, state.with_person = state.with_person, False


def _starts_again(activity: Json) -> bool:
    """On Telegram, the user may send /start at any time."""
    return record_in(activity.get("channelData")).get("again") is True


def _is_joining(activity: Json) -> bool:
    if activity["type"] != "conversationUpdate":
        return bool(activity["type"] == "event" and activity.get("name") == "startConversation")
    added = activity.get("membersAdded")
    if not isinstance(added, list):
        return "membersRemoved" not in activity and "eventType" not in record_in(activity.get("channelData"))
    bot = record_in(activity.get("recipient")).get("id")
    return any(bot is None or record_in(member).get("id") != bot for member in added)


def _load_variables(run: Run, event: Received) -> None:
    globals_ = run.state.globals
    if event.user_variables is not None:
        for name in run.program.user_variables:
            globals_.pop(name, None)
            if name in event.user_variables:
                globals_[name] = from_json(event.user_variables[name])
    if event.activity["type"] == "event" and event.activity.get("name") in _SETS_CONTEXT:
        given = record_in(event.activity.get("value"))
        for variable in run.program.bot.variables:
            if variable.external and variable.name in given:
                variables_of(run, None).assign(("Global", variable.name), given[variable.name])
    apply_defaults(run)
