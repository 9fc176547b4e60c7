"""A bank that keeps its ledger in a SQLite file, so that it outlasts a restart and serves several workers."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from decimal import Decimal
from functools import cache
from threading import Lock

from platformdirs import user_data_path

from childagents import ToolContext

LEDGER = user_data_path("childagents", ensure_exists=True) / "example-bank.db"
RATES = {"3 months": "3.1%", "6 months": "3.6%", "12 months": "4.0%"}
OPENING = [("Salary", Decimal(3200)), ("Rent", Decimal(-950))]
SET_UP = """
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS entries (account, key, description, amount, UNIQUE (account, key));
"""
# Writers that meet in SQLite sleep and try again, which under load takes seconds. Here they queue.
ONE_WRITER = Lock()


class Account:
    """Each entry is filed under the idempotency key of the call that made it, so a retry adds nothing."""

    def __init__(self, ledger: sqlite3.Connection, key: str) -> None:
        # Nobody signs in to this bank. The keys of one conversation start alike, and that names its account.
        self._ledger, self._name, self._key = ledger, key.rpartition("-")[0], key
        rows = ledger.execute(
            "SELECT key, description, amount FROM entries WHERE account = ? AND amount NOTNULL ORDER BY rowid",
            (self._name,),
        )
        self.entries = {description: (description, amount) for description, amount in OPENING}
        self.entries |= {key: (description, Decimal(amount)) for key, description, amount in rows}

    def balance(self) -> Decimal:
        return sum((amount for _, amount in self.entries.values()), Decimal(0))

    def record(self, description: str, amount: Decimal | None = None) -> None:
        row = (self._name, self._key, description, None if amount is None else str(amount))
        self._ledger.execute("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?)", row)
        if amount is not None:
            self.entries.setdefault(self._key, (description, amount))

    def withdraw(self, description: str, amount: Decimal) -> str | None:
        """The entry's reference, or None if the account holds too little."""
        if amount <= self.balance():
            self.record(description, -amount)
        keys = list(self.entries)
        return f"R{1000 + keys.index(self._key)}" if self._key in keys else None


@cache
def open_ledger() -> sqlite3.Connection:
    """Once in each process, since connecting costs far more than a transfer does."""
    ledger = sqlite3.connect(LEDGER, timeout=20, check_same_thread=False)
    ledger.executescript(SET_UP)
    return ledger


@contextmanager
def account_of(context: ToolContext) -> Iterator[Account]:
    with ONE_WRITER, open_ledger() as ledger:
        ledger.execute("BEGIN IMMEDIATE")
        yield Account(ledger, context.idempotency_key)


def transfer(amount: Decimal, payee: str, context: ToolContext) -> dict[str, object]:
    with account_of(context) as account:
        reference = account.withdraw(context.translate("To {payee}", payee=payee), amount)
        return {"reference": reference, "balance": account.balance()}


def balance(context: ToolContext) -> dict[str, Decimal]:
    with account_of(context) as account:
        return {"total": account.balance()}


def statement(context: ToolContext) -> dict[str, object]:
    with account_of(context) as account:
        latest = list(account.entries.values())[:-6:-1]
    return {
        "rows": [
            {"description": context.translate(description), "amount": amount}
            for description, amount in latest
        ]
    }


def freeze(card: str, context: ToolContext) -> None:
    with account_of(context) as account:
        account.record(f"Froze the {card} card")


def deposit(term: str, amount: Decimal, context: ToolContext) -> str:
    with account_of(context) as account:
        opened = account.withdraw(context.translate("Deposit, {term}", term=context.translate(term)), amount)
    if opened:
        return context.translate(
            "Your deposit is open, at {rate} a year.", rate=context.translate(RATES[term])
        )
    return "No deposit was opened: that is more than you have."


def appointment(day: date, email: str | None, context: ToolContext) -> None:
    with account_of(context) as account:
        account.record(f"Visit on {day}" + (", with a reminder" if email else ""))
