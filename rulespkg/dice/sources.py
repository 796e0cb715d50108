"""Dice that show real faces: seeded random ones, and those rolled on the table."""

import random
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from rulespkg.dice.rolls import Dice, Roll, Rolled, T


class RollNeeded(Exception):
    """The rule needs one more roll. Supply it, and run the rule again from the start."""

    def __init__(self, roll: Roll[Any]) -> None:
        super().__init__(f"Roll {roll.dice} for: {roll.label}")
        self.roll = roll


class RecordedDice(Dice):
    """Dice that keep a record of every roll."""

    def __init__(self) -> None:
        self.rolls: list[Rolled] = []

    @abstractmethod
    def faces(self, roll: Roll[Any]) -> tuple[int, ...]:
        """What the dice of this roll show."""

    def draw(self, roll: Roll[T]) -> T:
        faces = self.faces(roll)
        self.rolls.append(roll.record(faces))
        return roll.outcome(sum(faces))


class RandomDice(RecordedDice):
    """Random faces; the same seed gives the same ones."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__()
        self._random = random.Random(seed)

    def faces(self, roll: Roll[Any]) -> tuple[int, ...]:
        return tuple(self._random.randint(1, roll.dice.sides) for _ in range(roll.dice.count))


class TypedDice(RecordedDice):
    """Faces rolled on the table, one group a roll. When they run out it raises RollNeeded."""

    def __init__(self, groups: Iterable[Sequence[object]] = ()) -> None:
        super().__init__()
        self._groups = iter(groups)

    def faces(self, roll: Roll[Any]) -> tuple[int, ...]:
        if (typed := next(self._groups, None)) is None:
            raise RollNeeded(roll)
        return roll.dice.faces(typed)
