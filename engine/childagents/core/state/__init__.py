"""A conversation between two steps.

The state is a stack of frames, of which the top one runs. Frames refer to definitions by name alone.
Each step reads its own copy from the snapshot, so the code changes frames freely and `step` stays pure.
`Json` marks data whose shape is not ours to fix: a channel's activity, a tool's schema, a model's arguments.
"""

from .base import INCIDENTAL, SIZED, Finished, Values
from .conversation import Clarification, Frame, Handoff, LastMessage, Scheduled, State, Timers, TurnState
from .model import CallIdentity, ChatMessage, ModelLoop, Passage, ProposedCall, ReplyFrame
from .plan import Plan, Queued, Summary
from .task import (
    Agreement,
    Candidate,
    CardField,
    CardForm,
    HandoffReason,
    Listed,
    Source,
    TaskFrame,
    TaskKind,
    ToolUse,
    Wording,
    Workings,
)
from .topic import Iteration, PastAnswer, TopicFrame, Visit

__all__ = [
    "INCIDENTAL",
    "SIZED",
    "Agreement",
    "CallIdentity",
    "Candidate",
    "CardField",
    "CardForm",
    "ChatMessage",
    "Clarification",
    "Finished",
    "Frame",
    "Handoff",
    "HandoffReason",
    "Iteration",
    "LastMessage",
    "Listed",
    "ModelLoop",
    "Passage",
    "PastAnswer",
    "Plan",
    "ProposedCall",
    "Queued",
    "ReplyFrame",
    "Scheduled",
    "Source",
    "State",
    "Summary",
    "TaskFrame",
    "TaskKind",
    "Timers",
    "ToolUse",
    "TopicFrame",
    "TurnState",
    "Values",
    "Visit",
    "Wording",
    "Workings",
]
