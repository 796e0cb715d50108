"""A command for each question, whose flags come from the question's own inputs."""

import inspect
from collections.abc import Callable, Sequence
from typing import Annotated, Any

from cyclopts import App, Parameter

from rulespkg.questions import QUESTIONS, Question, question_named
from rulespkg.questions.inputs import Flag, live
from rulespkg.rulebook import rulebook


def _flags(kind: type[Question]) -> list[inspect.Parameter]:
    """Flags arrive as text, so that the question reads them just as it reads a link or a form."""
    book = rulebook()
    plain = kind.read({}, book)
    flags = []
    for name, spec in kind.specs().items():
        label, value = live(spec.label, plain, book), getattr(plain, name)
        hint = live(spec.hint, plain, book)
        about = f"{label} ({hint})" if hint and not spec.default else label
        if isinstance(spec, Flag):
            annotation: Any = Annotated[bool | None, Parameter(help=f"{about}.", group="Inputs")]
        else:
            usual = spec.show(value, plain, book)
            about = f"{about}: {spec.allowed(plain, book)}. Default: {usual}."
            annotation = Annotated[str | None, Parameter(help=about, group="Inputs")]
        keyword = inspect.Parameter.KEYWORD_ONLY
        flags.append(inspect.Parameter(name, keyword, default=None, annotation=annotation))
    return flags


def _command(kind: type[Question], act: Callable[..., None]) -> Callable[..., None]:
    options = list(inspect.signature(act).parameters.values())[2:]

    def command(**given: Any) -> None:
        chosen = {option.name: given.pop(option.name) for option in options if option.name in given}
        act(kind, given, **chosen)

    command.__signature__ = inspect.Signature([*_flags(kind), *options])  # type: ignore[attr-defined]
    return command


def by_question(name: str, act: Callable[..., None], words: Sequence[str]) -> App:
    """`rulespkg NAME QUESTION …`. `act` takes the question's class, its inputs, then options."""
    app = App(name, help=inspect.getdoc(act))
    if not words or words[0] != name:
        return app
    # Loading every question is slow, so that is done only to list them.
    asked = [word for word in words[1:2] if not word.startswith("-")]
    for kind in map(question_named, asked or QUESTIONS):
        app.command(_command(kind, act), name=kind.name, help=inspect.getdoc(kind))
    return app
