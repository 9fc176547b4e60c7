"""Logs and spans. Each is silent, and its library unimported, until the host has set that library up.

Neither carries what a user wrote, a value, or an exception's message, which may quote one.
"""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from traceback import walk_tb
from typing import Any

from ..core.protocol import (
    AskModel,
    CallTool,
    Failed,
    ModelReply,
    Read,
    Request,
    Result,
    Route,
    Search,
    Understand,
)
from ..services.model.guard import GuardedModel

_KINDS = {
    CallTool: "tool",
    AskModel: "model",
    Route: "route",
    Understand: "understand",
    Search: "search",
    Read: "read",
}


def logging_is_on() -> bool:
    # Another thread may be halfway through importing it.
    return "structlog" in sys.modules and getattr(sys.modules["structlog"], "is_configured", bool)()


def log(level: str, event: str, error: BaseException | None = None, **fields: Any) -> None:
    if not logging_is_on():
        return
    if error is not None:
        fields["error"] = type(error).__name__
        for frame, line in walk_tb(error.__traceback__):
            fields["raised_at"] = f"{frame.f_code.co_filename}:{line}"
    getattr(sys.modules["structlog"].get_logger("childagents"), level)(event, **fields)


def kind_of(request: Request) -> str:
    return _KINDS[type(request)]


def tracer() -> Any:
    """None unless the host has installed a tracer provider."""
    trace = sys.modules.get("opentelemetry.trace")
    if trace is None or not hasattr(trace, "get_tracer_provider"):
        return None
    provider = trace.get_tracer_provider()
    return None if isinstance(provider, trace.ProxyTracerProvider) else provider.get_tracer("childagents")


class Span:
    """An OpenTelemetry span that takes only names, codes and counts."""

    def __init__(self, span: Any) -> None:
        self._span = span

    def note(self, **attributes: Any) -> None:
        for name, value in attributes.items():
            if value is not None:
                self._span.set_attribute(f"childagents.{name}", value)

    def count(self, input_tokens: int, output_tokens: int) -> None:
        if input_tokens or output_tokens:
            self._span.set_attribute("gen_ai.usage.input_tokens", input_tokens)
            self._span.set_attribute("gen_ai.usage.output_tokens", output_tokens)

    def end_with(self, result: Result) -> None:
        if isinstance(result, Failed):
            self.fail(result.code)
        elif isinstance(result, ModelReply):
            self.count(result.input_tokens, result.output_tokens)

    def fail(self, kind: str) -> None:
        self._span.set_attribute("error.type", kind)
        self._span.set_status(sys.modules["opentelemetry.trace"].StatusCode.ERROR)


def turn_span(tracer: Any, bot: str, conversation: str, cause: str) -> AbstractContextManager[Span]:
    attributes = {"gen_ai.agent.name": bot, "gen_ai.provider.name": "childagents"}
    attributes |= {
        "childagents.bot": bot,
        "childagents.conversation": conversation,
        "childagents.cause": cause,
    }
    return _operation(tracer, "invoke_agent", bot, conversation, attributes)


def request_span(
    tracer: Any, request: Request, conversation: str, model: GuardedModel | None
) -> AbstractContextManager[Span]:
    """Named as the `gen_ai` conventions say, where they have a name for it."""
    if isinstance(request, CallTool):
        tool = request.member or request.tool
        attributes = {
            "gen_ai.tool.name": tool,
            "gen_ai.tool.type": "function",
            "gen_ai.tool.call.id": request.key,
        }
        return _operation(
            tracer, "execute_tool", tool, conversation, attributes | {"childagents.tool": request.tool}
        )
    if isinstance(request, AskModel) and model:
        attributes = {"gen_ai.provider.name": model.provider, "gen_ai.request.model": model.name}
        return _operation(tracer, "chat", model.name, conversation, attributes, "CLIENT")
    if isinstance(request, Search):
        sources = ",".join(request.sources)
        return _operation(tracer, "retrieval", sources, conversation, {"gen_ai.data_source.id": sources})
    return _span(tracer, f"childagents.{kind_of(request)}", {}, "INTERNAL")


def _operation(
    tracer: Any,
    operation: str,
    subject: str,
    conversation: str,
    attributes: dict[str, str],
    kind: str = "INTERNAL",
) -> AbstractContextManager[Span]:
    attributes = {"gen_ai.operation.name": operation, "gen_ai.conversation.id": conversation, **attributes}
    return _span(tracer, f"{operation} {subject}", attributes, kind)


@contextmanager
def _span(tracer: Any, name: str, attributes: dict[str, str], kind: str) -> Iterator[Span]:
    with tracer.start_as_current_span(
        name,
        kind=sys.modules["opentelemetry.trace"].SpanKind[kind],
        attributes=attributes,
        record_exception=False,
        set_status_on_exception=False,
    ) as started:
        current = Span(started)
        try:
            yield current
        except Exception as error:
            current.fail(type(error).__name__)
            raise
