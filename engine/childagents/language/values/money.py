"""Amounts of money, and the currency that each is in."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from ..slots import Slot
from ..text.clauses import ends_clause, is_prose
from ..text.message import BARE, MARKED, Message, Span, tokens_of
from ..text.rules import rule
from .cardinals import Numeral
from .numerals import after_numeral, numerals
from .ordinary_words import is_known
from .quantities import bare_span, free_numerals, has_unit, is_share

_MARKED_DOLLARS = {"a": "AUD", "s": "SGD"}


def _currency(message: Message, index: int) -> tuple[str, int] | None:
    """The currencies that the words here may mean, likeliest first, and where the words end."""
    token = message.token(index)
    if hit := message.at("currency", index):
        return hit.value, hit.end
    if len(token.raw) == 3 and token.raw.isupper() and token.raw in message.conventions.currencies:
        return token.raw, index + 1
    if len(token.raw) == 1 and unicodedata.category(token.raw) == "Sc":
        return "XXX", index + 1
    return None


def _currency_after(message: Message, numeral: Numeral) -> tuple[str, int] | None:
    index = message.skip("currency_link", after_numeral(message, numeral), 1)
    if found := _currency(message, index):
        return None if sign_opens_next_amount(message, index, found[1]) else found
    if hit := message.at("trailing_currency", numeral.end):
        return hit.value, hit.end
    if (hit := message.at("large_currency", index)) and numeral.value >= 10**6:
        return hit.value, hit.end
    is_ordinary = message.word(index) in message.lexicon.ordinary and not message.at("currency", index + 2)
    if not message.is_content(index) or is_ordinary:
        return None
    for end in (index + 3, index + 2, index + 1):  # any other that CLDR names: "Jamaican dollars"
        opening = "".join(f"{message.word(at)} " for at in range(index, end - 1))
        for root in sorted(message.roots(end - 1)):
            if code := message.conventions.currency_names.get(opening + root):
                return code, end
    # A currency of some country that is not known by this name.
    hit = message.at("currency", index + 1)
    return ("XXX", hit.end) if hit and not is_known(message, index) else None


@rule
def sign_opens_next_amount(message: Message, start: int, end: int) -> bool:
    """Whether a currency between two numbers belongs to the second, as in "by 1990 $ 5 million"."""
    sign, following = message.token(start), numerals(message).get(end)
    if following and message.size == 3:  # "12 € 50"
        return False
    return bool(following and not (sign.is_word or sign.glued or message.at("minor_currency", following.end)))


def _currency_before(message: Message, index: int) -> tuple[str, int] | None:
    if hit := message.before("currency", index):
        return hit.value, hit.start
    found = _currency(message, index - 1)
    return found and (found[0], index - 1)


def _is_grouped(message: Message, numeral: Numeral) -> bool:
    """Whether a number is written as only amounts are, and has no currency of its own after it."""
    digits = message.token(numeral.start)
    is_grouped = digits.is_digits and numeral.value >= 1000 and not digits.text.isdecimal()
    return is_grouped and _currency_after(message, numeral) is None


def _rare_name_before(message: Message, numeral: Numeral) -> tuple[str, int] | None:
    """ "Kip 100,000"."""
    index = numeral.start - 1
    if not message.is_content(index) or is_known(message, index) or not _is_grouped(message, numeral):
        return None
    codes = message.conventions.currency_names.get(message.word(index))
    return (codes, index) if codes else None


def _priced(message: Message, numeral: Numeral, claimed: int) -> Span | None:
    """An amount with its currency, whose possible codes are left in `currency` for now."""
    span = _after_sign(message, numeral, claimed) or _before_name(message, numeral)
    if span is None:
        minor = message.at("minor_currency", numeral.end + (message.word(numeral.end) == "-"))
        minor = minor or message.before("minor_currency", numeral.start)
        if minor is None or minor.start < claimed:
            return None
        start, end = min(minor.start, numeral.start), max(minor.end, numeral.end)
        return Span(start, end, numeral.value, MARKED, f"minor {minor.value}")
    return _with_change(message, span) if span.value is not None else span


def _after_sign(message: Message, numeral: Numeral, claimed: int) -> Span | None:
    """ "$20", "USD 20", "$20 CAD"."""
    before = _currency_before(message, numeral.start) or _rare_name_before(message, numeral)
    if before is None or before[1] < claimed:
        return None
    (codes, start), end, value = before, numeral.end, numeral.value
    sign, earlier = message.token(start), message.token(start - 1)
    if (
        sign.is_word
        and len(sign.text) > 3
        and start + 1 == numeral.start
        and not _is_grouped(message, numeral)
    ):
        # A name seldom comes first, and "a buck fifty" is not 50.
        return Span(start, end, None, BARE, codes) if message.before("article", start) else None
    if sign.glued and earlier.is_word and len(earlier.text) < 4:  # "A$50" is some other dollar
        codes, start = _MARKED_DOLLARS.get(earlier.text, "XXX"), start - 1
    after = _currency(message, end)
    if after and not set(after[0].split()).isdisjoint(codes.split()):
        codes, end = min(codes, after[0], key=len), after[1]
    if earlier.text == "-" and sign.glued and not earlier.glued:
        start, value = start - 1, -value
    return Span(start, end, value, MARKED, codes)


def _before_name(message: Message, numeral: Numeral) -> Span | None:
    is_minor = message.at("minor_currency", numeral.end)  # "10 euro cents"
    after = None if numeral.endings or is_minor else _currency_after(message, numeral)
    if after is None:
        return _in_scaled_code(message, numeral)
    codes, end = after
    scale = message.at("cardinal", end)
    if scale and int(scale.value) >= 1000:  # "75 USD million"
        return Span(numeral.start, scale.end, numeral.value * int(scale.value), MARKED, codes)
    return Span(numeral.start, end, numeral.value, MARKED, codes)


def _in_scaled_code(message: Message, numeral: Numeral) -> Span | None:
    """ "20 MUSD", "5 kEUR"."""
    said = message.token(numeral.end).raw
    scale = {"k": 10**3, "m": 10**6, "b": 10**9}.get(said[:1].lower())
    code = said[1:].upper()
    if scale is None or len(code) != 3 or code not in message.conventions.currencies:
        return None
    is_code = said[1:].isupper() or message.lexicon.has(code.lower(), "currency")  # "meur", but not "ball"
    return Span(numeral.start, numeral.end + 1, numeral.value * scale, MARKED, code) if is_code else None


def _with_change(message: Message, span: Span) -> Span:
    """ "3 dollars and 50 cents", "3 euros 50", "ten dollars and a half"."""
    has_comma = message.word(span.end) == ","
    rest = numerals(message).get(message.skip("and", span.end + has_comma, 1))
    if rest is None or span.value != span.value.to_integral_value():
        return span
    sign, digits = message.token(span.end - 1), message.token(rest.start)
    if rest.start == span.end and digits.glued and not (sign.is_word or sign.is_digits):  # "12€50"
        return span._replace(
            end=rest.end, value=span.value + rest.value / 100 if len(digits.text) == 2 else None
        )
    if (part := message.at("subunit", rest.end)) and rest.whole(0, int(part.value) - 1):
        return span._replace(end=part.end, value=span.value + rest.value / int(part.value))
    minor = message.at("minor_currency", rest.end)
    is_spelt = not message.token(span.end - 1).is_digits and not has_comma
    if is_spelt and is_share(message, rest) and ends_clause(message, rest.end):
        return span._replace(end=rest.end, value=span.value + rest.value)
    is_last = rest.end >= message.size - (message.word(rest.end) == ".")
    if (minor and rest.whole(0, 99) is not None) or (is_spelt and is_last and rest.whole(10, 99)):
        return span._replace(end=minor.end if minor else rest.end, value=span.value + rest.value / 100)
    return span


def _in_currency(message: Message, slot: Slot, span: Span) -> Span:
    """Settle which currency is meant. The wrong one leaves a span with no value."""
    codes = (span.currency or "").split()
    wanted = slot.currency.upper() if slot.currency else None
    if span.value is None or (wanted and wanted not in codes):
        return span._replace(value=None)
    if codes[0] == "minor":
        # Hundredths can be converted only for an input that says of what.
        if wanted:
            return span._replace(value=span.value / 100, currency=wanted)
        return span._replace(currency=codes[1])
    own = message.conventions.own_currency if len(codes) > 1 and message.conventions.region else None
    return span._replace(currency=wanted or (own if own in codes else codes[0]))


def _articles_with_change(message: Message) -> Iterator[Numeral]:
    """The "a" of "a dollar and ten cents", as a number."""
    for name in message.hits("currency") if message.has("minor_currency") else ():
        change = numerals(message).get(message.skip("and", name.end, 1))
        article = message.before("article", name.start)
        if article and change and message.at("minor_currency", change.end):
            yield Numeral(article.start, article.end, Decimal(1))


def find_money(message: Message, slot: Slot) -> list[Span]:
    priced: list[Span] = []
    for numeral in sorted([*numerals(message).values(), *_articles_with_change(message)]):
        claimed = priced[-1].end if priced else 0
        if numeral.start >= claimed and not numeral.ordinal and (span := _priced(message, numeral, claimed)):
            priced.append(span)
    if len(priced) > 1 and is_prose(message):
        priced = [span for span in priced if not _may_be_no_amount(message, span)] or priced
    taken = tokens_of(priced)
    bare = [
        bare_span(message, slot, n)
        for n in free_numerals(message)
        if n.start not in taken and _may_be_money(message, n)
    ]
    if not priced and (named := next(iter(message.hits("currency")), None)):
        # "20, in euros" names its currency apart, and "a dollar" has no number.
        if not bare and message.before("article", named.start):
            bare = [Span(named.start - 1, named.end, Decimal(1), BARE)]
        priced, bare = [span._replace(currency=named.value) for span in bare], []
    spans = [_in_currency(message, slot, span) for span in priced]
    spans += [span._replace(currency=slot.currency) for span in bare]
    spans = [span._replace(value=None) if _has_doubtful_mark(message, span) else span for span in spans]
    return sorted(spans, key=lambda span: span.start)


def _may_be_no_amount(message: Message, span: Span) -> bool:
    """ "300 pounds of copper", "in 1989 dollars", or an article that is also the word for 1."""
    if message.before("weight", span.end) and message.at("of_a", span.end):
        return True
    is_year = re.fullmatch(r"(19|20)\d\d", message.word(span.start)) and message.before("within", span.start)
    return bool(is_year or (span.value == 1 and message.at("false_number", span.start)))


def _has_doubtful_mark(message: Message, span: Span) -> bool:
    """Whether an amount has three decimals, so that its mark may have been meant to group thousands."""
    digits = [token.text for token in message.tokens[span.start : span.end] if token.is_digits]
    if len(digits) != 1 or not re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", digits[0]) or is_prose(message):
        return False
    return bool(span.value == Decimal(digits[0].replace(",", ".")))


def _may_be_money(message: Message, numeral: Numeral) -> bool:
    if numeral.ordinal or has_unit(message, numeral) or message.at("people", numeral.end):
        return False
    sign = message.before("percent_before", numeral.start)
    return not is_share(message, numeral) and not (sign and not message.token(sign.start - 1).is_digits)
