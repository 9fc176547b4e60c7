"""Lets one engine's callers into each conversation one at a time, in order of arrival."""

from concurrent.futures import Future
from threading import Lock


class Gate:
    """Keeps nothing for a conversation that nobody is in. Serves threads and event loops alike."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._queues: dict[str, list[Future[None]]] = {}

    def enter(self, conversation: str) -> Future[None] | None:
        """None if the caller is in. Otherwise a ticket to wait for, and to `withdraw` if the wait fails."""
        mine: list[Future[None]] = []
        if self._queues.setdefault(conversation, mine) is mine:
            return None
        with self._lock:
            # Whoever was in may have left meanwhile.
            if (queue := self._queues.setdefault(conversation, mine)) is mine:
                return None
            ticket: Future[None] = Future()
            queue.append(ticket)
            return ticket

    def occupied(self) -> list[str]:
        return list(self._queues)

    def withdraw(self, conversation: str, ticket: Future[None]) -> None:
        if not ticket.cancel():
            self.leave(conversation)

    def leave(self, conversation: str) -> None:
        with self._lock:
            queue = self._queues[conversation]
            while queue:
                ticket = queue.pop(0)
                if ticket.set_running_or_notify_cancel():
                    break
            else:
                del self._queues[conversation]
                return
        ticket.set_result(None)
