"""What every part of one step shares: the state, the turn, and the effects and trace so far."""

from collections.abc import Container
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, overload
from zoneinfo import ZoneInfo

from ..definitions import Choice
from ..definitions.values import items_of
from ..language import reader
from ..powerfx import Context, to_text
from .child.lifecycle import TaskEvent
from .model.tables import LoopEvent, ReplyEvent
from .parent.table import PlanEvent
from .program import Program
from .protocol import Effects, Note
from .state import ModelLoop, Plan, ReplyFrame, State, TaskFrame, TurnState
from .table import Removal

if TYPE_CHECKING:
    from .child.active import ActiveTask

# Making a named tuple through its constructor costs three times as much, and a turn makes a dozen.
_new = tuple.__new__
_RECENT_SUSPECTS = 128


class DialogError(Exception):
    """Ends the running dialog and takes the error path. It never leaves `step`."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Run:
    """One step in progress."""

    __slots__ = (
        *("_context", "activity", "activity_record", "effects", "incoming", "locale", "only", "options"),
        *("program", "reader", "stack", "state", "task", "trace", "turn", "user_changed"),
    )

    def __init__(
        self, program: Program, state: State, turn: TurnState, only: Container[str] | None = None
    ) -> None:
        self.program = program
        self.state = state
        self.stack = state.stack
        self.turn = turn
        # The turn's activity, or the one that queued the dialog that now runs.
        self.activity = turn.activity
        # `System.Activity`, after what it was made from.
        self.activity_record: tuple[tuple[object, ...], dict[str, Any]] | None = None
        self.effects = Effects()
        self.trace: list[Note] = []
        # If set, the trace gets only the lines with one of these as their `what`, and no words or values.
        self.only = only
        # What the top frame is to receive: a request's result, or what the frame above it finished with.
        self.incoming: Any = None
        # The task that was last at work, which most steps come back to.
        self.task: ActiveTask | None = None
        # The user-scope variables that this step has written.
        self.user_changed: tuple[str, ...] = ()
        # Looked-up choices as they have been read, beside the stored rows whose id is the key.
        self.options: dict[int, tuple[object, list[tuple[Choice, Any]]]] = {}
        self._context: Context | None = None
        self.locale, self.reader = program.bot.language, program.reader
        if state.client_locale or state.locale or program.source.languages:
            self.take_up_locale()

    def take_up_locale(self) -> None:
        """A client's locale picks one of the bot's languages and a region within it, and never any other."""
        client = self.state.client_locale.replace("_", "-")
        if languages := self.program.source.languages:
            self.program = self.program.source.speaking(languages.of_locale(self.state.locale or client))
        language = self.program.bot.language
        spoken, _, region = client.partition("-")
        is_regional = region and spoken.lower() == language.replace("_", "-").partition("-")[0].lower()
        self.locale = self.state.locale or (client if is_regional else language)
        self.reader = self.program.reader if self.locale == language else reader(self.locale)
        self._context = self.task = None

    def translate(self, text: str) -> str:
        """A text that a tool or a formula gave, in the conversation's language if the catalogue has it."""
        return self.program.catalogue.get(text, text)

    def note(self, kind: str, name: str, what: str, why: str = "", detail: Any = None) -> None:
        if self.only is None or what in self.only:
            self.trace.append(_new(Note, (kind, name, what, why, detail)))

    @overload
    def move(self, machine: TaskFrame, event: TaskEvent | Removal) -> None: ...
    @overload
    def move(self, machine: Plan, event: PlanEvent | Removal) -> None: ...
    @overload
    def move(self, machine: ReplyFrame, event: ReplyEvent | Removal) -> None: ...
    @overload
    def move(self, machine: ModelLoop, event: LoopEvent) -> None: ...
    def move(self, machine: Any, event: str) -> None:
        """The only way in which a stage changes."""
        machine.stage, note = self.program.moves[
            type(machine), machine.stage, event, machine.name, machine.input
        ]
        if self.only is None or event in self.only:
            self.trace.append(note)

    def take(self) -> Any:
        incoming, self.incoming = self.incoming, None
        return incoming

    def suspect(self, text: str) -> None:
        """Hides a text from models and logs while it is recent."""
        suspects = self.state.suspects
        if text.strip() and text not in suspects:
            suspects.append(text)
            del suspects[:-_RECENT_SUSPECTS]

    def serial(self) -> int:
        self.state.serial += 1
        return self.state.serial

    def said_since(self, mark: int) -> bool:
        """Whether this turn has sent a message since `State.said` stood at `mark`."""
        return self.state.said > max(mark, self.turn.said)

    def wording(self, key: str, **holes: str) -> str:
        """One of the engine's own messages, or the bot's replacement for it."""
        text = self.program.bot.wording.get(key)
        text = self.reader.wording(key) if text is None else text
        if not holes:
            return text
        # One pass, so that a value which looks like a hole stays text.
        first, *rest = text.split("{")
        pieces = (piece.partition("}") for piece in rest)
        return first + "".join(
            holes[name] + tail if name in holes else "{" + name + end + tail for name, end, tail in pieces
        )

    @property
    def local_now(self) -> datetime:
        """The time on the user's own clock, as far as the channel tells it."""
        now = self.turn.now
        try:
            if stamp := self.activity.get("localTimestamp"):
                written = datetime.fromisoformat(stamp)
                now = written if written.tzinfo else now
            return now.astimezone(ZoneInfo(self.state.time_zone)) if self.state.time_zone else now
        except (ValueError, TypeError, LookupError, OSError, OverflowError):
            return now

    @property
    def context(self) -> Context:
        """The clock, locale and random seed that formulas see."""
        if self._context is None:
            self._context = Context(self.local_now, self.locale, f"{self.state.seed}:{self.state.clock}")
        return self._context

    def show(self, value: Any) -> str:
        if type(value) is str:
            return value
        if type(value) is list and not self.program.bot.settings.dynamic_types:
            items = items_of(value)
            if not any(isinstance(item, dict | list) for item in items):
                return self.reader.join([self.show(item) for item in items if item is not None], "and")
        return (
            self.reader.show_duration(value) if isinstance(value, timedelta) else to_text(value, self.context)
        )
