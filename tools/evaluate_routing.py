"""Measure routing through `Engine.send`, with default settings. Exits 1 when a figure is below its floor.

    python tools/evaluate_routing.py [DATA] [--router lexical] [--only NAME]

No scorer was fitted on any of these messages. Of the agents, it saw only those of CLINC's other seven domains.
A clarifying question counts as neither a right route nor a wrong start.
"""

import argparse
import asyncio
import sys
from collections import Counter
from pathlib import Path

from routing_cases import (
    DEFAULT_DATA,
    HELD_BACK_DOMAINS,
    Case,
    clinc,
    clinc_domains,
    cut,
    public_case,
    small_bots,
    support_bots,
)

from childagents import Bot, ChildAgent, Engine

# In-scope accuracy and out-of-scope recall, in percent, a little under today's.
FLOORS = {"CLINC": (87, 92), "SGD": (92, 94), "Turkish": (82, 92), "A real shop": (68, 79)}


def suites(data: Path) -> dict[str, list[Case]]:
    whole, domain_of = clinc(data, held_back=True), clinc_domains(data)
    domains = [
        cut(whole, [agent for agent in whole.agents if domain_of[agent.name] == domain])
        for domain in HELD_BACK_DOMAINS
    ]
    return {
        "CLINC": [whole],
        "CLINC as three bots": [
            case._replace(queries=case.queries[start::3]) for start, case in enumerate(domains)
        ],
        "SGD": [public_case(data, "sgd")],
        "Turkish": [public_case(data, "tr")],
        "A real shop": [public_case(data, "sofmattress")],
        "Support bots": support_bots("en"),
        "Spanish": small_bots("es"),
        "German": small_bots("de"),
        "French": small_bots("fr"),
    }


async def tally(case: Case, router: str) -> Counter:
    agents = [
        ChildAgent(name=agent.name, description=agent.description, phrases=agent.phrases)
        for agent in case.agents
    ]
    bot = Bot(name="Evaluation", language=case.language, router=router, agents=agents)
    counts = Counter()
    async with Engine(bot, store="memory") as engine:
        for number, (text, accept) in enumerate(case.queries):
            started = (await engine.send(f"conversation-{number}", text)).started
            if accept:
                right = bool(started) and started[0] in accept
                counts.update(
                    inside=1, right=right, wrong=bool(started) and not right, extra=len(started) > 1
                )
            else:
                counts.update(outside=1, refused=not started)
    return counts


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", nargs="?", type=Path, default=DEFAULT_DATA)
    parser.add_argument("--router", choices=["semantic", "lexical"], default="semantic")
    parser.add_argument("--only", action="append", metavar="NAME", help="a row of the table")
    options = parser.parse_args()

    print(
        "| Cases | Messages in / out of scope | Right | Wrong | Second task | Out of scope refused | Floor |"
    )
    print("|---|---|---|---|---|---|---|")
    missed = False
    for name, cases in suites(options.data).items():
        if options.only and name not in options.only:
            continue
        counts = sum((asyncio.run(tally(case, options.router)) for case in cases), Counter())
        right, wrong, extra = (100 * counts[key] / counts["inside"] for key in ("right", "wrong", "extra"))
        refused = 100 * counts["refused"] / counts["outside"]
        target = FLOORS.get(name) if options.router == "semantic" else None
        missed |= bool(target) and (right < target[0] or refused < target[1])
        print(
            f"| {name} | {counts['inside']} / {counts['outside']} | {right:.1f} | {wrong:.1f} | {extra:.1f} "
            f"| {refused:.1f} | {' / '.join(map(str, target or ()))} |",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
