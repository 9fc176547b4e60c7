"""Many Direct Line clients at once against `childagents serve` on loopback.

Each client holds a WebSocket and makes transfers of its own amounts at the bank, one turn after another. A turn
lasts from its POST until its reply arrives on the stream. The client then checks that the stream, and a poll from
the start, both hold exactly its activities in order. The exit status is 1 if any does not.

The clients run in this process, so on a small machine they take a share of the processors from the server.
"""

import argparse
import asyncio
import json
import os
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

import aiohttp
from postgresql_server import PostgreSQLServer
from served_bot import SECRET, ServedBot

BANK = Path(__file__).parents[1] / "machines" / "bank"


def script(client, transfers):
    """What the client says, each with the start of the bot's answer."""
    for transfer in range(transfers):
        amount = f"{1 + transfer % 9}.{client % 100:02}"
        yield "send money", "How much"
        yield amount, "Who should"
        yield "Ada", f"Send ${amount} to Ada?"
        yield "yes", "Sent."


async def converse(session, url, lines, ready, latencies):
    """Whether everything arrived, once and in order."""
    async with session.post(
        f"{url}/conversations", headers={"Authorization": f"Bearer {SECRET}"}
    ) as response:
        started = await response.json()
    address = f"{url}/conversations/{started['conversationId']}/activities"
    headers = {"Authorization": f"Bearer {started['token']}"}
    async with session.ws_connect(started["streamUrl"]) as stream:
        streamed = json.loads(await stream.receive_str(timeout=60))["activities"]
        await ready.wait()
        for number, (text, _) in enumerate(lines):
            activity = {"type": "message", "text": text, "channelData": {"clientActivityID": number + 1}}
            began = perf_counter()
            async with session.post(address, json=activity, headers=headers) as response:
                await response.read()
            streamed += json.loads(await stream.receive_str(timeout=60))["activities"]
            latencies.append(perf_counter() - began)
    await ready.wait()
    async with session.get(address, headers=headers) as response:
        polled = (await response.json())["activities"]
    expected = ["Hello.", *(text for line in lines for text in line)]
    in_order = all(each["text"].startswith(start) for each, start in zip(streamed, expected, strict=False))
    return in_order and len(streamed) == len(expected) and streamed == polled


async def measure(url, clients, transfers):
    ready, latencies = asyncio.Barrier(clients + 1), []
    connector = aiohttp.TCPConnector(limit=0)
    async with (
        aiohttp.ClientSession(connector=connector, raise_for_status=True) as session,
        asyncio.TaskGroup() as group,
    ):
        talks = [
            group.create_task(converse(session, url, list(script(client, transfers)), ready, latencies))
            for client in range(clients)
        ]
        await ready.wait()
        began, spent = perf_counter(), process_time()
        await ready.wait()
        took, spent = perf_counter() - began, process_time() - spent
    latencies.sort()
    return {
        "turns": len(latencies),
        "turns a second": round(len(latencies) / took),
        "p50 ms": round(1000 * latencies[len(latencies) // 2]),
        "p99 ms": round(1000 * latencies[len(latencies) * 99 // 100]),
        "clients' CPU %": round(100 * spent / took),
        "faulty conversations": sum(not talk.result() for talk in talks),
    }


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--clients", type=int, default=200)
    parser.add_argument("--transfers", type=int, default=10, help="for each client; a transfer is four turns")
    parser.add_argument(
        "setups", nargs="*", default=["sqlite:1", "postgresql:1", "postgresql:2"], metavar="STORE:WORKERS"
    )
    arguments = parser.parse_args()
    faulty = 0
    for setup in arguments.setups:
        kind, workers = setup.split(":")
        with ExitStack() as stack:
            # The bank's ledger starts empty, and stays out of the user's own data folder.
            folder = os.environ["XDG_DATA_HOME"] = stack.enter_context(TemporaryDirectory())
            if kind == "postgresql":
                store = stack.enter_context(PostgreSQLServer()).new_store()
            else:
                store = kind if kind == "memory" else f"sqlite:///{folder}/bank.db"
            served = stack.enter_context(
                ServedBot(BANK, "--store", store, "--workers", workers, "--rate-limit", "1000")
            )
            # Every worker has started, and loaded what a transfer needs, before the clock does.
            for _ in range(3):
                asyncio.run(measure(served.direct_line, min(arguments.clients, 20), 2))
            figures = asyncio.run(measure(served.direct_line, arguments.clients, arguments.transfers))
        faulty += figures["faulty conversations"]
        print(
            f"{setup}, {arguments.clients} clients:",
            ", ".join(f"{name} {value}" for name, value in figures.items()),
        )
    return 1 if faulty else 0


if __name__ == "__main__":
    sys.exit(main())
