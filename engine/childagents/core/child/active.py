"""A task's frame joined to its definition and its variables, for the length of one step."""

from typing import Any

from ..run import Run
from ..state import TaskFrame, Values, Workings
from ..variables import Variables
from .lifecycle import TaskEvent


class ActiveTask(Variables):
    """Raises LookupError if the bot no longer has what the frame runs."""

    __slots__ = ("definition", "frame", "inputs")

    def __init__(self, run: Run, frame: TaskFrame) -> None:
        definition = self.definition = run.program.task(frame)
        self.frame, self.inputs = frame, definition.inputs
        self.run, self.scope, self.values = run, definition.scope, frame.values
        self._names = None

    @property
    def workings(self) -> Workings:
        if self.frame.workings is None:
            self.frame.workings = Workings()
        return self.frame.workings

    def move(self, event: TaskEvent) -> None:
        self.frame.waiting = False
        self.run.move(self.frame, event)

    def get(self, name: str) -> Any:
        """An input's value."""
        own = self.definition.own_variables.get(name)
        return self.values.get(own) if own else self.read(self.definition.paths[name])

    def put(self, name: str, value: Any) -> None:
        if own := self.definition.own_variables.get(name):
            self.values[own] = value
        else:
            self.assign(self.definition.paths[name], value)

    def arguments(self) -> Values:
        return {name: self.get(name) for name in self.inputs}
