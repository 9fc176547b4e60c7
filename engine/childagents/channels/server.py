"""What `childagents serve` runs: Direct Line, the inspector and a health check, in one or more processes."""

import gc
import logging
import os
import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from ipaddress import ip_address
from threading import Thread
from typing import NamedTuple

import orjson

from ..definitions import Bot, SetupError
from ..formats import load
from ..runtime import Engine, Observation
from ..services.dispatch import router_for
from ..services.failures import import_extra
from ..services.host_calls import on_thread
from ..services.tools.files import context_in, tools_in
from ..services.tools.stand_ins import playable_tools
from ..services.understanding.service import understanding_for
from ..stores import store_at
from .channel import deliver_through
from .directline import DirectLine
from .inspector import Inspector
from .inspector.definition import Definition
from .inspector.stand_ins import StandIns
from .rates import RATE
from .requests import ERROR_HANDLERS, respond

# isort: split
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route

# Each worker is a new process, and reads its settings from here.
_SETTINGS = "CHILDAGENTS_SERVER_SETTINGS"
_SHORTEST_PUBLIC_SECRET = 16
_SHUTDOWN_SECONDS = 30
# More than the requests under way hold, so that few of their objects live to be looked at.
_ALLOCATIONS_PER_COLLECTION = 20_000
_log = logging.getLogger("childagents")


class Settings(NamedTuple):
    """The options of `childagents serve`, which each worker process receives."""

    path: str
    secret: str
    store: str
    name: str | None = None
    host: str = "127.0.0.1"
    port: int = 3978
    workers: int = 1
    dev: bool = False
    model: str | None = None
    model_url: str | None = None
    allowed_hosts: tuple[str, ...] = ()
    rate_limit: float = RATE
    # In seconds.
    retention: float | None = None
    idle_expiry: float | None = None
    # A Python file of tools.
    tools: str | None = None
    # The name of a knowledge source, and its file or folder.
    knowledge: tuple[tuple[str, str], ...] = ()


class Server:
    """One worker. Creating it checks the bot and the settings; `app` is the ASGI app."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._store = store_at(settings.store)
        self._stand_ins = StandIns(lambda conversation: self._inspector.owns(conversation))
        self.engine = self._engine_for(load(settings.path, name=settings.name))
        self._direct_line = DirectLine(self.engine, settings.secret, rate_limit=settings.rate_limit)
        definition = Definition(
            settings.path, settings.name, self.engine.bot, self._adopt if settings.dev else None
        )
        self._inspector: Inspector = Inspector(
            self.engine, self._direct_line.keys, definition, self._stand_ins
        )
        self._deliver = deliver_through(self._direct_line, self._inspector)
        routes = [Mount("/v3/directline", self._direct_line), Route("/health", self._health)]
        self.app = Starlette(
            routes=[*routes, *self._inspector.routes],
            exception_handlers=ERROR_HANDLERS,
            lifespan=self._lifespan,
        )

    def _engine_for(self, bot: Bot) -> Engine:
        settings, model = self._settings, None
        if settings.model:
            from ..services.model.openai import OpenAIModel

            model = OpenAIModel(settings.model, base_url=settings.model_url)
        tools = dict(tools_in(settings.tools))
        if settings.dev:
            played = playable_tools(
                bot, tools, hosts_allowed=bool(settings.allowed_hosts), has_model=bool(model)
            )
            bot, stand_ins = self._stand_ins.bind(bot, played)
            tools |= stand_ins
        engine = Engine(
            bot,
            store=self._store,
            tools=tools,
            context=context_in(settings.tools),
            knowledge=dict(settings.knowledge),
            model=model,
            allowed_hosts=settings.allowed_hosts,
            retention=settings.retention,
            idle_expiry=settings.idle_expiry,
        )
        engine.on("handoff", lambda turn: _log.warning("Hand-off wanted in %s", turn.conversation))
        engine.on("failure", _log_failure)
        if engine.program.routable:
            # The first user should not be the one who waits for the embedding model, or finds it missing.
            router_for(engine.bot).warm()
            understanding_for(engine.bot).warm(engine.bot)
            Thread(target=_warm_translations, args=(engine.bot,), daemon=True).start()
        return engine

    def check_store(self) -> None:
        with closing(self._store):
            self._store.open()

    @asynccontextmanager
    async def _lifespan(self, _: Starlette) -> AsyncIterator[None]:
        with closing(self._store):
            await self.engine.__aenter__()
            self.engine.start_timers(self._deliver)
            try:
                yield
            finally:
                self._stand_ins.give_up()
                await self.engine.aclose()

    async def _adopt(self, bot: Bot) -> None:
        old, self.engine = self.engine, await on_thread(self._engine_for, bot)
        self._direct_line.use(self.engine)
        self._inspector.use(self.engine)
        self._stand_ins.give_up()
        await old.aclose()
        self.engine.start_timers(self._deliver)

    async def _health(self, _: Request) -> Response:
        """It needs no secret, so it says only whether the store answers."""
        await self.engine.sequences(["health"])
        return respond({"status": "ok"})


def _warm_translations(bot: Bot) -> None:
    """Their model is a long download, for which users of the bot's own language need not wait."""
    try:
        for language in bot.translations:
            router_for(bot, language=language).warm()
    except SetupError as error:
        _log.error("%s", error)


def _log_failure(failure: Observation) -> None:
    """The exception's text may hold a user's values, so only its type is logged."""
    kind = type(failure.detail).__name__
    _log.error(
        "%s failed in %s: %s (%s)", failure.name, failure.conversation or "the server", failure.what, kind
    )


def worker_app() -> Starlette:
    return _own_server(Settings(*orjson.loads(os.environ[_SETTINGS]))).app


def _own_server(settings: Settings) -> Server:
    """For a process that does nothing else, and so may tune its garbage collector."""
    server = Server(settings)
    # Every full collection would walk through the modules, the bot and the models, while all clients wait.
    gc.collect()
    gc.freeze()
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    return server


def listen(settings: Settings) -> socket.socket:
    """Refuses settings that are unsafe on this address before anything listens on it."""
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(
            settings.host, settings.port, type=socket.SOCK_STREAM
        )[0]
    except OSError as error:
        raise SetupError(f"Cannot listen on {settings.host!r}: {error.strerror}") from None
    is_public = not ip_address(address[0]).is_loopback
    if settings.dev and is_public:
        raise SetupError(
            f"--dev alters time and definitions, so it needs a loopback address, not {settings.host}"
        )
    if is_public and len(settings.secret) < _SHORTEST_PUBLIC_SECRET:
        raise SetupError(f"On a public address the secret needs {_SHORTEST_PUBLIC_SECRET} characters or more")
    if settings.workers > 1 and settings.dev:
        raise SetupError("--dev reloads one process, so it cannot have several workers")
    if settings.workers > 1 and settings.store == "memory":
        raise SetupError("Several workers need a store that they share: SQLite or PostgreSQL")
    # With its protocol named, asyncio turns off the delay that would add 40 ms to each response.
    listener = socket.socket(family, kind, protocol)
    try:
        if os.name == "posix":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except OSError as error:
        listener.close()
        raise SetupError(
            f"Cannot listen on {settings.host}, port {settings.port}: {error.strerror}"
        ) from None
    return listener


def run(settings: Settings, announce: Callable[[Server, str], None]) -> None:
    """Serves until SIGINT or SIGTERM. `announce` gets the address once connections are accepted."""
    uvicorn = import_extra("uvicorn", "serve")
    with listen(settings) as listener:
        server = _own_server(settings)
        server.check_store()
        listener.listen(socket.SOMAXCONN)
        host, port = listener.getsockname()[:2]
        announce(server, f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")
        config = uvicorn.Config(
            server.app if settings.workers == 1 else f"{__name__}:worker_app",
            factory=settings.workers > 1,
            workers=settings.workers,
            # At a lower level uvicorn logs each stream's address, which holds its ticket.
            log_level="warning",
            access_log=False,
            server_header=False,
            # Longer than a proxy or a client keeps an idle connection, so none posts into one that is closing.
            timeout_keep_alive=75,
            ws_max_size=1024,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        )
        if settings.workers > 1:
            os.environ[_SETTINGS] = orjson.dumps(list(settings)).decode()
            uvicorn.supervisors.Multiprocess(config, sockets=[listener]).run()
            return
        # Once it has shut down, uvicorn raises the signal again. A stop that was asked for is a success.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])
