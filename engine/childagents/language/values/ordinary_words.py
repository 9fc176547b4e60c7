"""Whether a word is one of the language's own, as a name or a code is not."""

from ..text.message import Message

_PROPER = frozenset(
    {"given_name", "city", "word_name", "word_city", "region", "state", "title", "name_particle"}
)


def is_ordinary(message: Message, index: int) -> bool:
    """Whether a word is known, or is formed as ordinary words are."""
    return is_known(message, index) or message.lexicon.is_form("ordinary", message.word(index))


def is_known(message: Message, index: int) -> bool:
    lexicon, token = message.lexicon, message.token(index)
    if token.stem in lexicon.ordinary or token.text in lexicon.entries:
        return True
    stems = {token.stem} if token.endings else message.roots(index)
    if any(
        stem in lexicon.ordinary or not _PROPER.issuperset(lexicon.entries.get(stem, ())) for stem in stems
    ):
        return True
    return lexicon.verb(token.text) is not None
