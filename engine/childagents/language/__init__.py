"""Reads values, commands and assent from what people type. Pure: time arrives as an argument."""

from .packs import languages
from .reading import Command, Reader, reader
from .slots import Item, Label, ListChange, Reading, Slot
from .text.folding import fold
from .text.mentions import strip_mention
from .understanding import Pick, Situation, TurnKind, Understood

__all__ = [
    "Command",
    "Item",
    "Label",
    "ListChange",
    "Pick",
    "Reader",
    "Reading",
    "Situation",
    "Slot",
    "TurnKind",
    "Understood",
    "fold",
    "languages",
    "reader",
    "strip_mention",
]
