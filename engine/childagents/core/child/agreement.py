"""What a yes covers: exactly what was shown, and what will be sent.

The values of a task change only on the way through `collecting`, which asks again. Two other things can change
while a question waits: the bot, by a deploy, and the `Global` and `Env` variables. Their digest is the question's
terms. A yes holds only on the latest terms, and for a wording that the user has been shown on those terms.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

import orjson

from ...definitions import Begin, Call, ChildAgent, Dialog, Expression, Say, Tool, Topic
from ...definitions.scope import Scope
from ...powerfx import to_json
from ..dataflow import Path, effect_of, reads_of, steps_from
from ..program import Program
from ..stack import callers_of
from ..state import Agreement
from .active import ActiveTask
from .lifecycle import TaskStage

_NUMBER = re.compile(r"\d+")


class _Basis(NamedTuple):
    """The part of a question's terms that follows from the bot alone."""

    digest: int
    wording: int
    reads: tuple[Path, ...]


def put_to_user(task: ActiveTask) -> None:
    """Records the terms on which a yes/no question is being asked."""
    frame = task.frame
    terms, wording = _terms(task)
    if frame.agreement is None or frame.agreement.terms != terms:
        # A button that stands under other terms must not agree to these.
        frame.token = "" if frame.agreement else frame.token
        frame.agreement = Agreement(terms, [wording])
    elif wording not in frame.agreement.wordings:
        frame.agreement.wordings.append(wording)


def asks_yes_or_no(task: ActiveTask) -> bool:
    if (item := task.inputs.get(task.frame.input)) is None:
        return task.frame.stage is TaskStage.CONFIRMING
    return item.type == "boolean" and task.frame.stage is not TaskStage.STALLED


def is_covered(task: ActiveTask) -> bool:
    """Whether a yes to the open question would be to what is true now."""
    agreement = task.frame.agreement
    if agreement is None:
        # A migrated conversation has only the text that was shown.
        variants = _message(task).say
        return not variants or task.frame.shown in map(task.text, variants)
    terms, wording = _terms(task)
    return terms == agreement.terms and wording in agreement.wordings


def _message(task: ActiveTask) -> Say:
    item = task.inputs.get(task.frame.input)
    return (item.prompt if item else task.definition.confirm) or Say()


def _terms(task: ActiveTask) -> tuple[int, int]:
    callers = task.run.program.bot.topics and callers_of(task.run, task.frame)
    places = tuple((topic.name, topic.node) for topic in callers) if callers else ()
    key = (task.frame.input, places)
    basis: _Basis | None = task.definition.memo.get(key)
    if basis is None:
        basis = task.definition.memo[key] = _basis(task, places)
    if not basis.reads:
        return basis.digest, basis.wording
    return crc32(
        orjson.dumps([to_json(task.read(path)) for path in basis.reads]), basis.digest
    ), basis.wording


def _basis(task: ActiveTask, places: tuple[tuple[str, str | None], ...]) -> _Basis:
    program, message = task.run.program, _message(task)
    shown = (message.say, message.card, message.attachments)
    sent = list(_sent_by(program, task.definition.owner))
    for name, node in places:
        topic = program.catalog.dialog(name)
        assert isinstance(topic, Topic)
        sent += _sent_from(program, topic, node)
    # What every message changes, such as a transcript that a tool is sent, would never let a yes hold.
    unseen = (path for scope, expression in sent for path in reads_of(scope, expression))
    reads = reads_of(task.scope, shown) | {path for path in unseen if path[:2] not in program.per_message}
    return _Basis(
        crc32(ascii(([expression for _, expression in sent], _NUMBER.findall(repr(shown)))).encode()),
        crc32(ascii(shown).encode(), task.definition.fingerprint),
        tuple(sorted(path for path in reads if path[0] in ("Global", "Env") and len(path) > 1)),
    )


def _sent_by(program: Program, part: Dialog | Tool | None) -> Iterator[tuple[Scope, Expression]]:
    """What an agent or a tool adds by itself to a call."""
    if part is None or isinstance(part, Topic):
        return
    scope = program.catalog.scope(part)
    for item in sorted(part.inputs, key=lambda item: item.name):
        if (
            value := item.on_missing and item.on_missing.default if item.value is None else item.value
        ) is not None:
            yield scope, (item.name, value)
    if isinstance(part, ChildAgent) and part.run:
        yield scope, part.run
        yield from _sent_by(program, program.catalog.tool(part.run, part.name))
    elif isinstance(part, Tool) and part.http:
        yield scope, {key: value for key, value in part.http.items() if key != "headers"}


def _sent_from(program: Program, topic: Topic, node: str | None) -> Iterator[tuple[Scope, Expression]]:
    catalog = program.catalog
    for owner, step in steps_from(catalog, topic, node):
        if (effect := effect_of(step)) is not None:
            yield catalog.scope(owner), effect
        if isinstance(step, Call | Begin):
            name = step.call if isinstance(step, Call) else step.begin
            begun = catalog.dialog(name) if isinstance(step, Begin) else None
            yield from _sent_by(program, begun or catalog.tool(name, owner.name))
