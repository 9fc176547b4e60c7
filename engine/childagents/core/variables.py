"""The variables as one agent, topic or tool sees them, and its formulas run against them."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..definitions import Dialog, Expression, Tool
from ..definitions.scope import Scope, path_of
from ..definitions.values import items_of, with_decimals
from ..powerfx import Dynamic, ErrorValue, Formula, Option
from .dataflow import formulas_in, reads_of
from .run import DialogError, Run
from .state import Values
from .system import System


class Variables:
    """`values` is what `Topic` means here."""

    __slots__ = ("_names", "run", "scope", "values")

    def __init__(self, run: Run, scope: Scope, values: Values) -> None:
        self.run, self.scope, self.values = run, scope, values
        self._names: dict[str, Any] | None = None

    @property
    def names(self) -> dict[str, Any]:
        if self._names is None:
            run = self.run
            self._names = {
                "Topic": self.values,
                "Global": run.state.globals,
                "Env": run.program.bot.env,
                "System": System(run),
            }
        return self._names

    def evaluate(self, formula: Formula) -> Any:
        value = formula.run(self.names, self.run.context)
        if isinstance(value, ErrorValue):
            raise DialogError("FormulaError", f"{formula.source.strip()[:200]} gave the error {value.kind}")
        if (
            self.run.program.sensitive_paths
            and not isinstance(value, bool | dict | list)
            and self.reads_secret(formula)
        ):
            self.run.suspect(self.run.show(value))
        return value

    def reads_secret(self, part: str | Formula) -> bool:
        """Whether a part of a template reads a sensitive value, or anything that was worked out from one."""
        secret = self.run.program.sensitive_paths
        return bool(secret) and isinstance(part, Formula) and any(path[:2] in secret for path in part.reads)

    def secret_among(self, expressions: Mapping[str, Expression]) -> list[str]:
        """The names of the arguments that are made from a sensitive input."""
        return [
            name
            for name, expression in expressions.items()
            if self.run.program.sensitive_paths
            and any(map(self.reads_secret, formulas_in(self.scope, expression)))
        ]

    def holds(self, condition: str) -> bool:
        return self.evaluate(self.scope.condition(condition)) is True

    def text(self, template: str) -> str:
        if "{" not in template and "}" not in template and not template.startswith("="):
            return template
        text = ""
        for part in self.scope.parts(template):
            text += part if isinstance(part, str) else self.run.show(self.evaluate(part))
        return text

    def value(self, expression: Expression) -> Any:
        if isinstance(expression, str):
            formula = self.scope.parts(expression)[0] if expression.startswith("=") else None
            return self.evaluate(formula) if isinstance(formula, Formula) else self.text(expression)
        if expression is None or isinstance(expression, bool):
            return expression
        if isinstance(expression, (dict, Mapping)):
            return {key: self.value(item) for key, item in expression.items()}
        if isinstance(expression, list | tuple):
            return [self.value(item) for item in expression]
        return with_decimals(expression)

    def arguments_from(self, expressions: Mapping[str, Expression]) -> dict[str, Any]:
        """What a formula makes of a `many` input is a table, and goes to a tool as the list that it was."""
        arguments, lists = self.value(expressions), self.run.program.list_paths
        for name, value in arguments.items() if lists else ():
            if isinstance(value, list) and any(
                path[:2] in lists for path in reads_of(self.scope, expressions[name])
            ):
                arguments[name] = items_of(value)
        return dict(arguments)

    def read(self, variable: str | tuple[str, ...]) -> Any:
        path = path_of(variable) if isinstance(variable, str) else variable
        home = self.values if path[0] == "Topic" else self.names[path[0]]
        return home.get(path[1]) if len(path) == 2 else field_of(home, path[1:])

    def assign(self, variable: str | tuple[str, ...], value: Any) -> None:
        path = path_of(variable) if isinstance(variable, str) else variable
        if len(path) == 2 and path[0] == "Topic":
            self.values[path[1]] = value
            return
        if path[0] == "Env":
            raise DialogError("ReadOnly", "Env variables cannot be set")
        run = self.run
        home = run.state.system if path[0] == "System" else self.names[path[0]]
        for name in path[1:-1]:
            # Other variables may share the record, so it is copied.
            inner = home.get(name)
            copy = home[name] = dict(inner) if isinstance(inner, dict) else {}
            home = copy
        home[path[-1]] = value
        if path[0] == "Global" and path[1] in run.program.user_variables:
            run.user_changed += (path[1],)
        elif path == ("System", "User", "Language") and isinstance(value, Option | str):
            run.state.locale = value.label if isinstance(value, Option) else value
            run.take_up_locale()


def variables_of(run: Run, owner: Dialog | Tool | None, values: Values | None = None) -> Variables:
    """The view of one of the bot's parts or, for None, of the parent."""
    return Variables(run, run.program.catalog.scope(owner), {} if values is None else values)


def field_of(value: Any, names: Sequence[str]) -> Any:
    """The field at a path, or None where the path ends early."""
    for name in names:
        value = value.value if isinstance(value, Dynamic) else value
        value = value.get(name) if isinstance(value, Mapping) else None
    return value
