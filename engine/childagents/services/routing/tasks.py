"""Whether the clauses of a message are separate tasks, or one request with its background."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .judge import Verdict

# The log-odds at which a clause is a task whatever the rest says.
UNMISTAKABLE = 3.0
# So is one that has its agent's verb, and this probability.
BESIDE_VERB = 0.4
# Otherwise, its agent must have this probability for the whole message too.
HEARD_IN_WHOLE = 0.005
# A clause with this probability for the whole message's agent only says more about that task.
SAME_TASK = 0.1
# "I am going on a trip" is why someone wants a hotel, and no request for sights.
STATEMENT = r"(?i)(?!.*\b(?:want|need|like|looking|please|you|help)\b)(?:i|my|we|our|there|it|after)\b"


def separate_tasks(clauses: Sequence[tuple[str, Verdict]], whole: Verdict) -> tuple[tuple[str, str], ...]:
    """A clause that asks for nothing new ("to Ada", "it is urgent") stays with the task before it."""
    tasks: list[tuple[str, list[str]]] = []
    current: list[str] = []
    for text, verdict in clauses:
        if _is_task(text, verdict, whole) and not (tasks and tasks[-1][0] == verdict.best[0]):
            current = [] if tasks else current
            tasks.append((verdict.best[0], current))
        current.append(text)
    return tuple((name, ", ".join(texts)) for name, texts in tasks)


def _is_task(text: str, verdict: Verdict, whole: Verdict) -> bool:
    if len(verdict.best) != 1:
        return False
    if verdict.has_verb and verdict.scores[verdict.best[0]] >= BESIDE_VERB and not re.match(STATEMENT, text):
        return True
    if not verdict.is_clear:
        return False
    agent, main = verdict.best[0], next(iter(whole.scores), None)
    if main is None or agent == main:
        return True
    if verdict.scores.get(main, 0) >= SAME_TASK:
        return False
    heard = whole.scores.get(agent, 0) >= HEARD_IN_WHOLE and not re.match(STATEMENT, text)
    return heard or verdict.log_odds >= UNMISTAKABLE
