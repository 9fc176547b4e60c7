"""Asks for a tool call, and reads its result."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..definitions import Output, Tool
from ..definitions.values import conform, for_tool
from ..powerfx import to_plain
from .messages import say_progress
from .parent.table import PlanStage
from .protocol import OUTCOME_UNKNOWN, REFUSED, TOOL_FAILED, CallTool, Event, Failed, Json, Returned
from .run import DialogError, Run
from .secrets import DISTINCTIVE, hide
from .stack import drop_all, push, top_task
from .state import Finished, Plan, TaskFrame, TopicFrame
from .table import Removal
from .variables import Variables, field_of

MISSING_INPUT = "MissingInput"


def find_tool(run: Run, name: str, agent: str) -> Tool | None:
    """None for a tool that is not declared, and that the host binds by name."""
    tool = run.program.catalog.tool(name, agent)
    if tool is not None and not tool.enabled:
        raise DialogError("ToolDisabled", f"the tool {tool.name} is disabled")
    return tool


def call(
    run: Run,
    tool: str,
    agent: str,
    arguments: Mapping[str, Any],
    member: str = "",
    currencies: Mapping[str, str | None] = {},
    sensitive: Sequence[str] = (),
) -> None:
    read_only = run.program.catalog.is_read_only(tool, agent)
    if tool in run.state.in_doubt:
        run.note("refused", agent, tool, "its last call may have acted")
        drop_all(run, Removal.ESCALATION)
        push(run, Plan(PlanStage.HANDING_OVER, mark=run.state.said))
        return
    declared = run.program.catalog.tool(tool, agent)
    if (
        declared
        and run.program.bot.settings.refuses_blank_inputs
        and (blank := _blank_input(declared, arguments))
    ):
        # The caller takes this as the call's result, so that its own handling of errors applies.
        run.incoming = Failed(MISSING_INPUT, f"the required input {blank} of {tool} is blank")
        return
    if declared and declared.progress:
        say_progress(Variables(run, run.program.catalog.scope(declared), dict(arguments)), declared.progress)
    run.effects.request = CallTool(
        tool,
        {name: for_tool(value) for name, value in arguments.items()},
        f"{run.state.seed}-{run.serial()}",
        agent,
        member,
        run.state.user,
        {name: currency for name, currency in currencies.items() if currency} if currencies else {},
        _with_secrets_inside(run, arguments, sensitive) if run.state.secrets else sensitive,
        read_only,
        run.program.translation,
    )


def _blank_input(tool: Tool, arguments: Mapping[str, Any]) -> str:
    return next((item.name for item in tool.inputs if item.required and arguments.get(item.name) is None), "")


def _with_secrets_inside(run: Run, arguments: Mapping[str, Any], sensitive: Sequence[str]) -> list[str]:
    secrets = [form for form in run.state.secrets if len(form) >= DISTINCTIVE]
    plain = {name: to_plain(value) for name, value in arguments.items() if name not in sensitive}
    return [*sensitive, *(name for name, value in plain.items() if hide(secrets, value) != value)]


def note_outcome(run: Run, request: Json, result: Event) -> None:
    """Remembers that a tool has acted, or may have, whatever then becomes of the dialog that called it."""
    if request.get("read_only"):
        if isinstance(result, Failed) and may_have_acted(result):
            run.incoming = result._replace(code=TOOL_FAILED)
        return
    if run.program.bot.topics and not is_refusal(result):
        from .topic.trail import seal

        seal(run)
    if may_have_acted(result):
        run.state.in_doubt.append(request["tool"])
    elif isinstance(result, Returned):
        tool, turn = run.program.catalog.tool(request["tool"], request["agent"]), run.turn
        turn.unreported |= turn.agreed or not (tool and tool.idempotent)
        if run.program.keeps_history:
            _credit_models(run, request["member"] or request["tool"])
        for frame in top_task(run) if turn.agreed and run.program.bot.topics else ():
            if isinstance(frame, TopicFrame):
                frame.acted = True


def _credit_models(run: Run, tool: str) -> None:
    """Those of the running dialog's callers and of their plan, and not that of a task that was interrupted."""
    for caller in run.stack[-len(top_task(run)) - 1 :]:
        if isinstance(caller, Plan | TaskFrame) and caller.loop and tool not in caller.loop.ran:
            caller.loop.ran.append(tool)


def may_have_acted(result: Any) -> bool:
    return isinstance(result, Failed) and result.code == OUTCOME_UNKNOWN


def is_refusal(result: Any) -> bool:
    return isinstance(result, Failed) and result.code == REFUSED


def finished_with(declared: Iterable[Output], returned: Any) -> Finished:
    """What a tool or model returned, with its outputs held to their types. One that it left out is blank."""
    if isinstance(returned, str):
        return Finished({}, returned, returned)
    outputs: Json = {}
    for output in declared:
        try:
            outputs[output.name] = conform(output, output_in(returned, output.name))
        except ValueError as error:
            raise DialogError("InvalidOutput", f"the output {output.name}: {error}") from None
    return Finished(outputs, "", returned)


def require_an_output(declared: Sequence[Output], returned: Any) -> None:
    """Data that holds none of the outputs, such as `{"error": "declined"}`, must not pass for success."""
    if returned in (None, {}) or isinstance(returned, str):
        return
    names = [output.name for output in declared]
    if not (
        isinstance(returned, Mapping)
        and any(key in returned for name in names for key in (name, name.split(".")[0]))
    ):
        raise DialogError("InvalidOutput", f"the result has none of the outputs {', '.join(names)}")


def output_in(returned: Any, name: str) -> Any:
    """Studio names an inner field by its path, as in `account.balance`."""
    if isinstance(returned, Mapping) and name in returned:
        return returned[name]
    return field_of(returned, name.split("."))
