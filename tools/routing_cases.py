"""The bots and messages that routing is fitted on, and those that are held back to measure it."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from childagents.services.routing import Candidate

DEFAULT_DATA = Path(__file__).resolve().parents[2] / "shared"
# `fit_routing.py` sees nothing of these CLINC domains, nor of the other public sets.
HELD_BACK_DOMAINS = ("credit_cards", "home", "work")


class Query(NamedTuple):
    text: str
    accept: frozenset[str]  # empty: no agent fits


class Case(NamedTuple):
    language: str
    agents: list[Candidate]
    queries: list[Query]


def read_set(data: Path, name: str) -> dict:
    return json.loads((data / "data" / "language" / f"routing_{name}.json").read_bytes())


def public_case(data: Path, name: str) -> Case:
    content = read_set(data, name)
    return Case(
        "tr" if name == "tr" else "en",
        [Candidate(agent["name"], agent["description"], agent["phrases"]) for agent in content["agents"]],
        [Query(query["text"], frozenset(query["accept"])) for query in content["queries"]],
    )


def clinc_domains(data: Path) -> dict[str, str]:
    return {agent["name"]: agent["domain"] for agent in read_set(data, "clinc")["agents"]}


def clinc(data: Path, *, held_back: bool) -> Case:
    """Each side has its own domains' messages, and half of those out of scope. Only one has all the agents."""
    whole = public_case(data, "clinc")
    names = {
        name for name, domain in clinc_domains(data).items() if (domain in HELD_BACK_DOMAINS) == held_back
    }
    inside = [query for query in whole.queries if query.accept & names]
    outside = [query for query in whole.queries if not query.accept][held_back::2]
    return Case("en", [agent for agent in whole.agents if held_back or agent.name in names], inside + outside)


def cut(case: Case, agents: list[Candidate]) -> Case:
    """With these agents alone. The others' messages are then out of scope."""
    names = {agent.name for agent in agents}
    return Case(case.language, agents, [Query(text, accept & names) for text, accept in case.queries])


def small_bots(language: str) -> list[Case]:
    return [_own_case(language, bot) for bot in _own(language)["bots"]]


def support_bots(language: str) -> list[Case]:
    return [_own_case(language, bot) for bot in _own(f"{language}_support")["bots"]]


def _own_case(language: str, bot: dict) -> Case:
    agents, queries = [], []
    for agent in bot["agents"]:
        agents.append(Candidate(agent["name"], agent.get("description", ""), agent.get("phrases", ())))
        queries += [Query(text, frozenset([agent["name"]])) for text in agent["asks"]]
    return Case(language, agents, queries + [Query(text, frozenset()) for text in bot["none"]])


def strays(language: str) -> list[Query]:
    return [Query(text, frozenset()) for text in _own(language)["strays"]]


@cache
def _own(file: str) -> dict:
    path = Path(__file__).with_name("routing_bots") / f"{file}.yaml"
    return yaml.load(path.read_bytes(), yaml.CBaseLoader)
