"""The best order of observances for working off Sin, found by working back from none."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from rulespkg.dice import Odds, notation, odds
from rulespkg.progress import report
from rulespkg.refusal import Refusal
from rulespkg.rulebook import Rulebook
from rulespkg.rules import piety
from rulespkg.rules.piety import Soul

HOURS = {"minute": Fraction(1, 60), "hour": Fraction(1), "day": Fraction(24), "week": Fraction(168)}
MOST_BRANCHES = 40_000  # souls × the ways that observances can turn out; Sin 500 has 14,000
_TIME = re.compile(rf"(\d{{1,4}}(?:\.\d{{1,4}})?) *({'|'.join(HOURS)})s?", re.IGNORECASE)


class Penance(NamedTuple):
    """The observance to make next, and the means of all that is left to do from here."""

    observance: str | None
    cost: Fraction
    hours: Fraction
    observances: Fraction
    piety: Fraction  # at the end


Route = dict[Soul, Penance]
Choices = Mapping[Soul, Mapping[str, Odds[Soul]]]
ORDERS: dict[str, Callable[[Penance], tuple[Fraction, ...]]] = {
    "cheapest": lambda way: (way.cost, way.hours, -way.piety),
    "quickest": lambda way: (way.hours, way.cost, -way.piety),
}


def hours(book: Rulebook, observance: str) -> Fraction:
    """How long an observance takes. A time not written like "4 hours" counts as its days."""
    row = book.piety.observances[observance]
    if found := _TIME.fullmatch(row.time.strip()):
        return Fraction(found[1]) * HOURS[found[2].lower()]
    return max(HOURS["hour"], row.days * HOURS["day"])


def choices(book: Rulebook, start: Soul, sin_goal: int, situational: int = 0) -> Choices:
    """For each soul on the way, the odds of what each observance would make of it."""
    dice = {key: notation(row.dice) for key, row in book.piety.observances.rows.items()}
    useful = [key for key, removed in dice.items() if removed.highest > 0]
    if start.sin > sin_goal and not useful:
        raise Refusal("Under these house rules no observance removes any Sin.")
    low_sins = min(start.sin, book.piety.numbers.regain_under)
    souls = start.sin - sin_goal + low_sins * min(low_sins, piety.MOST_PIETY - start.piety)
    if souls * sum(len(dice[key].ways()) for key in useful) > MOST_BRANCHES:
        raise Refusal(
            f"With these house rules, Sin {start.sin} has too many ways down to solve. "
            "Work off some Sin first, or give the observances smaller dice.",
            "sin",
        )
    found: dict[Soul, dict[str, Odds[Soul]]] = {}
    waiting = {start}
    while waiting:
        soul = waiting.pop()
        observe = partial(piety.observe, book, soul, situational=situational)
        found[soul] = {key: odds(partial(observe, key)) for key in useful if soul.sin > sin_goal}
        waiting |= {after for each in found[soul].values() for after in each if after not in found}
        report(min(1, len(found) / max(1, souls)) / 2)
    return found


def _penance(
    key: str, now: tuple[int, Fraction], soul: Soul, after: Odds[Soul], route: Route
) -> Penance:
    """One observance, repeated while it changes nothing, and then the route from there."""
    onward = [(ways, route[later]) for later, ways in after.ways.items() if later != soul]
    moves = sum(ways for ways, _ in onward)

    def mean(spent: Fraction | int, part: str) -> Fraction:
        later = sum(ways * getattr(rest, part) for ways, rest in onward)
        return Fraction(spent * after.out_of + later, moves)

    cost, time = now
    return Penance(
        key, mean(cost, "cost"), mean(time, "hours"), mean(1, "observances"), mean(0, "piety")
    )


def solve(book: Rulebook, options: Choices, level: int, order: str, pace: int = 0) -> Route:
    """The best observance for each soul. `pace` is the fewest hours from one to the next."""
    prices = {
        key: (piety.observance_cost(book, key, level), max(Fraction(pace), hours(book, key)))
        for key in book.piety.observances.rows
    }
    route: Route = {}
    for soul in sorted(options, key=lambda soul: soul.sin):  # no observance adds Sin
        report((1 + len(route) / len(options)) / 2)
        ways = (_penance(k, prices[k], soul, after, route) for k, after in options[soul].items())
        done = Penance(None, Fraction(0), Fraction(0), Fraction(0), Fraction(soul.piety))
        route[soul] = min(ways, key=ORDERS[order], default=done)
    return route


def ending(options: Choices, route: Route, start: Soul) -> dict[Soul, Fraction]:
    """The odds of the soul that following a route leaves."""
    chances = {start: Fraction(1)}
    for soul in reversed(route):
        if soul in chances and (key := route[soul].observance):
            after, here = options[soul][key], chances.pop(soul)
            moves = 1 - after.of(soul)
            for later in after.keys() - {soul}:
                chances[later] = chances.get(later, 0) + here * after[later] / moves
    return chances
