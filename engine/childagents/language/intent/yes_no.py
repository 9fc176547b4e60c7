"""Yes and no: strictly for a confirmation, and more freely for a question of fact."""

from collections.abc import Set

from ..slots import Reading, Slot
from ..text.clauses import clauses, ends_clause, enquiries, is_conditional, is_unsure, negators, opens_clause
from ..text.cues import content_roots, mentions, profile, spaced
from ..text.message import Message, once
from ..text.rules import rule
from ..values.ordinary_words import is_ordinary
from .restatements import Question, asks_to_keep, is_closing, question_in, question_of, restated, wants_more

_VALUE_KINDS = ("cardinal", "city", "given_name", "day", "weekday", "month", "color", "currency")
_AGAINST_ASSENT = (
    "no",
    "or",
    "reluctance",
    "question_mark",
    "command",
    "change",
    "wrong",
    "addition",
    "stalling",
)


@once
def verbs_of(message: Message) -> dict[int, tuple[str, str]]:
    found = ((index, message.lexicon.verb(token.text)) for index, token in enumerate(message.tokens))
    return {index: verb for index, verb in found if verb and not message.at("filler", index)}


def _repeated_verbs(message: Message, prompt: Message) -> set[int]:
    """The tokens that repeat the verb of the question, or say "do it" in some other way."""
    lexicon = message.lexicon
    asked = {stem for stem, _ in verbs_of(prompt).values()}
    asked.update(unlisted_verbs(prompt))
    asked.update(*(lexicon.related.get(stem, ()) for stem in list(asked)))
    roots = {root for stem in asked for root in lexicon.roots(stem)}
    repeated = set()
    for index, token in enumerate(message.tokens):
        stem = (verbs_of(message).get(index) or (token.text, ""))[0]
        is_inflected = message.at("verb", index) and mentions(message, index, roots)
        if stem in asked or is_inflected or lexicon.has(stem, "generic_verb"):
            repeated.add(index)
    if any(hit.value == "restart" for hit in prompt.hits("command")):  # "yes, start over" at "Restart?"
        restarts = (hit for hit in message.hits("command") if hit.value == "restart")
        repeated.update(index for hit in restarts for index in range(hit.start, hit.end))
    return repeated


@rule
def unlisted_verbs(prompt: Message) -> set[str]:
    """The words of a question that are its verb by their place, as in "Ship the parcel?"."""
    return {prompt.word(0)} if prompt.is_content(0) else set()


@rule
def is_order_at(message: Message, index: int) -> bool:
    """Whether a repeated verb is an order, as in "send it", and no musing, as in "you send it"."""
    return opens_clause(message, index, "order_lead", "polite") and not message.at("auxiliary", index)


def strict(message: Message, prompt: Message) -> bool | None:
    """True only if every word is part of saying yes."""
    question = question_in(prompt)
    if question.offers_more and is_closing(message):
        return False
    verdict = _verdict(message, prompt, question)
    return None if verdict and _falls_short(message, question) else verdict


def may_be_assent(message: Message, prompt: Message) -> bool:
    """Whether nothing stands against a yes: no doubt, denial, question, value, or deed that was not asked about."""
    said = {token.stem for token in prompt.tokens}
    if is_unsure(message) or enquiries(message) or negators(message) or message.has(*_AGAINST_ASSENT):
        return False
    if _demurs(message) or _has_reservation(message, said) or _falls_short(message, question_in(prompt)):
        return False
    echoes = _repeated_verbs(message, prompt)
    for index in message.content("yes", "polite", "assent", "assurance"):
        is_value = message.token(index).is_digits or any(message.at(kind, index) for kind in _VALUE_KINDS)
        is_deed = (
            index in verbs_of(message)
            and index not in echoes
            and opens_clause(message, index, "order_lead", "polite")
        )
        if (is_value or is_deed) and message.token(index).stem not in said:
            return False
    return True


def _falls_short(message: Message, question: Question) -> bool:
    """Whether a yes does not fit its question. At "Anything else?", neither "fine" nor "yes, that's all" does."""
    if question.undoes and asks_to_keep(message, question):
        return True
    return question.offers_more and (message.has("finished", "farewell") or not wants_more(message))


def _verdict(message: Message, prompt: Message, question: Question) -> bool | None:
    if is_unsure(message) or enquiries(message) or message.has("or", "reluctance", "question_mark"):
        return None
    if _demurs(message):
        return None
    if message.has("affirming") and not message.content("affirming", "polite"):
        return restated(message, question)  # "I am" at "Are you sure?"
    repeated = _repeated_verbs(message, prompt)
    if negators(message) and not message.has("command"):  # "don't send" refuses, whatever the question's verb
        repeated.update(verbs_of(message))
    said = {token.stem for token in prompt.tokens}
    roots = content_roots(prompt)
    rest = [
        index
        for index in message.content("yes", "no", "polite", "assent", "assurance", "negator")
        if not (index in repeated or message.token(index).stem in said or mentions(message, index, roots))
    ]
    denials = set(negators(message)) - message.covered("no")
    if message.has("no") or denials:
        soft = _softening(message, question)
        rest = [index for index in rest if index not in denials and index not in soft]
        return _refusal(message, rest, denials, repeated, soft)
    if rest or _has_reservation(message, said):
        return None
    if message.has("yes"):
        return True
    if message.has("command") and len(message.content("polite")) == 1:
        return None  # a bare "cancel" at "Cancel your order?" could mean either
    return True if any(is_order_at(message, index) for index in repeated) else None


def _demurs(message: Message) -> bool:
    """Whether the reply is "I'm good" or the like, which mostly declines."""
    return not message.has("outright") and any(
        ends_clause(message, hit.end) for hit in message.hits("demurring")
    )


def _has_reservation(message: Message, said: set[str]) -> bool:
    """ "Ok..." trails off, "sure 🙄" is no yes, and even a courteous "if you can" is a condition."""
    if (
        message.has("contrast", "repair", "excluder", "rejection", "courteous_condition")
        or ".." in message.text
        or "…" in message.text
    ):
        return True
    words = message.content()
    if words and message.at("hesitation", words[-1]) and not message.before("yes", words[-1] + 1):
        return True
    kind = message.covered("yes", "polite")
    for index, token in enumerate(message.tokens):
        is_symbol = not (token.is_word or token.is_digits or token.text.isascii())
        if (is_symbol and token.text not in said and index not in kind) or message.lexicon.has(
            token.text, "condition"
        ):
            return True
    return False


def _softening(message: Message, question: Question) -> set[int]:
    """The words after a no that only sound like a yes: "no, I'm good", and "no, continue" at "Stop?"."""
    if not message.at("no", message.skip("lead_in", 0, 1)) and not message.at("no", 0):
        return set()
    return message.covered("untroubled", "demurring", "finished", *["carrying_on"] * question.offers_to_stop)


def _refusal(
    message: Message, rest: list[int], denials: set[int], repeated: set[int], soft: set[int]
) -> bool | None:
    clause = clauses(message)
    denied = {clause[index] for index in denials}
    urging = [hit.start for hit in message.hits("yes")]
    urging += [index for index in repeated if is_order_at(message, index) and not message.has("command")]
    if any(clause[index] not in denied for index in urging if index not in soft):
        return None  # "yes, no" and "no, send it"
    if len(denials) > len(denied) + agreeing_negators(message) or any(_may_correct(message, i) for i in rest):
        return None
    if message.has("no"):
        opens = message.at("no", message.skip("polite", 0)) or message.at("no", message.skip("lead_in", 0))
        changes = message.has("change") or (message.has("command") and denials)
        return False if not rest or (opens and not changes) else None
    is_bare = message.size < 4 and message.has("negator")
    return False if not rest and (repeated or message.has("yes", "wanting") or is_bare) else None


@rule
def agreeing_negators(message: Message) -> int:
    """How many more negators a clause may have without their cancelling out."""
    return 0


def _may_correct(message: Message, index: int) -> bool:
    """Whether a word after "no" offers another value or names one: "no, Rome", "no children", "wrong name"."""
    is_order = message.at("verb", index) and message.at("back_reference", index + 1)  # "no keep it"
    is_denied_noun = message.before("no", index) and message.is_content(index) and not is_order
    if message.token(index).is_digits or is_denied_noun:
        return True
    if message.at("type_name", index) or any(message.at(kind, index) for kind in _VALUE_KINDS):
        return True
    return message.is_content(index) and not is_ordinary(message, index)


@rule
def lenient(message: Message, slot: Slot) -> Reading | None:
    """The answer to a yes/no input, which may go on to say other things."""
    question = question_of(message, slot)
    if question.offers_more and is_closing(message):
        return Reading(False, None, True)
    reading = _reading(message, slot, question)
    return None if reading and reading.value and _falls_short(message, question) else reading


def _reading(message: Message, slot: Slot, question: Question) -> Reading | None:
    if (is_unsure(message) and not _is_resolved(message)) or message.has("reluctance"):
        return None
    plain = not message.content("yes", "no", "polite", "assent", "willing", "affirming")
    if plain and message.has("question_mark"):
        return None
    if _demurs(message):
        return None
    soft = _softening(message, question)
    stated = _stated(message, soft)
    # "Yes, but it didn't help" still affirms a fact, whereas "yes, but tomorrow" withholds consent.
    is_reserved = message.has("contrast") and (not question.is_factual or message.has("repair", "change"))
    if len(stated) > 1 or (stated == {True} and is_reserved) or (stated and message.has("or")):
        return _corrected(message)
    if stated:
        plain = plain or _only_restates(message, question, soft)
        return Reading(stated.pop() or message.has("willing"), None, plain)  # "No, I don't mind" agrees
    if (said_again := restated(message, question)) is not None:
        return Reading(said_again, None, True)
    if message.has("affirming") and not message.content("affirming", "polite"):
        # "I did" does not take up "Shall I open a ticket?".
        is_done = any(hit.value == "done" for hit in message.hits("verb_family"))
        return None if slot.prompt and (is_done or question.is_factual) else Reading(True, None, True)
    if (
        question.undoes
        and asks_to_keep(message, question)
        and not message.content("keeping", "restating", "polite")
    ):
        return Reading(False, None, True)  # "keep it"
    if question.offers_more and message.has("eager") and not negators(message):
        return Reading(True)
    value = _implied(message, slot)
    return None if value is None else Reading(value, None, plain or message.size == 1)


def _only_restates(message: Message, question: Question, soft: set[int]) -> bool:
    """Whether the words beside a yes or a no are the question's or a farewell, and so ask for nothing new."""
    rest = message.content(
        "yes", "no", "polite", "assent", "verb_family", "restating", "finished", "farewell"
    )
    return not message.has("question_mark") and all(
        index in soft or mentions(message, index, question.roots) for index in rest
    )


def _is_resolved(message: Message) -> bool:
    """Whether a hedge is followed by an outright answer: "I think so. Yes."."""
    if is_conditional(message) or message.has("doubt") or not message.has("outright"):
        return False
    last = max(message.starts("outright"))
    return all(
        clauses(message)[start] < clauses(message)[last] for start in message.starts("hedge", "likelihood")
    )


def _stated(message: Message, soft: set[int]) -> set[bool]:
    """Each yes or no that stands by itself, at the start of a clause."""
    stated = set()
    clause = clauses(message)
    denied = {clause[index] for index in negators(message)}
    for kind, value in (("yes", True), ("no", False)):
        for hit in message.hits(kind):
            leading = (
                "lead_in",
                "polite",
                "repair",
                "and",
                "answering",
                kind,
                *(() if value else ["subject", "yes", "object"]),
            )
            if (
                (value and hit.start in soft)
                or hit.start in enquiries(message)
                or not opens_clause(message, hit.start, *leading)
            ):
                continue
            is_alone = ends_clause(message, hit.end) and not (value and clause[hit.start] in denied)
            is_determiner = not value and hit.start > 0 and message.is_content(hit.end)  # "yes, no onions"
            is_outright = message.at("outright", hit.start) and not (
                value and is_yes_denied(message, hit.end)
            )
            if is_alone or (is_outright and not is_determiner):
                stated.add(value)
    return stated


@rule
def is_yes_denied(message: Message, end: int) -> bool:
    """Whether what follows a "yes" turns it into "not yes"."""
    return False


def _corrected(message: Message) -> Reading | None:
    """ "Yes, sorry, I mean no"."""
    repair = max((hit.end for hit in message.hits("repair")), default=0)
    later = {kind == "yes" for kind in ("yes", "no") for hit in message.hits(kind) if hit.start >= repair}
    return Reading(later.pop()) if repair and len(later) == 1 and not message.has("or") else None


def _implied(message: Message, slot: Slot) -> bool | None:
    """A yes or no that is said in other words: "a shared ride is fine", "I don't want one"."""
    if message.has("or", "contrast", "having_already"):
        return None
    named = named_value(message, slot, set())
    if named is not None:
        return named
    own = profile(message, slot).words
    clause = clauses(message)
    denied = {clause[index] for index in negators(message)}
    denied.update(clause[hit.start] for kind in ("rejection", "excluder") for hit in message.hits(kind))
    agreeing = {clause[hit.start] for kind in ("yes", "willing", "wanting") for hit in message.hits(kind)}
    about = {clause[index] for index in range(message.size) if mentions(message, index, own)}
    loose = message.content("yes", "polite", "assent", "willing", "wanting", "function", "filler", "negator")
    stray = {clause[i] for i in loose if not mentions(message, i, own) and not _is_light(message, i)}
    asking = {clause[index] for index in enquiries(message)}
    if question_of(message, slot).is_factual:  # wanting a thing does not make it so
        having = {clause[start] for start in message.starts("verb_family") & message.starts("wanting")}
        agreeing -= {clause[start] for start in message.starts("wanting")} - (about & having)
    # "No car" denies the car.
    denied.update(clause[hit.start] for hit in message.hits("no") if mentions(message, hit.end, own))
    relevant = ((agreeing & about) | ((agreeing | denied) - stray)) - asking
    values = {number not in denied for number in relevant}
    return values.pop() if len(values) == 1 else None


def _is_light(message: Message, index: int) -> bool:
    """Whether a word is a verb such as "want" or "be", which is about whatever was asked."""
    verb = verbs_of(message).get(index)
    return verb is not None and message.lexicon.has(verb[0], "light_verb")


def named_value(message: Message, slot: Slot, excluded: Set[str]) -> bool | None:
    """The value that a message gives a yes/no input by naming it: "paid", "unpaid", "without insurance"."""
    key = ("name", message.lexicon.code)
    if key not in slot.derived:
        name = message.another(slot.display_name or spaced(slot.name))
        words = [
            t.stem for i, t in enumerate(name.tokens) if name.is_content(i) and not name.at("wanting", i)
        ]
        words = words or name.words[: name.size == 1]  # Spanish "seguro" is insurance, and also "sure"
        slot.derived[key] = [message.lexicon.roots(word) for word in words]
    wanted = [roots for roots in slot.derived[key] if roots.isdisjoint(excluded)]
    if not wanted or message.size > 200:
        return None
    lexicon, clause = message.lexicon, clauses(message)
    values, seen = set(), set()
    for index, token in enumerate(message.tokens):
        positive = lexicon.without_negative_affix(token.text)
        for number, roots in enumerate(wanted):
            lacking = positive is not None and not roots.isdisjoint(lexicon.roots(positive))
            if lacking or (mentions(message, index, roots) and not message.at("yes", index)):
                if index in enquiries(message):
                    return None
                seen.add(number)
                values.add(lacking == _is_denied_here(message, index, clause))
    return values.pop() if len(values) == 1 and len(seen) == len(wanted) else None


def _is_denied_here(message: Message, index: int, clause: list[int]) -> bool:
    if message.before("no", index - message.is_content(index - 1)):  # "no insurance", "no extra bag"
        return True
    near = (i for i in range(max(index - 5, 0), min(index + 5, message.size)) if clause[i] == clause[index])
    return any(
        i in negators(message) or any(message.at(kind, i) for kind in ("excluder", "rejection", "removing"))
        for i in near
    )


def says_more_than_no(message: Message) -> bool:
    refusing = ("command", "wrong", "verb", "wanting", "untroubled", "demurring", "finished", "manner")
    return any(message.is_content(at) or message.token(at).is_digits for at in message.content(*refusing))
