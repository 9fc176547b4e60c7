"""The three short texts that each commit keeps beside a conversation, so that reports need read no journal.

They hold names from the bot and the user's own id and name, and never a value.

| Text     | Holds, with tabs between                                                              |
|----------|---------------------------------------------------------------------------------------|
| person   | the id and the name of the user who last wrote                                        |
| standing | an outcome, the agent or topic that it is about, and the input                        |
| counts   | a line for each thing that happened: what, the agent or topic, the input, how often   |
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from ..core import TABLES, Program, conceal
from ..core.notes import LEAST_SCORE
from ..core.protocol import Effects, Json, Note
from ..core.secrets import HIDDEN
from ..core.table import Removal
from ..definitions import ChildAgent

# The person, the standing and the counts. A conversation that release 0.1.0 began has no counts.
Summary: TypeAlias = tuple[str | None, str | None, str | None]

WAITING, UNTAKEN = "waiting", "untaken"
# In place of an input, for what happened at no question. The confirmation's input is "".
NO_QUESTION = "-"
NEW: Summary = (None, None, "")
NOTHING_TOOK = f"{UNTAKEN}\t\t{NO_QUESTION}"

_FINAL = frozenset({"completed", "cancelled", "escalated", "failed", "dropped"})
# Most notes count for nothing.
_COUNTED = frozenset(
    {*(event for _, event, target in TABLES["lifecycle"] if target in _FINAL), *map(str, Removal)}
    | {"retry", "finish", "fired", "nothing fits"}
)
# The lines of a trace that this module reads.
SUMMARISED = _COUNTED | {"by description", "passed over"}
# What a topic's end, or a dialog's removal, counts as. Any other removal is a cancellation.
_ENDINGS = {"finish": "completed", "escalation": "escalated", "error": "failed"}
_NAME_CHARACTERS = 100
_MESSAGE_CHARACTERS = 500
_CODE = re.compile(r"\w*\d(?:[ .-]?\d){2,}\w*")
# Lines are only ever added, which costs a turn next to nothing, and are summed each time they pass this length.
_SUMMED_EVERY = 512


class Miss(NamedTuple):
    """A message that nothing took, as it may be shown, with the dialog that came nearest, if any did."""

    text: str
    nearest: str
    score: float


def with_sender(summary: Summary, activity: Json) -> Summary:
    sender = activity.get("from")
    if not sender or (activity["type"] != "message" and summary[0]):
        return summary
    id, name = str(sender.get("id") or ""), str(sender.get("name") or "")
    if len(both := id + name) > _NAME_CHARACTERS or not both.isprintable():
        id, name = ("".join(filter(str.isprintable, text[:_NAME_CHARACTERS])) for text in (id, name))
    return f"{id}\t{name}", summary[1], summary[2]


def after_step(program: Program, before: Summary, notes: Sequence[Note], effects: Effects) -> Summary:
    person, standing, counts = before
    added, left_at = "", ("", NO_QUESTION)
    for kind, name, what, why, detail in notes:
        if what not in _COUNTED:
            continue
        if kind == "transition":
            if (ending := detail[1]) not in _FINAL:
                if what == "retry" and ending != "collecting":
                    added += f"asked again\t{name}\t{why}\t1\n"
                continue
            if ending == "dropped":
                ending = _ENDINGS.get(what, "cancelled")
            left_at = name, why or ("" if detail[0].endswith("confirming") else NO_QUESTION)
            # A question's end is not its topic's, nor a tool's its caller's.
            if not isinstance(dialog := program.catalog.dialog(name), ChildAgent):
                continue
        elif kind == "topic":
            ending = "completed" if what == "end" else _ENDINGS.get(what, "cancelled")
            dialog = program.catalog.dialog(name)
        else:
            if what == "fired" and kind == "trigger" and program.catalog.dialog(name):
                added += f"started\t{name}\t{NO_QUESTION}\t1\n"
            elif what == "nothing fits" and kind == "route":
                added += f"{NOTHING_TOOK}\t1\n"
                standing = NOTHING_TOOK
            continue
        happening = (
            f"{ending}\t{name}\t{left_at[1] if left_at[0] == name and ending != 'completed' else NO_QUESTION}"
        )
        added += f"{happening}\t1\n"
        # A greeting or a fallback is not what the user came for.
        if dialog and dialog.trigger.kind in ("chosen", "event"):
            standing = happening
    if effects.waiting is not None:
        standing = (
            f"{WAITING}\t{effects.waiting}\t{NO_QUESTION if effects.question is None else effects.question}"
        )
    elif effects.handoff is not None and not (standing or "").startswith("escalated"):
        standing = f"escalated\t\t{NO_QUESTION}"
    elif effects.request is None and standing and standing.startswith(WAITING):
        standing = None
    return person, standing, _with(counts, added) if added else counts


def after_expiry(before: Summary) -> Summary:
    person, standing, counts = before
    outcome, _, place = (standing or "").partition("\t")
    return person, None, _with(counts, f"abandoned\t{place}\t1\n" if outcome == WAITING else "")


def miss_in(program: Program, snapshot: bytes, activity: Json, notes: Sequence[Note]) -> Miss | None:
    """`notes` are those of the activity's whole turn, and `snapshot` is from its end."""
    routes = [note for note in notes if note.kind == "route"]
    if not activity.get("text") or all(note.what != "nothing fits" for note in routes):
        return None
    scores = {name: score for note in routes for name, score in (note.detail or {}).items() if score > 0}
    # What a rule refused came nearer than any score says.
    refused = [note.name for note in notes if note.what == "passed over" and "its condition" not in note.why]
    nearest = max(scores.items(), key=lambda item: item[1], default=("", 0.0))
    if refused and nearest[1] < LEAST_SCORE:
        nearest = refused[0], scores.get(refused[0], 0.0)
    text = conceal(snapshot, activity["text"])[:_MESSAGE_CHARACTERS]
    if program.sensitive_inputs:
        # No question has said what a code in this message is.
        text = _CODE.sub(HIDDEN, text)
    return Miss(text, *nearest)


def _with(counts: str | None, added: str) -> str | None:
    if counts is None:
        return None
    longer = counts + added
    if len(longer) // _SUMMED_EVERY == len(counts) // _SUMMED_EVERY:
        return longer
    return "".join("\t".join((*key, str(times))) + "\n" for key, times in sorted(counts_in(longer).items()))


def counts_in(text: str) -> Counter[tuple[str, str, str]]:
    """How often each (happening, dialog, input) came about."""
    counts: Counter[tuple[str, str, str]] = Counter()
    for line in text.split("\n"):
        match line.split("\t"):
            case [happening, dialog, input, times] if times.isdecimal():
                counts[happening, dialog, input] += int(times)
    return counts
