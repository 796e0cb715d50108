"""`rulespkg odds`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

from rulespkg.cli.flags import by_question
from rulespkg.publish import plain
from rulespkg.questions import Question
from rulespkg.rulebook import rulebook

HouseRulesFile = Annotated[Path | None, Parameter(help="A TOML file of house rules to obey.")]


def odds(
    kind: type[Question],
    inputs: dict[str, object],
    *,
    format: Annotated[Literal["text", "json"], Parameter(help="How to print it.")] = "text",
    house_rules: HouseRulesFile = None,
) -> None:
    """Print the odds for a question, as in: rulespkg odds training --level 2 --trainer-level 4"""
    book = rulebook(house_rules)
    answer = kind.read(inputs, book).answer(book)
    print(plain.text(answer) if format == "text" else plain.as_json(answer), end="")


def odds_app(words: Sequence[str]) -> App:
    return by_question("odds", odds, words)
