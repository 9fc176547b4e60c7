"""Draws the bots that the router's scorers are fitted on.

Agents are dropped, merged and doubled, and phrases, descriptions and names taken away, so that a scorer learns
what holds for any bot. A dropped agent's messages stay as out of scope: they are the subject next door.
"""

import gzip
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import chain
from pathlib import Path

import attrs
from routing_cases import Case, Query, clinc, clinc_domains, cut, small_bots, strays, support_bots

from childagents.services.routing import Candidate
from childagents.services.routing.background import Background, background_for
from childagents.services.routing.spaces import words

DEPARTMENTS = {
    "banking": ["Helps with everyday banking.", "Answers questions on bank accounts, payments and bills."],
    "kitchen_and_dining": ["Helps with food and dining.", "Covers cooking, nutrition and eating out."],
    "auto_and_commute": ["Helps with cars and driving.", "Answers questions on car care, fuel and traffic."],
    "travel": ["Helps people who travel abroad.", "Plans trips: flights, hotels, luggage and destinations."],
}
# Services of the Schema-Guided Dialogue training set that the held-back routing set does not have.
SERVICES = {
    "Banks_1": (
        "Bank accounts and transfers",
        "Check the balance of an account",
        "Transfer money to someone",
    ),
    "Buses_2": ("Coach travel between cities", "Find a bus to a city", "Buy tickets for the bus"),
    "Calendar_1": ("Your personal calendar", "Get the events or free times on a day", "Add an event"),
    "Events_2": ("Concerts and games in your area", "Find events to go to", "Buy tickets for an event"),
    "Flights_1": (
        "Air travel with many airlines",
        "Search for one way or round trip flights",
        "Reserve a flight",
    ),
    "Homes_1": ("Homes to rent", "Find an apartment in a city", "Schedule a visit to a property"),
    "Hotels_3": ("Places to stay around the world", "Search for a hotel in a city", "Book rooms at a hotel"),
    "Media_1": ("Films on demand", "Find a movie by genre or director", "Watch the movie online"),
    "Music_2": ("A large library of music", "Look for a song", "Play the song on a device"),
    "RentalCars_2": ("Car hire at good prices", "Find a rental car for some dates", "Reserve the car"),
    "Restaurants_1": ("A guide to eating out", "Find a restaurant by cuisine", "Reserve a table"),
    "Services_2": (
        "Dental care near you",
        "Find a dentist in a city",
        "Book an appointment with the dentist",
    ),
    "Services_3": (
        "Medical care near you",
        "Find a doctor or specialist",
        "Book an appointment with the doctor",
    ),
}
# The labels of NLU++ that name no request.
MANNERS = {"affirm", "deny", "dont_know", "acknowledge", "greet", "thank", "end_call", "repeat"}


def thinned(case: Case, rng: random.Random) -> Case:
    """The bot as a hastier author would have written it."""
    most = rng.choice([0, 1, 2, 3, 5, 5, 10])
    described, named = rng.random() < 0.7, rng.random() < 0.8
    agents, new_name = [], {}
    for number, agent in enumerate(case.agents):
        count = rng.choice([0, 1, 3, 10]) if rng.random() < 0.15 else most
        phrases = rng.sample(agent.phrases, min(count, len(agent.phrases)))
        description = agent.description if described or not phrases else ""
        new_name[agent.name] = agent.name if named else f"a{number}"
        agents.append(
            Candidate(new_name[agent.name], description, phrases or (() if description else agent.phrases))
        )
    return _renamed(case, agents, {name: [new] for name, new in new_name.items()})


def merged(case: Case, rng: random.Random) -> Case:
    """Agents that each do several jobs."""
    size = rng.choice([2, 3, 5])
    agents, new_names = [], {}
    for start in range(0, len(case.agents), size):
        jobs = case.agents[start : start + size]
        new_names |= {job.name: [f"a{start}"] for job in jobs}
        description = ", ".join(job.description.rstrip(".") for job in jobs if job.description)
        agents.append(Candidate(f"a{start}", description, [phrase for job in jobs for phrase in job.phrases]))
    return _renamed(case, agents, new_names)


def twinned(case: Case, rng: random.Random) -> Case:
    """Several agents for one job, each with part of its description."""
    agents, twins = [], {}
    for agent in case.agents:
        sentences = agent.description.rstrip(".").split(". ")
        twins[agent.name] = [f"{agent.name}{number}" for number in range(rng.choice([1, 1, 2, 3]))]
        for name in twins[agent.name]:
            agents.append(Candidate(name, ". ".join(rng.sample(sentences, rng.choice([2, 3]))) + "."))
    return _renamed(case, agents, twins)


def doubled(case: Case, rng: random.Random) -> Case:
    """Look-alike agents share the evidence, which must not read as "none fits"."""
    agents, twins = [], {}
    for agent in case.agents:
        twins[agent.name] = [f"{agent.name} {number}" for number in range(rng.choice([1, 1, 2, 3, 5]))]
        for name in twins[agent.name]:
            phrases = rng.sample(agent.phrases, (len(agent.phrases) + 1) // 2)
            agents.append(Candidate(name, agent.description, phrases))
    return _renamed(case, agents, twins)


def roughened(case: Case, rng: random.Random) -> Case:
    """As bots in use are: no descriptions, phrases that are mostly keywords, and slips of the finger."""
    common = _common_words(case.language)

    def typed(text: str, terse: float) -> str:
        pieces = text.split()
        if rng.random() < terse:
            pieces = [one for one in pieces if set(words(one)) - common or rng.random() < 0.15] or pieces
        long = [place for place, piece in enumerate(pieces) if len(piece) > 4]
        if rng.random() < 0.12 and long:
            place = rng.choice(long)
            pieces[place] = _misspelt(pieces[place], rng)
        return " ".join(pieces)

    agents = [
        attrs.evolve(agent, description="", phrases=[typed(phrase, 0.6) for phrase in agent.phrases])
        for agent in case.agents
    ]
    return Case(case.language, agents, [Query(typed(text, 0.25), accept) for text, accept in case.queries])


def _misspelt(word: str, rng: random.Random) -> str:
    at = rng.randrange(1, len(word) - 1)
    slip = rng.choice([word[at + 1], word[at + 1] + word[at], rng.choice("aeiou") + word[at + 1]])
    return word[:at] + slip + word[at + 2 :]


@cache
def _common_words(language: str) -> set[str]:
    topics = background_for(language).topics
    uses = Counter(word for topic in topics for word in set(words(" ".join(topic))))
    return {word for word, count in uses.items() if count > len(topics) / 10}


def _renamed(case: Case, agents: list[Candidate], names: dict[str, list[str]]) -> Case:
    queries = [
        Query(text, frozenset(new for old in accept for new in names[old])) for text, accept in case.queries
    ]
    return Case(case.language, agents, queries)


def reshuffled(case: Case, rng: random.Random, counts: list[int]) -> Case:
    """Each agent's phrases and messages are dealt anew."""
    texts = {agent.name: list(agent.phrases) for agent in case.agents}
    for text, accept in case.queries:
        for name in accept:
            texts[name].append(text)
    agents, queries = [], [query for query in case.queries if not query.accept]
    for agent in case.agents:
        own = rng.sample(texts[agent.name], len(texts[agent.name]))
        count = max(min(rng.choice(counts), len(own) - 2), 1)
        agents.append(attrs.evolve(agent, phrases=own[:count]))
        queries += [Query(text, frozenset([agent.name])) for text in own[count:]]
    return Case(case.language, agents, queries)


def drawn(
    case: Case, rng: random.Random, sizes: list[int], messages: int, *, plain: float = 0.3, near: float = 0.15
) -> Case:
    """A smaller bot with a sample of messages. `plain` is the chance that its agents stay as they are.

    For each message in scope there are `near` that were for an agent which it lacks.
    """
    smaller = cut(case, rng.sample(case.agents, min(rng.choice(sizes), len(case.agents))))
    inside = [query for query in smaller.queries if query.accept]
    outside = [query for query in case.queries if not query.accept]
    next_door = [
        new for old, new in zip(case.queries, smaller.queries, strict=True) if old.accept and not new.accept
    ]
    shares = [(inside, 1), (outside, 0.4), (next_door, near), (strays(case.language), 0.08)]
    size = min(messages, 2 * len(inside))
    queries = [
        query for some, share in shares for query in rng.sample(some, min(round(size * share), len(some)))
    ]
    smaller = smaller._replace(queries=queries)
    if rng.random() < plain:
        return smaller
    chance, smaller = rng.random(), thinned(smaller, rng)
    return merged(smaller, rng) if chance < 0.12 else doubled(smaller, rng) if chance < 0.22 else smaller


def everyday_bot(language: str, rng: random.Random) -> tuple[Case, Background]:
    """Topics of the background as agents, beside a background that lacks the texts in use."""
    half, topics = rng.randrange(2), background_for(language).topics
    # Topics are listed by subject, so those of one stretch are neighbours.
    size = rng.choice([1, 3, 5, 8, 12]) + 5
    span = rng.choice([size, 2 * size, len(topics)])
    first = rng.randrange(len(topics) - span + 1)
    topics = rng.sample(topics[first : first + span], size)
    agents, queries = [], rng.sample(strays(language), 2)
    for number, (description, *requests) in enumerate(topics):
        used = requests[half::2]
        phrases = used[2 : rng.choice([2, 2, 4])]
        queries += [Query(text, frozenset([f"a{number}"] if number >= 5 else [])) for text in used[:2]]
        if number >= 5:
            agents.append(Candidate(f"a{number}", description, phrases))
    return Case(language, agents, queries), _halved(language, half)


@cache
def _halved(language: str, half: int) -> Background:
    whole = background_for(language)
    return attrs.evolve(whole, topics=tuple(topic[2 - half :: 2] for topic in whole.topics))


@cache
def _with_gaps(language: str, seed: int) -> Background:
    """Less some topics, since a real bot's subject is often not there."""
    whole, rng = background_for(language), random.Random(seed)
    return attrs.evolve(whole, topics=tuple(topic for topic in whole.topics if rng.random() >= seed / 10))


def conversation_bots(data: Path) -> tuple[Case, list[Case]]:
    """One bot of services with descriptions alone, and a bank and a hotel with an agent for each set of labels."""
    openings, labelled = defaultdict(list), defaultdict(lambda: defaultdict(list))
    with gzip.open(data / "data" / "conversations" / "training.jsonl.gz") as lines:
        for row in map(json.loads, lines):
            acts = set(row.get("acts", ()))
            if row["task"] in SERVICES and "INFORM_INTENT" in acts and "question" not in row:
                openings[row["task"]].append(row["text"])
            elif row["task"] in ("banking", "hotels") and acts:
                labelled[row["task"]][" ".join(sorted(acts - MANNERS))].append(row["text"])
    queries = [Query(text, frozenset([name])) for name, texts in openings.items() for text in texts[:60]]
    services = Case(
        "en", [Candidate(name, ". ".join(jobs) + ".") for name, jobs in SERVICES.items()], queries
    )
    desks = []
    for texts in labelled.values():
        # Sets of labels that include one another ask for much the same, so only the commonest stays.
        kept: list[set[str]] = []
        for labels in sorted(texts, key=lambda labels: -len(texts[labels])):
            own = set(labels.split())
            if len(own) > 1 and len(texts[labels]) >= 5 and not any(own <= one or one <= own for one in kept):
                kept.append(own)
        groups = {f"a{number}": texts[" ".join(sorted(own))][:25] for number, own in enumerate(kept)}
        queries = [Query(text, frozenset([name])) for name, group in groups.items() for text in group]
        queries += [Query(text, frozenset()) for text in texts[""][:80]]
        desks.append(Case("en", [Candidate(name) for name in groups], queries))
    return services, desks


def english_bots(data: Path, rng: random.Random, share: float, rough: float) -> Iterator[Case]:
    whole, domain_of = clinc(data, held_back=False), clinc_domains(data)
    outside = [query for query in whole.queries if not query.accept]
    services, desks = conversation_bots(data)
    services = services._replace(queries=services.queries + outside[:30])
    by_domain = [Query(text, frozenset(map(domain_of.get, accept))) for text, accept in whole.queries]
    by_domain = [query for query in by_domain if query.accept and query.accept <= DEPARTMENTS.keys()]
    for _ in range(int(30 * share)):
        dealt = reshuffled(whole, rng, rng.choice([[10], [10], [5, 10, 20]]))
        yield drawn(dealt, rng, [40, 70, 105, 105], 300, plain=0.8, near=0.03)
    for _ in range(int(80 * share)):
        dealt = reshuffled(_one_domain(whole, domain_of, rng), rng, rng.choice([[10], [5, 10, 20]]))
        yield drawn(dealt, rng, [1, 3, 6, 10, 12, 14], 50)
    for _ in range(int(30 * share)):
        # Agents grow like this in use: many phrases of several kinds, and no description.
        dealt = reshuffled(rng.choice([whole, *desks]), rng, [2, 3, 5, 8])
        bare = dealt._replace(agents=[attrs.evolve(agent, description="") for agent in dealt.agents])
        yield merged(drawn(bare, rng, [15, 30, 60], 60, plain=1), rng)
    for _ in range(int(20 * share)):
        agents = [Candidate(domain, rng.choice(texts)) for domain, texts in DEPARTMENTS.items()]
        yield drawn(Case("en", agents, by_domain + strays("en")), rng, [1, 2, 3, 4], 30, plain=1)
    for _ in range(int(40 * share)):
        yield drawn(services, rng, [1, 3, 6, 8, 10], 70, plain=0.8, near=0.6)
        yield drawn(reshuffled(rng.choice(desks), rng, [3, 5, 10, 15]), rng, [3, 6, 10, 20], 40, plain=1)
    for _ in range(int(30 * share)):
        yield twinned(drawn(services, rng, [5, 8, 10], 70, plain=1, near=0.6), rng)
    own = small_bots("en")
    for _ in range(int(90 * share)):
        yield drawn(_sometimes_reshuffled(own, rng), rng, [1, 3, 6, 9, 10, 12], 35, plain=0.6)
    shops = [case for case in own if len(case.agents) > 8]
    for _ in range(int(30 * rough)):
        for case in (_one_domain(whole, domain_of, rng), rng.choice(desks), rng.choice(shops)):
            dealt, size = reshuffled(case, rng, [3, 5, 8, 12, 20]), min(len(case.agents) - 2, 20)
            yield roughened(drawn(dealt, rng, [size, 2 * size // 3], 50, plain=1, near=0.4), rng)


def _one_domain(whole: Case, domain_of: dict[str, str], rng: random.Random) -> Case:
    domain = domain_of[rng.choice(whole.agents).name]
    agents = [agent for agent in whole.agents if domain_of[agent.name] == domain]
    queries = [query for query in whole.queries if all(domain_of[name] == domain for name in query.accept)]
    return Case("en", agents, queries)


def _sometimes_reshuffled(cases: list[Case], rng: random.Random) -> Case:
    """Some users write as the bot's author does, and some do not."""
    case = rng.choice(cases)
    return reshuffled(case, rng, [3, 5, 7]) if rng.random() < 0.5 else case


def turkish_bots(rng: random.Random, share: float) -> Iterator[Case]:
    own = small_bots("tr")
    for _ in range(int(120 * share)):
        yield drawn(_sometimes_reshuffled(own, rng), rng, [1, 3, 5, 6, 8], 30, plain=0.6)
    larger = support_bots("tr")
    for _ in range(int(60 * share)):
        yield drawn(_sometimes_reshuffled(larger, rng), rng, [7, 9, 11], 50, plain=0.9)


def practice_bots(data: Path, shares: dict[str, float]) -> Iterator[tuple[Case, Background]]:
    """`shares` scales the number of bots in each language, and of `roughened` ones."""
    rng = random.Random(0)
    english = english_bots(data, rng, shares["en"], shares.get("rough", 0))
    turkish = turkish_bots(rng, shares.get("tr", 0))
    for case in chain(english, turkish):
        # Some bots get the English background, as a language with no pack does.
        yield case, _with_gaps(case.language if rng.random() < 0.9 else "en", rng.choice([0, 0, 0, 2, 4]))
    for language, count in (("en", 120), ("tr", 50)):
        for _ in range(int(count * shares.get(language, 0))):
            yield everyday_bot(language, rng)
