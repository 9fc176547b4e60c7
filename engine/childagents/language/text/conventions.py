"""What CLDR says of a locale. babel is imported only when a text turns on one of these facts."""

from datetime import UTC, datetime
from functools import cached_property
from typing import TYPE_CHECKING

from .folding import key

if TYPE_CHECKING:
    from babel import Locale

TIMELESS = datetime(2000, 1, 1, tzinfo=UTC)
"""The time of a reading that involves no date."""


class Conventions:
    """Separators, the order of dates, and the names of months, countries and currencies."""

    def __init__(self, tag: str) -> None:
        self.tag = tag
        parts = tag.strip().replace("_", "-").split(".")[0].split("-")[:4]
        self.language = parts[0].lower()
        self.region = next((part.upper() for part in parts[1:] if len(part) == 2 and part.isalpha()), None)

    @cached_property
    def locale(self) -> "Locale":
        from babel import Locale, UnknownLocaleError

        for name in (f"{self.language}_{self.region or ''}", self.language):
            try:
                return Locale.parse(name)
            except (UnknownLocaleError, ValueError, OSError):
                continue
        return Locale("en")

    @cached_property
    def decimal_mark(self) -> str:
        from babel.numbers import get_decimal_symbol

        return get_decimal_symbol(self.locale)

    @cached_property
    def day_first(self) -> bool:
        pattern = self.locale.date_formats["short"].pattern
        return bool(pattern.find("d") < pattern.find("M"))

    @cached_property
    def currencies(self) -> frozenset[str]:
        return frozenset(self.locale.currencies)

    @cached_property
    def currency_names(self) -> dict[str, str]:
        """A currency's full name, or the last word of it -> the codes that it may mean."""
        codes: dict[str, str] = {}
        for code, name in self.locale.currencies.items():
            if "(" not in name and name != code and not code.startswith("X"):
                for said in {key(name), key(name).rpartition(" ")[2]}:
                    codes[said] = f"{codes.get(said, '')} {code}".strip()
        return codes

    @cached_property
    def own_currency(self) -> str | None:
        """The currency of the tag's region, which settles what "$" or "rupees" means."""
        from babel.core import get_global

        history = get_global("territory_currencies").get(self.region or "", ())
        return next((code for code, _, ended, tender in history if tender and not ended), None)

    @cached_property
    def months(self) -> dict[str, int]:
        forms = [names[width] for names in self.locale.months.values() for width in ("abbreviated", "wide")]
        return {key(name): month for form in forms for month, name in form.items()}

    @cached_property
    def countries(self) -> frozenset[str]:
        return frozenset(key(name) for code, name in self.locale.territories.items() if code.isalpha())

    @cached_property
    def languages(self) -> frozenset[str]:
        return frozenset(key(name) for code, name in self.locale.languages.items() if len(code) == 2)
