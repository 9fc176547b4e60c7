"""Inputs from `inputs.txt`, each declared and worded afresh for the task that it is added to."""

import random
from collections.abc import Callable

from .examples import Input
from .patterns import Field, expand, sections

IF = "(Whether|Whether or not|True if|Flag that says if|Indicates if)"
WORDINGS = {kind: " | ".join(lines) for kind, lines in sections("wordings.txt").items()}


class LooseInputs:
    """Makes fields for a task about some thing."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.entries = {
            kind: lines if kind in ("term", "choice") else ", ".join(lines).split(", ")
            for kind, lines in sections("inputs.txt").items()
        }
        self._makers: dict[Callable[[str], Field], int] = {
            self._amenity: 14,
            self._permission: 6,
            self._quality: 7,
            self._count: 15,
            self._term: 28,
            self._choice: 20,
            self._person: 6,
            self._occasion: 5,
            self._title: 7,
        }

    def field(self, thing: str) -> Field:
        return self._about(
            thing, self.chance.choices(list(self._makers), list(self._makers.values()))[0](thing)
        )

    def title(self, thing: str) -> Field:
        return self._about(thing, self._title(thing))

    def _about(self, thing: str, field: Field) -> Field:
        name = field.input.name.replace(" ", "_").replace("-", "_")
        description, prompt = (
            text.replace("#", thing) for text in (field.input.description, *field.input.prompts)
        )
        return Field(
            field.input._replace(
                name=name, description=description[0].upper() + description[1:], prompts=(prompt,)
            ),
            [value.replace("#", thing) for value in field.values],
            [wording.replace("#", thing) for wording in field.wordings],
        )

    def aside(self) -> str:
        return self._entry("aside")

    def _entry(self, kind: str) -> str:
        return self.chance.choice(self.entries[kind])

    def _words(self, entry: str) -> tuple[str, str]:
        """The author's word for something, and the user's, which is mostly the same."""
        words = entry.split("/")
        declared = self.chance.choice(words)
        return declared, declared if self.chance.random() < 0.6 else self.chance.choice(words)

    def _input(self, kind: str, word: str, name: str, description: str, prompt: str) -> Input:
        bare = word.removeprefix("a ").removeprefix("an ")
        texts = [expand(pattern, self.chance) for pattern in (name, description, prompt)]
        return Input(
            texts[0].replace("~", bare), kind, texts[1].replace("~", word), (texts[2].replace("~", word),)
        )

    def _wordings(self, pattern: str, hole: str = "~", word: str = "") -> list[str]:
        filled = (expand(pattern, self.chance) for _ in range(2))
        return [(text.capitalize() if text[0] == "_" else text).replace(hole, word) for text in filled]

    def _switch(self, item: Input, said: str, yes: str, no: str) -> Field:
        def worded(pattern: str) -> list[str]:
            texts = self._wordings(pattern)
            texts = [text.replace("_", said.capitalize() if text[0] == "_" else said) for text in texts]
            return [text.replace("o a ", "o ").replace("o an ", "o ") for text in texts]

        return Field(item, worded(yes), worded(no))

    def _amenity(self, thing: str) -> Field:
        declared, said = self._words(self._entry("amenity"))
        item = self._input(
            "boolean",
            declared,
            "(has ~|~|with ~|~ included|needs ~|offers ~|add ~|~ available)",
            f"{IF} (the # (has|offers|comes with)|the user wants) ~",
            "(Do you (want|need)|Would you like|Should the # have|With) ~?",
        )
        return self._switch(item, said, WORDINGS["having"], WORDINGS["lacking"])

    def _permission(self, thing: str) -> Field:
        declared, said = self._words(self._entry("permission"))
        item = self._input(
            "boolean",
            declared,
            "(~ allowed|allows ~|~ welcome|for ~|~ ok|~ friendly)",
            f"{IF} (the # (allows|is suitable for|accepts) ~|~ are allowed)",
            "(Must it allow|Is it for|Should the # accept) ~?",
        )
        return self._switch(item, said, WORDINGS["allowing"], WORDINGS["forbidding"])

    def _quality(self, thing: str) -> Field:
        quality, opposite = self._entry("quality").split(" ; ")
        declared, said = self._words(quality)
        item = self._input(
            "boolean",
            declared,
            "(~|is ~|~ only)",
            f"{IF} (the #|it) is ~",
            "(Should it be|Do you want it|Is the #) ~?",
        )
        field = self._switch(item, said, WORDINGS["being"], WORDINGS["not being"])
        return field._replace(
            wordings=field.wordings
            + self._switch(item, self._words(opposite)[0], WORDINGS["being"], WORDINGS["being"]).values
        )

    def _count(self, thing: str) -> Field:
        declared, said = self._words(self._entry("count"))
        item = self._input(
            "number",
            _plural(declared),
            "(~|number of ~|num ~|~ count|total ~)",
            "(Number of|How many|Count of|The number of) ~ (in the #|for the #|of the #|wanted|)",
            "How many ~( do you need| for the #|)?",
        )
        is_one = self.chance.random() < 0.25
        wordings = self._wordings(WORDINGS["counting"], "~", said if is_one else _plural(said))
        return Field(item, ["1", "one"] if is_one else ["@number"], wordings)

    def _kind_of(self, kind: str, names: str) -> tuple[Input, list[str]]:
        declared, said = self._words(names)
        item = self._input(
            kind,
            declared,
            "(~|~|~|~ type|preferred ~|category|type|kind)",
            "(The|Preferred|Type of|Kind of|Category of|Name of the|) ~ (of the #|for the #|that the user wants|)",
            "(Which|What|What kind of) ~( would you like| for the #|)?",
        )
        return item, self._wordings(WORDINGS["describing"], "~", said)

    def _term(self, thing: str) -> Field:
        names, values = self._entry("term").split(" ; ")
        item, wordings = self._kind_of("term", names)
        if self.chance.random() < 0.2:
            labels = tuple(value[0].upper() + value[1:] for value in values.split(", "))
            return Field(item._replace(type="choice", choices=labels), list(labels), wordings)
        return Field(item, [self.chance.choice((v, v, v.title())) for v in values.split(", ")], wordings)

    def _choice(self, thing: str) -> Field:
        names, listed = self._entry("choice").split(" ; ")
        item, wordings = self._kind_of("choice", names)
        values = listed.split(", ")
        labels = [value.partition("=")[0] for value in values]
        if self.chance.random() < 0.2:
            # Labels often repeat the name of the thing, which by itself picks none of them.
            share = self.chance.choice((0.3, 1))
            labels = [f"{label} {thing}" if self.chance.random() < share else label for label in labels]
        return Field(item._replace(choices=tuple(labels)), values, wordings)

    def _person(self, thing: str) -> Field:
        roles, done = self._entry("person").split(" ; ")
        declared, said = self._words(roles)
        item = self._input(
            self.chance.choice(("name", "name", "name", "term")),
            declared,
            f"(~|~|~ name|{done} by)",
            "(Name of the|The|) ~ (of the #|for the #|)",
            "(Who is the|Which) ~?",
        )
        return Field(
            item,
            ["@name"],
            self._wordings(WORDINGS["crediting"], "~", done) + self._wordings(WORDINGS["holding"], "~", said),
        )

    def _occasion(self, thing: str) -> Field:
        noun, done, verb = self._entry("occasion").split(" ; ")
        kind, link = self.chance.choice((("date", "on"), ("date", "on"), ("time", "at")))
        item = self._input(
            kind,
            noun,
            f"(~ {kind}|{kind} of ~|{done} {link})",
            f"{kind} of (the|the #) ~",
            f"(Which {kind} for|When is) the ~?",
        )
        pattern = (
            f"(to be |){done} {link} _ | with {noun} {link} _ | (Please|You can|Can you) {verb} it {link} _"
        )
        return Field(item, [f"@{kind}"], self._wordings(pattern))

    def _title(self, thing: str) -> Field:
        item = self._input("term", thing, "(~ name|name|title|~)", "(Name|Title) of the ~", "Which ~?")
        return Field(item, ["@title", "@place", "@company"], self._wordings(WORDINGS["titling"]))


def _plural(noun: str) -> str:
    if noun in ("GB", "km"):
        return noun
    if noun.endswith("y") and noun[-2] not in "aeo":
        return noun[:-1] + "ies"
    return "shelves" if noun == "shelf" else noun + ("es" if noun.endswith("x") else "s")
