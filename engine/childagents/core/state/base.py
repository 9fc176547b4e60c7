"""What all stored state is made of."""

from typing import Annotated, Any, NamedTuple, TypeAlias, TypeVar

import msgspec

_T = TypeVar("_T")
# The verifier tells two states apart by every stored field, except as these two marks say.
INCIDENTAL, SIZED = "does not steer the conversation", "steers it by its size alone"
Incidental: TypeAlias = Annotated[_T, INCIDENTAL]
Sized: TypeAlias = Annotated[_T, SIZED]

# The author's variables by name. The verifier works out from the bot's formulas which of them matter.
Values: TypeAlias = dict[str, Any]
# A value as `powerfx.to_json` gives it.
StoredValue: TypeAlias = Any


class Stored(msgspec.Struct, eq=False, omit_defaults=True, gc=False):
    """msgspec reads these straight from JSON and checks their types, at a third of the cost of attrs classes.

    It gives each instance its own copy of an empty default.
    """


class Finished(NamedTuple):
    """What a frame hands to the one below it."""

    outputs: Values = {}  # noqa: RUF012
    summary: str = ""
    # All that a tool returned.
    returned: Any = None
    declined: bool = False
    # A tool's arguments, where the user had a hand in them.
    arguments: Values | None = None
