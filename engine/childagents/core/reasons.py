"""Words the reasons in the trace that quote values. What is secret is hidden before it is noted."""

import re
from functools import lru_cache
from typing import Any

from ..definitions import Input
from ..definitions.input_types import input_type
from ..definitions.values import for_tool
from ..language import Reading
from ..powerfx import Dynamic, Formula
from .privacy import redact, unread
from .protocol import Routed, Understood
from .run import Run
from .secrets import HIDDEN, hide
from .variables import Variables

_CONSTANT = re.compile(r'"(?:[^"]|"")*"|(?<![\w.])\d[\d.]*')
_FORMULA_CHARACTERS = 200
_VALUE_CHARACTERS = 80
_MOST_VALUES = 6
ASKED_FOR, ONE_OF_SEVERAL, TOO_CLOSE = "asked for", "split off as a task", "too close to call"
_HOMES = ("Topic", "Global", "System", "Env")


def without_constants(source: str) -> str:
    """For a formula that reads a secret, and so may spell it out."""
    return _CONSTANT.sub(HIDDEN, source)


def quoted(run: Run, text: str) -> str:
    """The user's words, on one line and cut short."""
    if run.only is not None:
        return ""
    if run.program.sensitive_inputs or run.state.secrets:
        text = redact(run, text)
    shown = " ".join(text[: _VALUE_CHARACTERS + 1].split())
    return f'"{shown}"' if len(shown) <= _VALUE_CHARACTERS else f'"{shown[:_VALUE_CHARACTERS]}…"'


def with_values(variables: Variables, condition: str) -> str:
    """A condition's formula, and the value of each variable that it reads."""
    if variables.run.only is not None:
        return ""
    formula = variables.scope.condition(condition)
    source, paths = _outline(formula, variables.reads_secret(formula))
    values = ", ".join([f"{name} is {_value_at(variables, path)}" for name, path in paths])
    return f"{source}, where {values}" if values else source


@lru_cache(maxsize=4096)
def _outline(formula: Formula, is_secret: bool) -> tuple[str, list[tuple[str, tuple[str, ...]]]]:
    """The formula on one line, and the name and path of each variable to show."""
    source = " ".join((without_constants(formula.source) if is_secret else formula.source).split())
    if len(source) > _FORMULA_CHARACTERS:
        source = source[:_FORMULA_CHARACTERS] + "…"
    paths = sorted(path for path in formula.reads if len(path) > 1 and path[0] in _HOMES)
    return source, [(".".join(path), path) for path in paths[:_MOST_VALUES]]


def _value_at(variables: Variables, path: tuple[str, ...]) -> str:
    if path[:2] in variables.run.program.sensitive_paths:
        return HIDDEN
    value: Any = variables.read(path)
    value = value.value if isinstance(value, Dynamic) else value
    # A host's `env` is where its keys are kept.
    if path[0] == "Env" and isinstance(value, str):
        return "a text"
    if isinstance(value, list):
        return f"a table of {len(value)}"
    if value is None or isinstance(value := for_tool(value), dict):
        return "blank" if value is None else "a record"
    if variables.run.program.sensitive_inputs:
        value = hide(unread(variables.run, variables.run.stack), value)
    text = quoted(variables.run, str(value).lower() if isinstance(value, bool) else str(value))
    return text if isinstance(value, str) else text[1:-1]


def note_routed(run: Run, routed: Routed) -> None:
    needed = "" if routed.threshold is None else f"the scores must add up to {routed.threshold:.2f}"
    run.note("route", "", "by description", needed, dict(routed.scores))
    how = ONE_OF_SEVERAL if len(routed.tasks) > 1 else ASKED_FOR
    for name, text in routed.tasks:
        run.note("route", name, how, _part(run, name, text) if how is ONE_OF_SEVERAL else "", {})
    for name in routed.close:
        run.note("route", name, TOO_CLOSE, "", {})
    for name, why in routed.reasons.items():
        if all(name != chosen for chosen, _ in routed.tasks):
            run.note("trigger", name, "passed over", why)


def _part(run: Run, name: str, text: str) -> str:
    """The words for one of several tasks. No input has been filled yet, so its secrets are not known."""
    dialog = run.program.catalog.dialog(name)
    if run.program.sensitive_inputs and (
        any(map(str.isdigit, text)) or not dialog or any(item.sensitive for item in dialog.inputs)
    ):
        return ""
    return quoted(run, text)


def note_understood(run: Run, dialog: str, understood: Understood) -> None:
    if understood.kinds:
        likeliest = sorted(understood.kinds.items(), key=lambda kind: -kind[1])[:3]
        chances = (f"{kind.replace('_', ' ')} {chance:.2f}" for kind, chance in likeliest)
        run.note("read", dialog, "the learned reader", ", ".join(chances))


def note_condition(variables: Variables, dialog: str, condition: str, holds: bool) -> bool:
    variables.run.note("condition", dialog, "true" if holds else "false", with_values(variables, condition))
    return holds


def note_filled(run: Run, dialog: str, item: Input, reading: Reading | None, message: str) -> None:
    """Which words of the message gave an input its value."""
    if run.only is not None:
        return
    words = reading and (reading.words or reading.typed or (message if reading.plain else ""))
    if item.sensitive:
        why = f"from {HIDDEN}"
    elif not words or (run.program.sensitive_inputs and _may_hold_secret(item, words)):
        why = "from the message" if run.activity.get("value") is None else "from a button or card"
    else:
        why = f"from {quoted(run, words)}"
    run.note(
        "filled", dialog, item.name, f"{why}, by the learned reader" if reading and reading.words else why
    )


def _may_hold_secret(item: Input, words: str) -> bool:
    """Free text may hold a code that no question has asked for yet."""
    return input_type(item.type).any_words and any(map(str.isdigit, words))


def why_unanswered(item: Input | None) -> str:
    if item is None or item.type == "boolean":
        return "the message is no plain yes or no"
    if item.type == "choice":
        return "the message picks none of the choices, or several"
    if item.type in ("card", "file"):
        return f"the message brings no valid {item.type}"
    if item.pattern:
        return f"nothing in the message matches {'its pattern' if item.sensitive else item.pattern}"
    return f"the message holds no clear value of the type {item.type}"
