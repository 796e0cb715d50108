"""What is wrong with a set of house rules, said plainly and with its place."""

from collections.abc import Iterable, Sequence
from typing import Any, get_args

from pydantic import BaseModel, ValidationError

from rulespkg.refusal import Refusal, nearest, plainly, quoted
from rulespkg.rulebook.book import Rulebook


def _at(place: Sequence[object], problem: str) -> Refusal:
    path = ".".join(str(step)[:40] for step in place)
    return Refusal(f"House rules{f', at {path}' if path else ''}: {problem}", path)


def unknown(place: Sequence[object], key: str, known: Iterable[str], advice: str = "") -> Refusal:
    return _at(place, f"there is no {quoted(key)}. {nearest(key, sorted(known))}{advice}")


def refuse_fixed(place: Sequence[object]) -> Refusal:
    return _at(place, "this is part of the kit, and house rules cannot change it.")


def explain(error: ValidationError) -> Refusal:
    faults = error.errors()
    # A misspelt key also leaves the real one missing; the typo is the useful half.
    fault = next((f for f in faults if f["type"] == "extra_forbidden"), faults[0])
    *place, last = fault["loc"] or ("",)
    if fault["type"] == "extra_forbidden":
        return unknown(place, str(last), _keys_at(place))
    return _at(fault["loc"], plainly(fault))


def _keys_at(place: Sequence[object]) -> Iterable[str]:
    shape: Any = Rulebook
    for step in place:
        if isinstance(shape, type) and issubclass(shape, BaseModel):
            shape = shape.model_fields[str(step)].annotation
        else:
            shape = next(inner for inner in reversed(get_args(shape)) if inner is not ...)
    return list(shape.model_fields)
