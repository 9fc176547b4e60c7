"""Which dialogs a text asks for, by exact phrase or by the router, and what happens when none fits."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from operator import itemgetter

from ...definitions import ChildAgent, Dialog, Tool
from ..child.task import label_slot
from ..escalation import escalate
from ..messages import add_buttons, new_token, send, tell, token_in
from ..model.searches import open_sources
from ..model.tables import ReplyStage
from ..protocol import Route, Routed
from ..question.buttons import pressed_index
from ..reasons import note_routed, quoted
from ..run import Run
from ..stack import push
from ..starting import condition_holds, enqueue
from ..state import Clarification, HandoffReason, Plan, Queued, ReplyFrame, TaskFrame, TaskKind
from .table import PlanEvent

BY_PHRASE, BY_ROUTER, BY_USER = "exact phrase", "chosen by the router", "picked by the user"
CLARIFYING = "asked which is meant"
_LISTED_TASKS = 12
# What to start, and the text that asks for it.
_Chosen = tuple[Dialog | Tool, str]


def exact_matches(run: Run, text: str) -> Sequence[Dialog]:
    found = run.program.phrases.get(run.program.reader.key(text))
    if not found:
        return ()
    holding: list[Dialog] = []
    for dialog in found:
        if condition_holds(run, dialog) and (not holding or dialog.priority == holding[0].priority):
            holding.append(dialog)
    return holding


def route_request(
    run: Run, text: str, *, interrupting: bool = False, choices: Sequence[str] = ()
) -> Route | None:
    """None if the text asks for nothing: it is empty, or it turns down all that it names."""
    parts = run.reader.requests(text) if text.strip() else ()
    if not parts:
        if text.strip():
            run.note("route", "", "not routed", "the message turns down all that it names", {})
        return None
    if run.reader.has_negated_request(text):
        text, choices = " ".join(parts), ()
    excluded = [dialog.name for dialog in run.program.conditional if not condition_holds(run, dialog)]
    excluded += [name for name, tool in run.program.routable_tools.items() if not condition_holds(run, tool)]
    if run.turn.handed_back:
        excluded.append(run.turn.handed_back)
    return Route(
        text, parts if len(parts) > 1 else (), excluded, interrupting, choices, run.program.translation
    )


def routed_dialogs(run: Run, routed: Routed) -> list[tuple[Dialog, str]]:
    note_routed(run, routed)
    found = ((run.program.catalog.dialog(name), text) for name, text in routed.tasks)
    return [(dialog, text) for dialog, text in found if dialog]


def choose(run: Run, plan: Plan, chosen: Sequence[_Chosen], why: str) -> None:
    if why == BY_PHRASE:
        run.note("route", "", BY_PHRASE, quoted(run, chosen[0][1]), {})
    first = len(plan.queue)
    for dialog, text in chosen if why == BY_PHRASE else _each_time(run, chosen):
        if len(plan.queue) > first and any(entry.dialog == dialog.name for entry in plan.queue[first:]):
            plan.queue.append(Queued(dialog.name, f"{why}, and asked for again", text))
        else:
            enqueue(run, plan, [dialog], why, text)
    run.move(plan, PlanEvent.CHOSEN if plan.queue else PlanEvent.SETTLED)
    # An event whose task is already running was not acted on, and its sender must be able to tell.
    run.effects.handled |= bool(plan.queue or run.turn.from_user)
    run.state.misses = 0


def _each_time(run: Run, chosen: Sequence[_Chosen]) -> list[_Chosen]:
    """Each task once for each set of values: "send 200 to Ada and 300 to Bob" is twice, and a restatement is not."""
    times: list[tuple[int, _Chosen]] = []
    for dialog in {dialog.name: dialog for dialog, _ in chosen}.values():
        places = [place for place, (each, _) in enumerate(chosen) if each is dialog]
        texts = [run.reader.join([chosen[place][1] for place in places], "and")]
        if isinstance(dialog, ChildAgent) and dialog.inputs:
            task = run.program.task(TaskFrame(TaskKind.AGENT, dialog.name))
            if not task.lists:
                slots = list(task.slots.values())
                texts = run.reader.repetitions(slots, texts[0], run.local_now, phrases=task.phrases)
        times += [(places[min(count, len(places) - 1)], (dialog, text)) for count, text in enumerate(texts)]
    return [time for _, time in sorted(times, key=itemgetter(0))]


def route(run: Run, plan: Plan) -> None:
    if matches := exact_matches(run, plan.text):
        _choose_or_clarify(run, plan, matches, BY_PHRASE)
    elif run.activity.get("type") == "message" and run.reader.command(plan.text, whole=True) == "person":
        escalate(run, HandoffReason.REQUESTED)
    elif run.program.bot.router == "model" and plan.text.strip():
        from ..model.planner import can_plan

        run.move(plan, PlanEvent.PLAN if can_plan(run) else PlanEvent.RANK)
    else:
        run.move(plan, PlanEvent.RANK)


def rank(run: Run, plan: Plan) -> None:
    has_choice = run.program.routable or run.program.routable_tools
    run.effects.request = route_request(run, plan.text) if has_choice else None
    run.move(plan, PlanEvent.ASK_ROUTER if run.effects.request else PlanEvent.NO_MATCH)


def take_ranks(run: Run, plan: Plan) -> None:
    routed: Routed = run.take()
    close = [dialog for dialog in map(run.program.catalog.dialog, routed.close) if dialog]
    dialogs = {dialog.name: dialog for dialog, _ in routed_dialogs(run, routed)}
    known: Mapping[str, Dialog | Tool] = {**run.program.routable_tools, **dialogs}
    chosen = [(known[name], text) for name, text in routed.tasks if name in known]
    suggested = [dialog for dialog in close if dialog.suggested]
    meant = list(dialogs.values()) or (suggested if len(suggested) > 1 else close[:1])
    has_own = any(isinstance(dialog, ChildAgent) and dialog.knowledge for dialog in meant)
    if meant and routed.passage_needed is not None and searches_knowledge(run) and not has_own:
        plan.rivals = [dialog.name for dialog in meant]
        _search(run, plan, routed.passage_needed)
    elif chosen and not (len(dialogs) > 1 and run.reader.offers_alternatives(plan.text)):
        choose(run, plan, chosen, BY_ROUTER)
    elif meant:
        _choose_or_clarify(run, plan, meant, BY_ROUTER)
    else:
        run.move(plan, PlanEvent.NO_MATCH)


def _choose_or_clarify(run: Run, plan: Plan, dialogs: Sequence[Dialog], why: str) -> None:
    if len(dialogs) == 1:
        choose(run, plan, [(dialogs[0], plan.text)], why)
        return
    run.note("route", "", CLARIFYING, ", ".join(dialog.name for dialog in dialogs), {})
    if asking := [dialog for dialog in run.program.bus.raised("ambiguous") if dialog.enabled]:
        options = [
            {
                "DisplayName": _label(dialog),
                "TopicId": (*dialog.aliases, dialog.name)[0],
                "TriggerId": "main",
                "Score": Decimal(1),
            }
            for dialog in dialogs
        ]
        run.state.system["Recognizer"] = {"IntentOptions": options, "SelectedIntent": None}
        enqueue(run, plan, asking)
        run.move(plan, PlanEvent.AMBIGUOUS)
        return
    labels, token = list(map(_label, dialogs)), new_token(run)
    activity = {"type": "message", "text": run.wording("did_you_mean", options=run.reader.join(labels))}
    add_buttons(activity, labels, token)
    send(run, activity)
    run.state.clarification = Clarification([dialog.name for dialog in dialogs], plan.text, token)
    run.move(plan, PlanEvent.SETTLED)


def _label(dialog: Dialog) -> str:
    return dialog.display_name or dialog.name


def take_selection(run: Run, plan: Plan) -> None:
    picked = run.state.system.pop("Recognizer", {}).get("SelectedIntent")
    dialog = run.program.catalog.dialog(str(picked.get("TopicId"))) if isinstance(picked, dict) else None
    choose(run, plan, [(dialog, plan.text)] if dialog else [], BY_USER)


def clarified(run: Run, plan: Plan, asked: Clarification) -> bool:
    """Whether the message answers a "did you mean"."""
    value, reader = run.activity.get("value"), run.reader
    dialogs = [run.program.catalog.dialog(name) for name in asked.names]
    if token_in(value) not in (None, asked.token):
        return False
    run.state.clarification = None
    if token_in(value):
        run.state.pressed = asked.token
        index = pressed_index(value, len(dialogs))
    else:
        labels = [_label(dialog) if dialog else "" for dialog in dialogs]
        reading = reader.answer(label_slot(labels), plan.text, run.local_now)
        index = int(reading.value) if reading and reading.plain else None
    if index is not None and (dialog := dialogs[index]):
        choose(run, plan, [(dialog, asked.text)], BY_USER)
        return True
    if reader.yes_no(plan.text) is False or reader.key(plan.text) == reader.key(run.wording("none_of_these")):
        tell(run, "not_understood")
        run.move(plan, PlanEvent.SETTLED)
        return True
    return False


def unmatched(run: Run, plan: Plan) -> None:
    """A command comes after the bot's own dialogs, which may well be about cancelling or helping."""
    program = run.program
    command = run.reader.command(plan.text) if run.activity.get("type") == "message" else None
    if command == "person":
        escalate(run, HandoffReason.REQUESTED)
    elif _returned_courtesy(run, plan):
        return
    elif command in ("help", "cancel", "restart") and program.bot.settings.built_in_replies:
        run.note("repair", "", command)
        offered = [
            _label(dialog) for dialog in program.routable[:_LISTED_TASKS] if condition_holds(run, dialog)
        ]
        key = {"help": "help_tasks", "cancel": "nothing_to_cancel", "restart": "restarted"}[command]
        tell(run, key, options=run.reader.join(offered))
        run.move(plan, PlanEvent.SETTLED)
    elif child := program.catalog.dialog(run.turn.maybe_waiting):
        run.turn.maybe_waiting = ""
        choose(run, plan, [(child, plan.text)], "it may be waiting for this reply")
    elif searches_knowledge(run):
        _search(run, plan)
    else:
        run.move(plan, PlanEvent.NO_ANSWER)


def searches_knowledge(run: Run) -> bool:
    return run.program.has_knowledge and not run.program.answers_itself


def _search(run: Run, plan: Plan, least_score: float | None = None) -> None:
    run.move(plan, PlanEvent.SEARCH)
    sources = open_sources(run, run.program.bot.knowledge)
    push(run, ReplyFrame(ReplyStage.PREPARING, query=plan.text, sources=sources, least_score=least_score))


def _returned_courtesy(run: Run, plan: Plan) -> bool:
    """Answers a greeting, thanks or goodbye that no dialog took. It is no miss."""
    is_ours = run.turn.from_user and run.program.bot.settings.built_in_replies and not run.turn.maybe_waiting
    manner = run.reader.manner(plan.text) if is_ours else None
    if manner in (None, "hesitation"):
        return False
    run.note("repair", "", str(manner))
    if not run.said_since(0):
        tell(run, str(manner))
    run.move(plan, PlanEvent.SETTLED)
    return True


def take_answer(run: Run, plan: Plan) -> None:
    finished = run.take()
    rivals, plan.rivals = [dialog for dialog in map(run.program.catalog.dialog, plan.rivals) if dialog], []
    if not finished or finished.summary:
        for dialog in rivals:
            run.note("trigger", dialog.name, "passed over", "knowledge answers the question")
        run.move(plan, PlanEvent.SETTLED)
    elif rivals:
        _choose_or_clarify(run, plan, rivals, BY_ROUTER)
    else:
        run.move(plan, PlanEvent.NO_ANSWER)


def fall_back(run: Run, plan: Plan) -> None:
    if run.program.bot.router == "model" and _returned_courtesy(run, plan):
        return
    run.note("route", "", "nothing fits", "", {})
    run.state.misses += 1
    enqueue(run, plan, run.program.bus.raised("unknown"), text=plan.text)
    run.move(plan, PlanEvent.SETTLED)
