"""Values of each kind, for composed messages and to swap into people's own."""

import random
import re
from collections.abc import Sequence

from childagents.language.text.lexicon import lexicon

from .patterns import expand
from .public import Corpus

MONTH = "(January|February|March|April|May|June|July|August|September|October|November|December|Jan|Sept|Dec)"
WEEKDAY = "(Monday|Tuesday|Wednesday|Thursday|Friday|Saturday|Sunday)"
DAY = "(1st|2nd|3rd|4th|7th|9th|12th|15th|21st|23rd|28th)"
HOUR = "(1|2|3|4|5|6|7|8|9|10|11|12)"
POOLS = {
    "number": "(1|2|3|4|5|6|7|8|10|12|15|20|35) | (one|two|three|four|five|six|seven|nine|twelve)",
    "year": "(19|20)(0|1|2|8|9)(0|1|2|3|4|5|6|7|8|9)",
    "money": "($|£|€)(5|20|45|99.50|120|300|1,500) | (10|25|60|200|750|fifty|two hundred)( dollars| euros| bucks||)",
    "date": f"(today|tomorrow|the day after tomorrow) | (next |this ||){WEEKDAY} | {MONTH} {DAY} | the {DAY}"
    f" | (the |){DAY} (of |){MONTH} | {HOUR} {MONTH} | {HOUR}/{HOUR}/2027",
    "past": f"(yesterday|last {WEEKDAY}|two days ago|3 weeks ago) | {MONTH} {DAY} | the {DAY} of {MONTH}",
    "birth": f"{HOUR} {MONTH} 19(5|7|8|9)(0|2|5|9) | {HOUR}/{HOUR}/19(6|8|9)(1|4|7)",
    "time": f"{HOUR}(|:15|:30)( |)(am|pm) | {HOUR}(:00|:30|:45| o'clock) | (noon|14:00|17:30|09:15) | "
    f"(half past|quarter to) {HOUR} | {HOUR} in the (morning|afternoon|evening)",
}
COMMON_NAMES = (
    "(Will|Hope|Mark|Bill|Rose|Grace|Faith|May|June|Joy|Summer|Pat|Sue|Rob|Frank|Dawn|Holly|Max|Chase) "
    "({1}|{1}|Green|Brown|King|Cook|Bell|Young|Hill|Wood|Baker|Price|Long|Day|Banks|Fox|Smith)"
)


def make_pools(corpus: Corpus, chance: random.Random) -> dict[str, Sequence[str]]:
    """Values of each kind: the public data's, the packs' names, and mixtures of those."""
    entries = lexicon("en").entries
    people = corpus.pool("artist", "directed_by", "person_name")
    people = [name for name in people if re.fullmatch(r"[A-Z][a-z]+ [A-Z][\w'-]+", name)]
    given = [
        *(name.split()[0] for name in people),
        *(w.title() for w in entries if "given_name" in entries[w]),
    ]
    surnames = [
        *(name.split()[1] for name in people),
        *(w.title() for w in entries if "surname" in entries[w]),
    ]
    shapes = (
        ("{0} {1}",) * 9
        + (COMMON_NAMES,) * 2
        + ("{0}",) * 4
        + ("Dr. {1}", "Mrs {1}", "{0} van der {1}", "{0} J. {1}", "{0} {2}-{1}")
    )
    pools = {name: [expand(pattern, chance) for _ in range(500)] for name, pattern in POOLS.items()}

    def mixed(*patterns: str) -> list[str]:
        return [
            expand(chance.choice(patterns), chance).format(chance.choice(given), *chance.sample(surnames, 2))
            for _ in range(2000)
        ]

    addresses = mixed(
        "(7|12|48|221B|350|1600) (|||North |West ){1} (Street|St|Road|Avenue|Lane|Drive|Way)(||| #4|, Apt 2)"
    )
    places = corpus.pool("poi", "geographic_poi", "hotel_name", "restaurant_name", "location_name")
    return pools | {
        "given": given,
        "surname": surnames,
        "name": mixed(*shapes),
        "city": [*corpus.pool("city"), *(w.title() for w in entries if "city" in entries[w])],
        "title": corpus.pool(
            "object_name", "movie_name", "track", "album", "title", "song_name", "restaurant_name"
        ),
        "company": corpus.pool("company_name", "location_name") * 5
        + mixed("{1}( & Sons| Ltd|'s| Group|)")[:400],
        "place": places,
        "answer": corpus.answer_frames(),
        "aside": corpus.asides(),
        "address": addresses + places,
    }
