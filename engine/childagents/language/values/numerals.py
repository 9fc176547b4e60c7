"""Every number of a message, with its sign, scale, decimals and fraction."""

from decimal import Decimal

from ..text.message import Hit, Message, once
from ..text.rules import rule
from .cardinals import (
    LARGEST,
    MOST_DIGITS,
    OPERATORS,
    Numeral,
    is_scale,
    number_word,
    opens_with_number,
    ordinal_names_a_part,
    read_denominator,
    read_digits,
    read_fraction,
    read_whole,
)

_MOST_NUMBERS = 500  # a text with more numbers is a table, in which none is an answer
_CONTINUING = (
    *("cardinal", "ordinal", "multiple", "short_scale", "and_half", "number_and", "fraction_and"),
    *("point", "over", "fraction", "of_a", "ordinal_mark", "ratio"),
)


def _scaled(message: Message, numeral: Numeral) -> Numeral:
    """Apply scale words that follow: "2.5 million", "half a dozen", "10k"."""
    for _ in range(3):
        index = numeral.end if numeral.value >= 1 else message.skip("of_a", numeral.end)
        index += message.word(index) == "-" and message.at("cardinal", index + 1) is not None
        hit = message.at("multiple", index) or message.at("cardinal", index) or _short_scale(message, numeral)
        if (
            numeral.endings
            or hit is None
            or not (is_scale(Decimal(hit.value)) or message.at("multiple", index))
        ):
            break
        numeral = numeral._replace(end=hit.end, value=numeral.value * int(hit.value), endings=hit.endings)
    return numeral


def _short_scale(message: Message, numeral: Numeral) -> Hit | None:
    hit = message.at("short_scale", numeral.end)
    if hit is None or not message.token(numeral.end - 1).is_digits:
        return None
    letter = message.token(hit.start).raw
    is_money = message.before("currency", numeral.start) or message.at("currency", hit.end)
    # "5m" may be metres and "4b" a flat.
    is_alone = letter in "bt" and (hit.end - numeral.start == message.size or bool(numeral.value % 1))
    is_clear = len(letter) > 1 or letter.isupper() or letter == "k" or is_alone
    return hit if is_clear or is_money else None


def _decimals(message: Message, index: int) -> tuple[str, int]:
    digits = ""
    while len(digits) < MOST_DIGITS:
        hit = message.at("cardinal", index) or message.at("spoken_zero", index)
        spelt = None if digits.strip("0") else read_whole(message, index)
        if spelt and spelt[0].whole(101, 9999) and spelt[0].value % 100:  # "point three hundred twelve"
            return digits + str(int(spelt[0].value)), spelt[0].end
        if hit and int(hit.value or 0) < 10 and not message.at("multiple", index):
            digits, index = digits + (hit.value or "0"), hit.end
        elif spelt and spelt[0].whole(0, 999) is not None:
            return digits + str(spelt[0].value), spelt[0].end
        else:
            break
    return digits, index


def _unsigned(message: Message, start: int) -> Numeral | None:
    if fraction := read_fraction(message, start):
        return _scaled(message, Numeral(start, fraction[1], fraction[0]))
    if vague := message.at("vague_count", start):  # "a couple hundred"
        scaled = _scaled(message, Numeral(start, vague.end, Decimal(vague.value)))
        if scaled.end > vague.end and vague.value == "2":
            return scaled
    article = message.at("article", start) and not message.at("cardinal", start)
    found = read_whole(message, start + 1 if article else start)
    if found is None or (article and (found[0].ordinal or not _opens_with_scale(message, start + 1))):
        return None
    numeral, scale = found
    numeral = numeral._replace(start=start)
    if numeral.ordinal or numeral.endings:
        return inverted_fraction(message, numeral) or numeral
    if mark := ordinal_mark_at(message, numeral.end):
        return numeral._replace(end=mark.end, ordinal=True, endings=message.token(mark.end - 1).endings)
    extended = (
        _with_decimals(message, numeral) or _divided(message, numeral) or _mixed(message, numeral, scale)
    )
    return extended or (_scaled(message, numeral) if message.token(numeral.end - 1).is_digits else numeral)


def _with_decimals(message: Message, whole: Numeral) -> Numeral | None:
    point = message.at("point", whole.end)
    digits, end = _decimals(message, point.end) if point and whole.value % 1 == 0 else ("", 0)
    return (
        _scaled(message, Numeral(whole.start, end, Decimal(f"{int(whole.value)}.{digits}")))
        if digits
        else None
    )


def _divided(message: Message, above: Numeral) -> Numeral | None:
    """ "One over three", "one in ten", "twenty-three fifths"."""
    link = message.at("over", above.end) or message.at("ratio", above.end)
    below = read_whole(message, message.skip("article", link.end, 1)) if link else None
    if below and below[0].value and not below[0].ordinal:
        is_round = below[0].value <= 1000 or below[0].value.log10() % 1 == 0  # "2 in 2027" is no ratio
        is_ratio = above.value < below[0].value and is_round and not message.token(below[0].end).is_word
        if is_ratio or (message.at("over", above.end) and not _is_spread(message, above, below[0])):
            return Numeral(above.start, below[0].end, above.value / below[0].value)
    if above.value == 1 and ordinal_names_a_part(message, above.end) and message.token(above.start).is_word:
        spelt = read_whole(message, above.end)  # "one two hundred and fifth"
        if spelt and spelt[0].ordinal and spelt[0].value > 20:
            return Numeral(above.start, spelt[0].end, 1 / spelt[0].value)
    times, parts = message.at("cardinal", above.end), message.at("fraction", above.end + 1)
    if times and parts and int(times.value) and is_scale(Decimal(parts.value)):  # "three two hundredths"
        return Numeral(above.start, parts.end, above.value / (int(times.value) * int(parts.value)))
    if above.value >= 1000 and above.end == above.start + 1 and message.token(above.start).is_digits:
        return None  # "the 1988 quarter"
    named = read_denominator(message, above.end, singular=above.value == 1)
    return named and Numeral(above.start, named[1], above.value / named[0])


def _is_spread(message: Message, amount: Numeral, count: Numeral) -> bool:
    """ "$900 over 3 years" and "900 over 12 payments" are two numbers each."""
    if message.before("currency", amount.start) or message.at("unit", count.end):
        return True
    return amount.value > count.value and message.is_content(count.end)


@rule
def inverted_fraction(message: Message, below: Numeral) -> Numeral | None:
    """A fraction that is said with its denominator first."""
    return None


def _mixed(message: Message, whole: Numeral, scale: Decimal) -> Numeral | None:
    """ "Two and a half", "1 1/2", "three million and a quarter"."""
    joined = message.skip("fraction_and", whole.end, 1)
    extra = (
        read_fraction(message, joined) if joined > whole.end or not message.token(joined).is_word else None
    )
    if extra is None and joined > whole.end and (below := read_whole(message, joined)):
        inverted = inverted_fraction(message, below[0]) or (
            _divided(message, below[0]) if message.at("over", below[0].end) else None
        )
        extra = inverted and (inverted.value, inverted.end)
    if extra is None:
        return None
    if scale == 1:
        return _scaled(message, Numeral(whole.start, extra[1], whole.value + extra[0]))
    part = _scaled(message, Numeral(joined, extra[1], extra[0]))
    # "Six million and a half" takes the fraction of a million, but a spelt-out sum takes it of one.
    is_of_one = scale == 100 or whole.value / scale >= 1000
    added = part.value if part.end > extra[1] or is_of_one else part.value * scale
    return Numeral(whole.start, part.end, whole.value + added)


def _opens_with_scale(message: Message, index: int) -> bool:
    hit = message.at("cardinal", index)
    return is_scale(Decimal(hit.value)) if hit else message.at("multiple", index) is not None


@rule
def ordinal_mark_at(message: Message, index: int) -> Hit | None:
    """The "th" or the full stop that makes an ordinal of the digits before it."""
    hit = message.at("ordinal_mark", index) if message.token(index - 1).is_digits else None
    mark, following = message.token(index), message.token(index + 1)
    if hit is None or (mark.glued and message.token(hit.end - 1).is_word):
        return hit
    if mark.is_word:
        return None if message.at("street", index) or message.at("function", index) else hit
    goes_on = following.is_word and (following.raw.islower() or message.at("weekday", index + 1))
    return hit if mark.glued and goes_on else None


def _signed(message: Message, start: int) -> Numeral | None:
    token, before = message.token(start), message.token(start - 1)
    if token.text in ".,":  # ".5"
        digits = message.token(start + 1)
        is_decimal = digits.glued and digits.text.isdecimal() and len(digits.text) < MOST_DIGITS
        return Numeral(start, start + 2, Decimal(f"0.{digits.text}")) if is_decimal else None
    if message.at("point", start):  # "point five", but not "the point 5"
        is_noun = before.is_word and not message.before("minus", start)
        return None if is_noun else _with_decimals(message, Numeral(start, start, Decimal(0)))
    sign = message.at("minus", start)
    if sign is None:
        return _unsigned(message, start)
    # A dash is a sign only at the front of a number: not in "5-6", "A-4" or "total - 5".
    joins = before.is_digits or (before.is_word and token.glued)
    is_in_front = start == 0 or (before.is_word and message.before("copula", start))
    if not token.is_word and (joins or not (message.token(sign.end).glued or is_in_front)):
        return None
    is_point = message.word(sign.end) == "." or message.at("point", sign.end)
    numeral = _signed(message, sign.end) if is_point else _unsigned(message, sign.end)
    return numeral and numeral._replace(start=start, value=-numeral.value)


@once
def numerals(message: Message) -> dict[int, Numeral]:
    """Every number of a message, by its first token."""
    found: dict[int, Numeral] = {}
    end = 0
    openers = _openers(message)
    continuing = message.starts(*_CONTINUING) if openers else set()
    for index in openers if len(openers) <= _MOST_NUMBERS else ():
        if index >= end and (numeral := _lone(message, index, continuing) or _signed(message, index)):
            end = numeral.end
            if abs(numeral.value) >= LARGEST:
                continue
            if end > index + 1 and numeral.value % 1 == 0:
                numeral = numeral._replace(value=Decimal(int(numeral.value)))  # not 2.5E+6 or 2500000.0
            found[index] = numeral
    return found


def after_numeral(message: Message, numeral: Numeral) -> int:
    """Where a number's unit would start: past the link in "half a day" and "3-day"."""
    index = message.skip("of_a", numeral.end) if numeral.value < 1 else numeral.end
    return index + (message.word(index) == "-")


def _lone(message: Message, index: int, continuing: set[int]) -> Numeral | None:
    """The usual case, one token that nothing after it can extend, needs none of the grammar."""
    token, following = message.tokens[index], message.token(index + 1)
    if index + 1 in continuing or following.is_digits or following.text in OPERATORS:
        return None
    if opens_with_number(message.lexicon, following.text):
        return None
    if "⁄" in following.text:
        return None
    if (hit := number_word(message, index)) and not message.at("part", index + 1):
        return Numeral(index, hit.end, Decimal(hit.value), endings=hit.endings)
    value = read_digits(message, token.text) if token.is_digits else None
    return None if value is None else Numeral(index, index + 1, value, endings=token.endings)


def _openers(message: Message) -> list[int]:
    """The tokens at which a number may start."""
    openers = message.starts("cardinal", "ordinal", "part", "minus", "point", "vague_count")
    openers.update(hit.start for hit in message.hits("article") if _follows_article(message, hit.end))
    for index, token in enumerate(message.tokens):
        if token.is_word:
            if opens_with_number(message.lexicon, token.text) and not message.at("number_and", index):
                openers.add(index)
        elif token.text[-1:].isdecimal() or (
            token.text in ".," and (not token.glued or _follows_sign(message, index))
        ):
            openers.add(index)
    # Where the article is the word for 1, it is no number in "a 10% share".
    openers -= {hit.start for hit in message.hits("article") if message.token(hit.end).is_digits}
    return sorted(openers)


def _follows_sign(message: Message, index: int) -> bool:
    """ "$.50", but not "Rs.50"."""
    is_symbol = not message.token(index - 1).is_word and not message.token(index - 2).is_digits
    return is_symbol and message.before("currency", index) is not None


def _follows_article(message: Message, index: int) -> bool:
    return any(message.at(kind, index) for kind in ("cardinal", "ordinal", "fraction", "multiple"))
