"""All that a link or an export holds: a question, its pinned rivals, and the house rules."""

from collections.abc import Mapping
from dataclasses import dataclass

from rulespkg.publish.address import pack, unpack
from rulespkg.questions import Answer, Question
from rulespkg.questions.compare import LETTERS, compare
from rulespkg.refusal import Refusal
from rulespkg.rulebook import Rulebook, rulebook
from rulespkg.rulebook.house import differences

MOST_PINS = len(LETTERS) - 1


@dataclass(frozen=True)
class Scenario:
    question: Question
    book: Rulebook
    pins: tuple[Question, ...] = ()

    def answer(self) -> Answer:
        if self.pins:
            return compare([*self.pins, self.question], self.book)
        return self.question.answer(self.book)

    def parameters(self) -> dict[str, object]:
        """The parameters of a link that restores this anywhere."""
        return {
            "q": self.question.name,
            **self.question.essentials(self.book),
            "pin": packed_pins(self.pins, self.book),
            "rules": packed_rules(self.book),
        }


def packed_pins(pins: tuple[Question, ...], book: Rulebook) -> str:
    return pack([pin.essentials(book) for pin in pins], "pins") if pins else ""


def packed_rules(book: Rulebook) -> str:
    changes = differences(book)
    return pack(changes, "house rules") if changes else ""


def read_pins(packed: str, kind: type[Question], book: Rulebook) -> tuple[Question, ...]:
    pins = unpack(packed, "pins") if packed else []
    if not isinstance(pins, list) or not all(isinstance(pin, Mapping) for pin in pins):
        raise Refusal("The pins in this link are garbled.", "pin")
    if len(pins) > MOST_PINS:
        raise Refusal(f"A link may hold at most {MOST_PINS} pins.", "pin")
    return tuple(kind.read(pin, book) for pin in pins)


def read_rules(packed: str) -> Rulebook:
    changes = unpack(packed, "house rules")
    if not isinstance(changes, Mapping):  # text would be read as the path of a file
        raise Refusal("The house rules in this link are garbled.", "rules")
    return rulebook(changes)
