"""Examples composed from `tasks.txt`, `inputs.txt` and `turns.txt`."""

import random
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from . import frames
from .examples import Example, Input, Part
from .loose import LooseInputs
from .patterns import Field, expand, lines_of, sections


class Task(NamedTuple):
    thing: str
    verbs: list[str]
    fields: list[Field]


def read_tasks() -> list[Task]:
    tasks: list[Task] = []
    for line in lines_of("tasks.txt"):
        cells = [cell.strip() for cell in line.removeprefix("=").split(";")]
        if line.startswith("="):
            tasks.append(Task(cells[0], cells[1].split(", "), []))
            continue
        name, kind, description, prompt, values, wordings = cells
        labels = tuple(value.partition("=")[0] for value in values.split(", ") if kind == "choice")
        item = Input(name, kind, description, (prompt,), labels)
        tasks[-1].fields.append(Field(item, (values or f"@{kind}").split(", "), wordings.split(", ")))
    return tasks


class Inventor:
    """Composes messages about the tasks."""

    def __init__(self, pools: Mapping[str, Sequence[str]], chance: random.Random) -> None:
        self.tasks, self.loose = read_tasks(), LooseInputs(chance)
        self.turns = {kind: " | ".join(lines) for kind, lines in sections("turns.txt").items()}
        self.pools, self.chance = pools, chance

    def example(self) -> Example:
        task = self._task()
        example = Example([], [field.input for field in task.fields], [])
        makers = {
            self._opening: 38,
            self._answer: 26,
            self._correction: 11,
            self._withheld: 4,
            self._valueless: 13,
            self._terse: 3,
            self._title_alone: 4,
            self._yes_and_enquiry: 2,
        }
        self.chance.choices(list(makers), list(makers.values()))[0](task, example)
        return example

    def _task(self) -> Task:
        """One of the tasks, often with some of its inputs replaced by loose ones."""
        task = self.chance.choice(self.tasks)
        fields = task.fields
        if self.chance.random() < 0.65:
            fields = sorted(self._some(task, 1, 2, 3), key=task.fields.index)
            fields += self._loose(
                task.thing, [field.input for field in fields], self.chance.choice((2, 3, 4))
            )
        if all(field.input.type == "boolean" for field in fields):
            return task
        if self.chance.random() < 0.3:
            # Authors often name the thing in every description, where it then tells the inputs apart no more.
            ending = expand(f"(of|for|in) the {task.thing}", self.chance)
            fields = [
                field._replace(input=field.input._replace(description=f"{field.input.description} {ending}"))
                if task.thing not in field.input.description
                else field
                for field in fields
            ]
        return task._replace(fields=fields)

    def _loose(self, thing: str, beside: Sequence[Input], count: int) -> list[Field]:
        """Loose inputs that are not, by their words or their values, one of those that the task has."""

        def words(item: Input) -> set[str]:
            found = re.findall("[a-z]{3,}", " ".join((item.name, *item.choices)).lower())
            return {word[:5] for word in found} - {"has", "num", "numbe"}

        fields: list[Field] = []
        for _ in range(10 * count):
            field = self.loose.field(thing)
            if all(
                words(field.input).isdisjoint(words(item)) for item in (*beside, *(f.input for f in fields))
            ):
                fields.append(field)
            if len(fields) == count:
                break
        return fields

    def extended(self, example: Example) -> Example:
        """A person's message with more inputs, for one of which it may gain a value."""
        if not example.thing or self.chance.random() > 0.45:
            return example
        fields = self._loose(example.thing, example.inputs, self.chance.choice((1, 2)))
        example.inputs = [*example.inputs, *(field.input for field in fields)]
        is_giving = example.given or example.kinds == ["request"]
        if fields and is_giving and self.chance.random() < 0.45:
            text, name = example.parts.pop()
            example.parts.append((text.rstrip(".?! "), name))
            place, parts = self._offer(fields[0], example)
            if place == "after" and example.kinds == ["request"]:
                example.parts += [(" ", None), *parts]
            else:
                self._add(example, self._framed(example.thing, place, parts))
            example.parts.append((self.chance.choice((".", ".", "")), None))
        return example

    def _some(self, task: Task, *counts: int, but: Field | None = None) -> list[Field]:
        fields = [field for field in task.fields if field is not but]
        return self.chance.sample(fields, min(self.chance.choice(counts), len(fields)))

    def _value(self, field: Field) -> tuple[str, int]:
        place = self.chance.randrange(len(field.values))
        value = field.values[place]
        if field.input.type == "choice":
            label, _, others = value.partition("=")
            is_reworded = others and self.chance.random() < 0.5
            return self.chance.choice(others.split("/") if is_reworded else (label, label.lower())), place
        return self.chance.choice(self.pools[value[1:]]) if value[0] == "@" else value, place

    def _said(self, field: Field, example: Example, wording: str) -> list[Part]:
        """The wording with a value for _, another for each ~, and the input's name for @."""
        name, (value, place) = field.input.name, self._value(field)
        parts: list[Part] = []
        for piece in re.split("([_~])", wording):
            if piece == "~":
                others = (self._value(field) for _ in range(20))
                is_choice = field.input.type == "choice"
                piece = next(
                    (v for v, at in others if v != value and not (is_choice and at == place)), "that"
                )
                if "_" not in wording:
                    value, place = (
                        piece,
                        next((i for i, v in enumerate(field.values) if piece.lower() in v.lower()), 0),
                    )
            if piece != "_":
                parts.append((piece.replace("@", name.replace("_", " ")), None))
            elif field.input.type == "choice":
                example.values[name] = place
                parts.append((value, None))
            else:
                parts.append((value, name))
        return parts

    def _offer(self, field: Field, example: Example) -> tuple[str, list[Part]]:
        """A value in one of its input's own wordings, and where that stands: before, after or alone."""
        wordings = field.wordings
        if field.input.type == "boolean":
            example.values[field.input.name] = is_yes = self.chance.random() < 0.6
            wordings = field.values if is_yes else wordings
        elif self.chance.random() < 0.12:
            return "alone", self._said(field, example, expand(frames.NAMING, self.chance))
        wording = self.chance.choice(wordings)
        is_alone = wording[0].isupper() or (wording[0] == "_" and len(wording) > 1)
        place = "before" if wording[0] == "<" else "alone" if is_alone else "after"
        return place, self._said(field, example, wording.lstrip("<"))

    def _sentence(self, task: Task, field: Field, example: Example) -> list[Part]:
        return self._framed(task.thing, *self._offer(field, example))

    def _framed(self, thing: str, place: str, parts: list[Part]) -> list[Part]:
        if place == "before":
            frame = expand(
                "(I want|I'd like|I need|Make it|Preferably|) (a|the) _ (#|#|one) | (Something|) _",
                self.chance,
            )
        else:
            frame = (
                "_"
                if place == "alone"
                else expand("(|||I want it|I need one|It's|A #|Make it) _", self.chance)
            )
        before, after = frame.replace("#", thing).split("_")
        return [(before, None), *parts, (after, None)]

    def _add(self, example: Example, parts: list[Part]) -> None:
        link = (
            self.chance.choice((". ", ". ", ", ", " and ", ", and ", ". Also, ", " "))
            if example.parts
            else ""
        )
        example.parts += [(link, None), *parts]

    def _request(self, task: Task, example: Example, fields: list[Field]) -> None:
        offers = [self._offer(field, example) for field in fields]
        start = expand(
            f"{frames.OPENING} {self.chance.choice(task.verbs)} (a|a|a|the|some|a good|a new|my)", self.chance
        )
        example.parts += [(start + " ", None)]
        example.parts += [part for at, parts in offers if at == "before" for part in (*parts, (" ", None))]
        example.parts += [(task.thing, None)]
        example.parts += [part for at, parts in offers if at == "after" for part in ((" ", None), *parts)]
        example.parts += [
            (self.chance.choice(("", "", "", " please", " for me", " as soon as you can")), None)
        ]
        for parts in (parts for at, parts in offers if at == "alone"):
            self._add(example, parts)
        example.parts += [(self.chance.choice(("", ".", ".", "?", ". Thanks!", ". Can you help?")), None)]

    def _opening(self, task: Task, example: Example) -> None:
        example.kinds = ["request"]
        if self.chance.random() < 0.12:
            example.asked = self.chance.choice(task.fields).input.name
            other = self.chance.choice([other for other in self.tasks if other is not task])
            self._request(other, example, [])
        else:
            self._request(task, example, self._some(task, 0, 1, 1, 2, 2, 3, 4))
            self._digress(example, 0.3)

    def _digress(self, example: Example, share: float) -> None:
        """Adds a sentence that gives no value."""
        if self.chance.random() < share:
            aside = self.chance.choice(
                (
                    self.loose.aside() + ".",
                    self.chance.choice(self.pools["aside"]),
                    expand(frames.STORY, self.chance),
                )
            )
            if self.chance.random() < 0.6:
                example.parts.insert(0, (f"{aside} ", None))
            else:
                example.parts.append((f"{'' if example.text[-1] in '.?!' else '.'} {aside}", None))

    def _answer(self, task: Task, example: Example) -> None:
        field, roll = self.chance.choice(task.fields), self.chance.random()
        example.asked, example.kinds = field.input.name, ["answer"]
        others = self._some(task, 0, 0, 0, 1, 1, 2, but=field)
        if roll < 0.1 and others:
            pass  # The question is passed over.
        elif field.input.type == "boolean" and roll < 0.6:
            self._add(example, self._sentence(task, field, example))
            is_yes = bool(example.values[field.input.name])
            word = expand(
                frames.IMPLIED[is_yes] if roll < 0.2 else frames.YES if is_yes else frames.NO, self.chance
            )
            example.parts = [(word, None)] if roll < 0.35 else [(f"{word}, ", None), *example.parts]
            example.kinds += ["assent", "refusal"] * (not others)
        elif roll < 0.6:
            frame = (
                frames.REASONS.get(field.input.type, frames.REPLACING)
                if roll < 0.15
                else frames.REPLACING
                if roll < 0.21
                else frames.ANSWER
            )
            frame = expand(frame, self.chance)
            if roll > 0.42 and field.input.type in ("term", "name", "choice"):
                frame = self.chance.choice(self.pools["answer"])
            self._add(example, self._said(field, example, frame))
        elif roll < 0.68:
            self._request(task, example, [field, *others])
            example.kinds, others = ["answer", "request"], []
        else:
            others.insert(self.chance.choice((0, 0, len(others))), field)
        for other in others:
            if (
                example.parts
                and other is not field
                and other.input.type != "boolean"
                and self.chance.random() < 0.2
            ):
                example.filled.add(other.input.name)
                example.kinds = ["answer", "correction"]
                self._add(example, self._said(other, example, expand(frames.CHANGE, self.chance)))
            else:
                self._add(example, self._sentence(task, other, example))
        if self.chance.random() < 0.1:
            aside = expand(self.turns[self.chance.choice(("remark", "question", "thanks"))], self.chance)
            self._add(example, [(aside, None)])
        else:
            self._digress(example, 0.1)

    def _correction(self, task: Task, example: Example) -> None:
        fields = self._some(task, 1, 1, 1, 2)
        example.kinds, example.filled = ["correction"], {field.input.name for field in fields}
        waiting = [item.name for item in example.inputs if all(item.type != f.input.type for f in fields)]
        example.asked = self.chance.choice(waiting) if waiting and self.chance.random() < 0.4 else None
        example.confirming = not example.asked
        for field in fields:
            roll, kind = self.chance.random(), field.input.type
            alike = ("term", "name", "city") if kind in ("term", "name") else (kind,)
            is_alone = sum(item.type in alike for item in example.inputs) == 1
            if kind == "boolean" or roll < 0.4:
                self._add(example, self._sentence(task, field, example))
            else:
                frame = (
                    frames.CHANGE
                    if roll < 0.6 or not is_alone
                    else frames.BARE_CHANGE
                    if roll < 0.85
                    else frames.REPLACING
                )
                self._add(example, self._said(field, example, expand(frame, self.chance)))
        example.parts.insert(0, (f"{expand(frames.REPAIR, self.chance)} ".lstrip(), None))

    def _withheld(self, task: Task, example: Example) -> None:
        pattern, kind = self.chance.choice(list(frames.WITHHOLDING.items()))
        field = self.chance.choice([field for field in task.fields if field.input.type != "boolean"])
        example.parts = self._said(field, example, expand(pattern, self.chance))
        example.asked, example.kinds = field.input.name, [kind]

    def _terse(self, task: Task, example: Example) -> None:
        """Values alone, as in a search box."""
        fields = {
            field.input.type: field for field in self._some(task, 2, 3) if field.input.type != "boolean"
        }
        link = self.chance.choice((" ", " ", ", "))
        for field in fields.values():
            example.parts += self._said(field, example, f"{link}_" if example.parts else "_")
        example.asked = self.chance.choice([None, *(field.input.name for field in fields.values())])
        example.kinds = ["answer", "request"]

    def _title_alone(self, task: Task, example: Example) -> None:
        field = self.loose.title(task.thing)
        example.inputs = [field.input, *(item for item in example.inputs if item.name != field.input.name)]
        example.parts = self._said(field, example, expand(frames.ALONE, self.chance))
        example.asked, example.kinds = field.input.name, ["answer"]

    def _yes_and_enquiry(self, task: Task, example: Example) -> None:
        """The question names a value or an input, and changes nothing."""
        fields = [field for field in task.fields if field.input.type in ("term", "name", "choice")]
        if not fields:
            return self._valueless(task, example)
        yes = expand(self.turns["assent"], self.chance).capitalize() + self.chance.choice(
            (". ", ", ", ". And ")
        )
        enquiry = self._said(self.chance.choice(fields), example, expand(frames.ENQUIRY, self.chance))
        example.parts, example.kinds, example.confirming = (
            [(yes, None), *enquiry],
            ["assent_and_question"],
            True,
        )
        return None

    def _valueless(self, task: Task, example: Example) -> None:
        weights = {
            "assent": 3,
            "doubt": 4,
            "reservation": 5,
            "stall": 4,
            "question": 3,
            "remark": 3,
            "refusal": 2,
        }
        kind = self.chance.choices(list(self.turns), [weights.get(kind, 1) for kind in self.turns])[0]
        text = expand(self.turns[kind], self.chance)
        yes = expand(self.turns["assent"], self.chance) + self.chance.choice((", ", ", ", ". ", " "))
        if kind == "reservation" or (kind in ("doubt", "stall", "refusal") and self.chance.random() < 0.15):
            text, kind = yes + text, "stall" if kind == "stall" else "doubt"
        elif kind == "question":
            is_agreeing = self.chance.random() < 0.35
            text, kind = (f"{yes}{text}?", "assent_and_question") if is_agreeing else (f"{text}?", kind)
        elif kind == "assent" and self.chance.random() < 0.3:
            ending = self.chance.choice(("?", "...", expand(self.turns["assent"], self.chance)))
            text, kind = (yes + ending, kind) if ending[0].isalpha() else (text + ending, "doubt")
        example.parts, example.kinds = [(text[0].upper() + text[1:], None)], [kind]
        askable = [i.name for i in example.inputs if i.type != "boolean" or kind not in ("assent", "refusal")]
        if self.chance.random() < (0.3 if kind in ("assent", "doubt", "assent_and_question") else 0.7):
            example.asked = self.chance.choice(askable)
        else:
            example.confirming = self.chance.random() < 0.8
