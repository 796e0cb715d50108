"""Exact odds, found by following every branch of a rule."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import Any, TypeVar, cast

import icepool

from rulespkg.dice.rolls import Dice, Roll, T
from rulespkg.dice.sources import RollNeeded

U = TypeVar("U", bound=Hashable)


class Odds(Mapping[T, Fraction]):
    """Each possible outcome with its exact chance."""

    def __init__(self, ways: Mapping[T, int]) -> None:
        # Whole numbers over one denominator add far faster than fractions do.
        common = gcd(*ways.values())
        self.ways = {outcome: quantity // common for outcome, quantity in ways.items() if quantity}
        self.out_of = sum(self.ways.values())

    def __getitem__(self, outcome: T) -> Fraction:
        return Fraction(self.ways[outcome], self.out_of)

    def __iter__(self) -> Iterator[T]:
        return iter(self.ways)

    def __len__(self) -> int:
        return len(self.ways)

    def __repr__(self) -> str:
        return f"Odds({ {outcome: str(chance) for outcome, chance in self.items()} })"

    def of(self, outcome: T) -> Fraction:
        """The chance of one outcome, which is 0 if it cannot happen."""
        return Fraction(self.ways.get(outcome, 0), self.out_of)

    def mean(self, value: Callable[[T], int]) -> Fraction:
        return Fraction(sum(value(each) * n for each, n in self.ways.items()), self.out_of)

    def chance(self, event: Callable[[T], object]) -> Fraction:
        return self.mean(lambda outcome: bool(event(outcome)))

    def map(self, view: Callable[[T], U]) -> "Odds[U]":
        """The odds of some part or consequence of the outcome."""
        ways: Counter[U] = Counter()
        for outcome, quantity in self.ways.items():
            ways[view(outcome)] += quantity
        return Odds(ways)

    def then(self, step: "Callable[[T], Odds[U]]") -> "Odds[U]":
        """The odds after a further step, which starts from this one's outcome."""
        steps = [(quantity, step(outcome)) for outcome, quantity in self.ways.items()]
        common = lcm(*(after.out_of for _, after in steps))
        ways: Counter[U] = Counter()
        for quantity, after in steps:
            weight = quantity * (common // after.out_of)
            for outcome, further in after.ways.items():
                ways[outcome] += weight * further
        return Odds(ways)

    @property
    def die(self) -> icepool.Die[Any]:
        """These odds as an icepool die, to go on computing with. Outcomes must be sortable."""
        return icepool.Die(self.ways)


class _Replay(Dice):
    def __init__(self, outcomes: Sequence[Hashable]) -> None:
        self._left = list(reversed(outcomes))

    def draw(self, roll: Roll[T]) -> T:
        if not self._left:
            raise RollNeeded(roll)
        return cast(T, self._left.pop())


def odds(rule: Callable[[Dice], T], so_far: tuple[Hashable, ...] = ()) -> Odds[T]:
    """The exact odds of everything that a rule can return."""
    try:
        return Odds({rule(_Replay(so_far)): 1})
    except RollNeeded as needed:
        branches = Odds(needed.roll.ways())
    return branches.then(lambda outcome: odds(rule, (*so_far, outcome)))
